"""Which device a value is on, and what kind of device that is."""

from tfopt.dialects.tf.device_names import parse_device
from tfopt.ir import Argument, StringAttr, Value, functions


def device_of(value: Value) -> str | None:
    """The `device` of the op that gives the value, or the `tf.device` of a function's argument."""
    if not isinstance(value, Argument):
        return value.op.string("device") if value.op else None
    function = value.block.parent
    if function is None or function.name != "func.func" or value.block is not function.body:
        return None
    device = functions.argument_attr(function, value.index, "tf.device")
    return device.value if isinstance(device, StringAttr) else None


def has_type(device: str | None, type: str) -> bool:
    """A malformed name has none."""
    name = parse_device(device or "")
    return name is not None and name.type == type


def is_composite(device: str | None) -> bool:
    """Whether the name stands for several devices, as that of a packed variable does."""
    return "COMPOSITE" in (device or "")
