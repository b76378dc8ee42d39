"""How a GraphDef spells tensors and devices."""

from tfopt.dialects.tf.device_names import DeviceName, parse_device

CONTROL_PORT = -1

Endpoint = tuple[str, int]
"""The name of a node, and one of its ports."""


def split_input(text: str) -> Endpoint:
    """The node and the port that `node`, `node:1` or `^node` names. The last has `CONTROL_PORT`."""
    name, colon, port = text.rpartition(":")
    if colon and name and port.isascii() and port.isdigit() and len(port) <= 10:
        return name, int(port)
    return (text[1:], CONTROL_PORT) if text.startswith("^") else (text, 0)


def canonical_device(device: str) -> str | None:
    """The full form of a device name, with CPU and 0 for what it leaves open; None if it is malformed."""
    parsed = parse_device(device)
    if parsed is None:
        return None
    return str(parsed.completed_from(DeviceName(type="CPU", id=0))) if device else ""
