"""Put the ops that have no device on one device.

    "tf.Neg"(%x)      =>      "tf.Neg"(%x) {device = "cpu"}

That is each `tf` op without a `device`, and any op at all whose `device` is empty.
On a model the name must be one that TensorFlow can run, such as /device:CPU:0.
"""

from tfopt.dialects.tf.device_names import parse_device
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.ir import Operation, StringAttr


def run(function: Operation, *, default_device: str = "cpu") -> bool:
    if is_in_model(function) and parse_device(default_device) is None:
        raise function.error(
            f"'{default_device}' is no device name: give a model one such as default-device=/device:CPU:0"
        )
    unplaced = [op for op in function.walk() if op.string("device", "" if op.dialect == "tf" else None) == ""]
    for op in unplaced:
        op.set_attr("device", StringAttr(default_device))
    return bool(unplaced)
