"""What TensorFlow runs on a model that it has just imported.

    %0 = tf_executor.graph {
      %a, %c0 = island wraps "tf.Neg"(%x)          =>      return %x
      %b, %c1 = island wraps "tf.Neg"(%a)
      fetch %b }
    return %0

It prunes graphs, merges their islands, infers shapes, and folds and merges ops.
"""

from tfopt.passes.definition import FUNCTION, OnEach, Stage, WithOptions


def run(
    *,
    enable_inliner: bool = False,
    form_clusters: bool = False,
    enable_stablehlo_shape_propagation: bool = False,
) -> list[Stage]:
    return [
        "tf-executor-graph-pruning",
        "tf-executor-island-coarsening",
        "tf-materialize-passthrough-op",
        OnEach(FUNCTION, "canonicalize"),
        *(["tf-device-cluster-formation"] if form_clusters else []),
        WithOptions("tf-shape-inference", enable_stablehlo_propagation=enable_stablehlo_shape_propagation),
        *(["inline"] if enable_inliner else []),
        "symbol-dce",
        "tf-optimize",
        OnEach(FUNCTION, "cse"),
    ]
