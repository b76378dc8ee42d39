"""Passes that find the ops of a cluster that must run on the host, and move them there."""

from tfopt.passes.definition import FUNCTION, Pass

TITLE = "Outside compilation"

PASSES = [
    Pass(
        "tf-merge-control-flow",
        "outside_compilation.merge_control_flow",
        "Merge the conditionals of a cluster that have the same condition",
    ),
    Pass(
        "tf-tpu-host-computation-expansion",
        "outside_compilation.host_computation_expansion",
        "Mark for the host the casts and identities that only feed host ops",
        on=FUNCTION,
    ),
    Pass(
        "tf-tpu-update-embedding-enqueue-op-inputs",
        "outside_compilation.update_enqueue_inputs",
        "Tell each embedding enqueue whether its layer is trained",
        on=FUNCTION,
        takes_models=False,
    ),
    Pass(
        "tf-mark-ops-for-outside-compilation",
        "outside_compilation.mark_ops",
        "Mark for the host the ops of clusters that XLA cannot compile",
    ),
    Pass(
        "tf-extract-head-tail-outside-compilation",
        "outside_compilation.extract_head_tail",
        "Move marked ops to launches before and after their cluster",
    ),
    Pass(
        "tf-extract-outside-compilation",
        "outside_compilation.extract",
        "Move marked ops to a host launch that runs beside their cluster",
        takes_models=False,
    ),
    Pass(
        "verify-no-outside-compilation-markers",
        "outside_compilation.verify_no_markers",
        "Check that no op is still marked for the host",
        on=FUNCTION,
        minds_graph_edges=True,
    ),
]
