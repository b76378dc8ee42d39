"""The identities that Grappler's dependency optimizer and model pruner leave."""

import tensorflow as tf
from tensorflow.python.grappler import tf_optimizer

from model_checks import structure

v1 = tf.compat.v1


def kept_identities(graph, needed):
    """Grappler is told to preserve what tfopt must: the nodes that nothing consumes, and those `needed`.

    It drops the functions that the graph never calls, without a look inside. Their identities count as kept.
    """
    meta_graph = v1.MetaGraphDef(graph_def=graph)
    fetches = {*structure.unconsumed(graph), *(name for function, name in needed if not function)}
    meta_graph.collection_def["train_op"].node_list.value.extend(sorted(fetches))
    config = v1.ConfigProto()
    config.graph_options.rewrite_options.optimizers.extend(["dependency", "pruning"])
    config.graph_options.rewrite_options.min_graph_nodes = -1
    optimized = tf_optimizer.OptimizeGraph(config, meta_graph, verbose=False)
    seen = structure.bodies(optimized)
    return structure.identities(optimized) | {
        key for key in structure.identities(graph) if key[0] not in seen
    }
