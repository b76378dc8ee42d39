"""Make each `tf.Case` that chooses by the kind of device take its default branch.

    %i = "tf.DeviceIndex"() {device_names = ["CPU", "GPU"]}      =>      %i = arith.constant dense<2>
    "tf.Case"(%i, %x)                                                    "tf.Case"(%i, %x)

The index is that of none of the listed devices. One that anything but a `tf.Case` uses is left alone.
"""

from tfopt.ir import I32, Builder, DenseAttr, Operation, TensorType


def run(function: Operation) -> bool:
    selectors = [op for op in function.walk("tf.DeviceIndex") if op.result.is_only_used_by("tf.Case")]
    for op in selectors:
        index = DenseAttr.of(TensorType((), I32), [len(op.strings("device_names") or ())])
        op.replace_with([Builder.before(op).value("arith.constant", (), index.type, {"value": index})])
    return bool(selectors)
