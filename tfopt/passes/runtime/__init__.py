"""Passes that replace clusters by the ops which compile and run them, and that tune those ops."""

from tfopt.passes.definition import FUNCTION, Option, Pass, Pipeline

TITLE = "Runtime ops"

_IGNORED = [
    Option(name, False, "Ignored, as in TensorFlow")
    for name in ("enable-inliner", "form-clusters", "enable-stablehlo-shape-propagation")
]

PASSES = [
    Pipeline(
        "tfrt-lower-cluster-to-runtime-ops-tpu",
        "runtime.lower_tpu_clusters",
        "Lower TPU clusters to the ops that compile and execute them",
        *_IGNORED,
        takes_models=False,
    ),
    Pipeline(
        "tfrt-lower-cluster-to-runtime-ops-non-tpu",
        "runtime.lower_other_clusters",
        "Lower CPU and GPU clusters to tf.XlaLaunch",
        *_IGNORED,
        takes_models=False,
    ),
    Pass(
        "tf-tpu-rewrite",
        "runtime.tpu_rewrite",
        "Replace each TPU cluster_func by a compile, and an execute on each core",
        Option("tpu-compile-metadata-debug", False, "Write the metadata as text"),
        takes_models=False,
    ),
    Pass(
        "tf-tpu-merge-variables-with-execute",
        "runtime.merge_variables",
        "Let TPU programs read and update their variables in place",
        takes_models=False,
    ),
    Pass(
        "tf-extract-tpu-copy-with-dynamic-shape-op",
        "runtime.extract_dynamic_copies",
        "Move each tf.TPUCopyWithDynamicShape from the host to the TPU",
        on=FUNCTION,
        takes_models=False,
    ),
    Pass(
        "tf-xla-rewrite",
        "runtime.xla_rewrite",
        "Replace each cluster_func by a tf.XlaLaunch",
        takes_models=False,
    ),
    Pass(
        "tf-move-tpu-compile-to-front",
        "runtime.move_compile_to_front",
        "Start TPU compilations as early as their operands allow",
        on=FUNCTION,
        takes_models=False,
    ),
    Pass(
        "tf-tpu-parallel-execute-sink-resource-write",
        "runtime.sink_resource_write",
        "Move the assignment of a parallel_execute's result into its region",
        on=FUNCTION,
        takes_models=False,
    ),
    Pass(
        "tf-tpu-dynamic-layout-pass",
        "runtime.dynamic_layout",
        "Copy iterator outputs to the TPU in the layout that its program asks for",
        takes_models=False,
    ),
    Pass(
        "tf-tpu-space-to-depth-pass",
        "runtime.space_to_depth",
        "Turn a strided first convolution into an unstrided one with more channels",
        takes_models=False,
    ),
]
