"""The name and the attributes of the op that a node becomes."""

from collections.abc import Sequence

from tfopt import opdefs
from tfopt.ir import (
    FALSE,
    I32,
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictAttr,
    FuncAttr,
    StringAttr,
    bool_attr,
)
from tfopt.models.graph.edges import canonical_device
from tfopt.models.graph.nodes import Node
from tfopt.models.upstream.importing.library import Library, References
from tfopt.opdefs.rows import OPERAND_SEGMENTS, RESULT_SEGMENTS
from tfopt.protos.status import StatusError

_EXECUTOR_OPS = {
    **{f"{ref}{op}": op for ref in ("", "Ref") for op in ("Switch", "Merge", "Enter", "Exit")},
    **{op: op for op in ("_SwitchN", "LoopCond", "ControlTrigger")},
    **dict.fromkeys(["NextIteration", "RefNextIteration"], "NextIteration.Sink"),
}
_FUNCTIONAL_OPS = {f"{prefix}{op}": op for prefix in ("", "Stateless") for op in ("If", "While", "Case")}
_SHAPE_LISTS = ("_output_shapes", "_handle_dtypes", "_handle_shapes")


def op_name(node: Node, library: Library) -> str:
    return "tf.LegacyCall" if node.op in library.functions else dialect_name(node.op)


def dialect_name(op: str) -> str:
    return f"tf_executor.{_EXECUTOR_OPS[op]}" if op in _EXECUTOR_OPS else f"tf.{_FUNCTIONAL_OPS.get(op, op)}"


def op_attributes(node: Node, name: str, references: References) -> DictAttr:
    """The attributes for an op called `name`. The functions that they mention are queued for import."""
    attributes: dict[str, Attribute] = {}
    if name == "tf.LegacyCall":
        callee = references.to(node.op)
        attributes = {"_disable_call_shape_inference": FALSE} | _converted(node, references) | {"f": callee}
    else:
        attributes = _converted(node, references) | dialect_additions(node, name)
    device = canonical_device(node.device)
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


def dialect_additions(node: Node, name: str) -> dict[str, Attribute]:
    """What the dialect's op says in attributes, and the node in other ways."""
    attributes: dict[str, Attribute] = {}
    if node.op in _FUNCTIONAL_OPS:
        attributes["is_stateless"] = bool_attr(node.op.startswith("Stateless"))
    if name == "tf.While" and node.attributes.get("output_shapes"):
        attributes["shape_invariant"] = UNIT
    if info := opdefs.lookup(name):
        for key, groups in ((OPERAND_SEGMENTS, node.input_groups), (RESULT_SEGMENTS, node.output_groups)):
            if key in info.attributes:
                attributes[key] = DenseArrayAttr(map(len, groups), I32)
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
