"""What people do without tfopt: grappler_script.py IN.pb OUT.pb, run by a Python that has TensorFlow."""

import sys
from pathlib import Path

import tensorflow as tf
from tensorflow.python.grappler import tf_optimizer

v1 = tf.compat.v1

graph = v1.GraphDef.FromString(Path(sys.argv[1]).read_bytes())
consumed = {text.removeprefix("^").partition(":")[0] for node in graph.node for text in node.input}
meta_graph, config = v1.MetaGraphDef(graph_def=graph), v1.ConfigProto()
meta_graph.collection_def["train_op"].node_list.value.extend(
    n.name for n in graph.node if n.name not in consumed
)
config.graph_options.rewrite_options.optimizers.extend(["dependency", "pruning"])
Path(sys.argv[2]).write_bytes(
    tf_optimizer.OptimizeGraph(config, meta_graph, verbose=False).SerializeToString()
)
