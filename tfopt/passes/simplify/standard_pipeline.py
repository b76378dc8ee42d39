"""What TensorFlow runs on a model that it has just imported."""


def run(
    *,
    enable_inliner: bool = False,
    form_clusters: bool = False,
    enable_stablehlo_shape_propagation: bool = False,
) -> str:
    passes = [
        "tf-executor-graph-pruning",
        "tf-executor-island-coarsening",
        "tf-materialize-passthrough-op",
        "func.func(canonicalize)",
    ]
    if form_clusters:
        passes.append("tf-device-cluster-formation")
    options = "enable-stablehlo-propagation" if enable_stablehlo_shape_propagation else ""
    passes.append(f"tf-shape-inference{{{options}}}")
    if enable_inliner:
        passes.append("inline")
    return ",".join([*passes, "symbol-dce", "tf-optimize", "func.func(cse)"])
