"""The devices that a module lists in its attribute `tf.devices`."""

from tfopt.dialects.tf.device_names import DeviceName, parse_device
from tfopt.ir import ArrayAttr, Attribute, DictAttr, Operation, StringAttr

DEVICES = "tf.devices"


def listed_devices(module: Operation) -> list[tuple[DeviceName, Attribute | None]]:
    """The names in an array; or the keys of a dictionary, each with what that says of the device."""
    listed = module.attr(DEVICES)
    if listed is None:
        return []
    if isinstance(listed, DictAttr):
        return [(_device(module, name), metadata) for name, metadata in listed.items()]
    if not isinstance(listed, ArrayAttr):
        raise module.op_error(f"unsupported '{DEVICES}' attribute")
    devices: list[tuple[DeviceName, Attribute | None]] = []
    for index, item in enumerate(listed):
        if not isinstance(item, StringAttr):
            raise module.op_error(f"bad '{DEVICES}' attribute at index {index}, not a string")
        devices.append((_device(module, item.value), None))
    return devices


def _device(module: Operation, name: str) -> DeviceName:
    device = parse_device(name)
    if device is None:
        raise module.op_error(f"bad '{DEVICES}' attribute, '{name}', not a valid device")
    return device
