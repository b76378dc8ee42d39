"""Put the ops that have no device on one device.

    "tf.Neg"(%x)      =>      "tf.Neg"(%x) {device = "cpu"}

That is each `tf` op without a `device`, and any op at all whose `device` is empty. The name is not checked.
"""

from tfopt.ir import Operation, StringAttr


def run(function: Operation, *, default_device: str = "cpu") -> bool:
    unplaced = [op for op in function.walk() if op.string("device", "" if op.dialect == "tf" else None) == ""]
    for op in unplaced:
        op.set_attr("device", StringAttr(default_device))
    return bool(unplaced)
