"""Passes on variables, on the forms of control flow, and on stacks, tensor arrays and tensor lists."""

from tfopt.passes.definition import Option, Pass

TITLE = "Resources and control flow"

PASSES = [
    Pass(
        "tf-functional-control-flow-to-regions",
        "resources.functional_to_regions",
        "Turn tf.If, tf.Case and tf.While into their region forms",
        Option(
            "allow-passthrough-args",
            False,
            "Let loop conditions yield their arguments; convert tf.GeneratorDataset too",
        ),
    ),
    Pass(
        "tf-region-control-flow-to-functional",
        "resources.regions_to_functional",
        "Turn the region forms of control flow into ops that name functions",
    ),
    Pass(
        "tf-resource-op-lifting",
        "resources.lifting",
        "Move variable reads before, and writes after, each cluster",
    ),
    Pass(
        "tf-resource-op-lifting-for-main-function",
        "resources.lifting.for_main",
        "Lift variable accesses out of the control flow in @main",
    ),
    Pass(
        "tf-stack-ops-decomposition",
        "resources.collections.stacks",
        "Turn stacks into variables that hold a buffer and a size",
    ),
    Pass(
        "tf-tensor-array-ops-decomposition",
        "resources.collections.arrays",
        "Turn tensor arrays into variables that hold a buffer",
    ),
    Pass(
        "tf-tensor-list-ops-decomposition",
        "resources.collections.lists",
        "Turn tensor lists into buffers of a fixed capacity",
    ),
    Pass(
        "tfl-lower-static-tensor-list",
        "resources.static_lists",
        "Turn tensor lists into tensors whose first dimension is the length",
        Option("allow-tensorlist-pass-through", False, "Succeed even if lists remain"),
        Option("default-to-single-batch", False, "Read a leading -1 in an element shape as 1"),
        Option("enable-dynamic-update-slice", False, "Set items with tf.XlaDynamicUpdateSlice"),
    ),
]
