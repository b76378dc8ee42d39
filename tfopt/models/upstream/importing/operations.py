"""The attributes of the op that a node becomes."""

from collections.abc import Sequence

from tfopt import opdefs
from tfopt.dialects.tf.device_names import DeviceName, parse_device
from tfopt.ir import (
    FALSE,
    ArrayAttr,
    Attribute,
    DictAttr,
    FuncAttr,
    StringAttr,
)
from tfopt.models.graph.nodes import Node
from tfopt.models.graph.operations import dialect_additions
from tfopt.models.upstream.importing.library import References
from tfopt.protos.status import StatusError

_SHAPE_LISTS = ("_output_shapes", "_handle_dtypes", "_handle_shapes")


def op_attributes(node: Node, name: str, references: References) -> DictAttr:
    """The attributes for an op called `name`. The functions that they mention are queued for import."""
    attributes: dict[str, Attribute] = {}
    if name == "tf.LegacyCall":
        callee = references.to(node.op)
        attributes = {"_disable_call_shape_inference": FALSE} | _converted(node, references) | {"f": callee}
    else:
        attributes = _converted(node, references) | dialect_additions(node, name)
    device = _canonical_device(node.device)
    if device is None:
        raise StatusError(f"Op tf.{node.op} has invalid device name: {node.device}")
    return DictAttr(attributes | {"device": StringAttr(device)})


def _converted(node: Node, references: References) -> dict[str, Attribute]:
    info = opdefs.lookup(f"tf.{node.op}")
    derived = info.derived if info else {}
    attributes, functions = {}, {}
    for key, value in node.attributes.items():
        if isinstance(value, FuncAttr):
            functions[key] = value
        elif key not in derived and not (key == "_output_shapes" and isinstance(value, ArrayAttr)):
            attributes[key] = references.link_lists(value)
    for key, function in functions.items():
        if function.symbol:
            attributes[key] = references.to(function.symbol.name)
            attributes |= {
                f"{key}.{inner}": references.link_lists(value) for inner, value in function.attributes.items()
            }
    return attributes


def boundary_attributes(nodes: Sequence[Node], references: References) -> list[DictAttr]:
    """The attributes of the arguments or results that stand for these nodes."""
    return [_boundary_attributes(node, references) for node in nodes]


def _boundary_attributes(node: Node, references: References) -> DictAttr:
    attributes: dict[str, Attribute] = {"tf.device": StringAttr(node.device)} if node.device else {}
    if node.op != "Placeholder":
        for key, value in node.attributes.items():
            if key.startswith("_") and not (key in _SHAPE_LISTS and isinstance(value, ArrayAttr)):
                attributes[f"tf.{key}"] = references.link_lists(value)
    return DictAttr(attributes)


def _canonical_device(device: str) -> str | None:
    """The full form of a device name, with CPU and 0 for what it leaves open; None if it is malformed."""
    parsed = parse_device(device)
    if parsed is None:
        return None
    return str(parsed.completed_from(DeviceName(type="CPU", id=0))) if device else ""
