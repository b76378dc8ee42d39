"""The attributes and the types that a node's op has on both routes."""

from tfopt import opdefs
from tfopt.ir import (
    I32,
    UNIT,
    VARIANT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    Shape,
    ShapeAttr,
    TensorType,
    TfType,
    Type,
    TypeAttr,
    bool_attr,
)
from tfopt.models.graph.nodes import Node
from tfopt.models.graph.op_names import FUNCTIONAL_OPS
from tfopt.opdefs.rows import OPERAND_SEGMENTS, RESULT_SEGMENTS

_NEW_LISTS = ("TensorListReserve", "EmptyTensorList")
_DECLARED_IN = {
    **dict.fromkeys(["While", "StatelessWhile", "IteratorGetNext", "IteratorGetNextSync"], "output_shapes"),
    "MultiDeviceIteratorGetNextFromShard": "output_shapes",
    "InfeedDequeueTuple": "shapes",
    "InfeedDequeue": "shape",
}


def dialect_additions(node: Node, name: str) -> dict[str, Attribute]:
    """What the dialect's op says in attributes, and the node in other ways."""
    attributes: dict[str, Attribute] = {}
    if node.op in FUNCTIONAL_OPS:
        attributes["is_stateless"] = bool_attr(node.op.startswith("Stateless"))
    if name == "tf.While" and node.attributes.get("output_shapes"):
        attributes["shape_invariant"] = UNIT
    if info := opdefs.lookup(name):
        for key, groups in ((OPERAND_SEGMENTS, node.input_groups), (RESULT_SEGMENTS, node.output_groups)):
            if key in info.attributes:
                attributes[key] = DenseArrayAttr(map(len, groups), I32)
    return attributes


def shapes_in(node: Node, name: str) -> list[Shape]:
    """The shapes in an attribute that is one, or a list of them."""
    attribute = node.attributes.get(name)
    items = attribute.items if isinstance(attribute, ArrayAttr) else [attribute]
    return [item.shape for item in items if isinstance(item, ShapeAttr)]


def declared_types(node: Node) -> list[Type]:
    """The types that count even without inference, for the few ops that have such."""
    if node.op in _NEW_LISTS and isinstance(element := node.attributes.get("element_dtype"), TypeAttr):
        return [TensorType((), TfType(VARIANT.name, [TensorType(None, element.value)]))]
    shapes = shapes_in(node, _DECLARED_IN.get(node.op, ""))
    return list(map(TensorType, shapes, node.outputs)) if len(shapes) == len(node.outputs) else []
