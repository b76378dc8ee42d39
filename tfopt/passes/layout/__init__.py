"""Passes that choose between NHWC and NCHW, and remove the transposes between them."""

from tfopt.passes.definition import FUNCTION, Option, Pass, Pipeline

TITLE = "Layout"

_FORCED_FORMAT = Option("force-data-format", "", "NHWC or NCHW, in place of what suits the GPUs")

PASSES = [
    Pipeline(
        "tf-layout-optimization",
        "layout.layout_optimization",
        "Assign data formats, and cancel the transposes between them",
        _FORCED_FORMAT,
        Option("skip-fold-transpose-in-ops", False, "Move transposes only across element-wise ops"),
    ),
    Pass(
        "tf-layout-assignment",
        "layout.layout_assignment",
        "Give ops the data format that suits the GPUs, between transposes",
        _FORCED_FORMAT,
        on=FUNCTION,
    ),
    Pass(
        "tf-move-transposes",
        "layout.move_transposes",
        "Move transposes across ops, so that they meet and cancel",
        Option("direction", "begin", "Which end of the function they move to", ("begin", "end")),
        Option(
            "fold-transpose-in-ops", True, "Towards the end, also cross pools, batch norms, pads and means"
        ),
        on=FUNCTION,
    ),
]
