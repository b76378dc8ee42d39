"""What people do without tfopt: freezing_script.py SAVED_MODEL OUT.pb, run by a Python with TensorFlow."""

import sys
from pathlib import Path

import tensorflow as tf
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2
from tensorflow.python.grappler import tf_optimizer

v1 = tf.compat.v1
OPTIMIZERS = ["function", "debug_stripper", "constfold", "arithmetic", "dependency", "loop", "pruning"]

model = tf.saved_model.load(sys.argv[1])
frozen = convert_variables_to_constants_v2(
    model.signatures["serving_default"], lower_control_flow=False, aggressive_inlining=True
)
meta_graph, config = v1.MetaGraphDef(graph_def=frozen.graph.as_graph_def()), v1.ConfigProto()
meta_graph.collection_def["train_op"].node_list.value.extend(
    each.op.name for each in (*frozen.outputs, *frozen.inputs)
)
config.graph_options.rewrite_options.optimizers.extend(OPTIMIZERS)
Path(sys.argv[2]).write_bytes(
    tf_optimizer.OptimizeGraph(config, meta_graph, verbose=False).SerializeToString()
)
