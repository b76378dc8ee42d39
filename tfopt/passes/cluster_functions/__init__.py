"""Passes on the operands and results of outlined clusters."""

from tfopt.passes.definition import FUNCTION, Pass

TITLE = "Parameters of outlined clusters"

PASSES = [
    Pass(
        "tf-tpu-resource-read-for-write",
        "cluster_functions.read_for_write",
        "Make each variable that a computation writes one of its inputs",
    ),
    Pass(
        "tf-device-mark-input-output-aliases",
        "cluster_functions.mark_aliases",
        "Say which result of a computation may reuse the buffer of which argument",
    ),
    Pass(
        "tf-tpu-resource-partition",
        "cluster_functions.resource_partition",
        "Read and write the parts of partitioned variables",
        on=FUNCTION,
    ),
    Pass(
        "tf-tpu-annotate-dynamic-shape-inputs",
        "cluster_functions.annotate_dynamic_shapes",
        "Give bounded types to the arguments that are annotated as dynamic",
        takes_models=False,
    ),
    Pass(
        "tf-colocate-tpu-copy-with-dynamic-shape",
        "cluster_functions.colocate_dynamic_copies",
        "Place each TPUCopyWithDynamicShape with the program that it feeds",
    ),
]
