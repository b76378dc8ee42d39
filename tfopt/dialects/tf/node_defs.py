"""The NodeDef that an op stands for, but for its name and inputs."""

from tfopt.dialects.tf.node_names import origins
from tfopt.dialects.tf_executor import SINK
from tfopt.ir import (
    FALSE,
    ArrayAttr,
    Attribute,
    Attributes,
    DictAttr,
    FuncAttr,
    Operation,
    ShapeAttr,
    ShapedType,
)
from tfopt.opdefs.derived import derived_attributes
from tfopt.opdefs.rows import OPERAND_SEGMENTS, RESULT_SEGMENTS
from tfopt.opdefs.type_rules import is_ref
from tfopt.protos.attrs import text_for_proto
from tfopt.protos.dtypes import dtype_of
from tfopt.protos.schema import Message

_NOT_IN_NODES = ("device", "name", OPERAND_SEGMENTS, RESULT_SEGMENTS)
_SAID_BY_OP_NAME = {
    "tf.If": ("is_stateless",),
    "tf.Case": ("is_stateless",),
    "tf.While": ("is_stateless", "shape_invariant"),
    "tf.LegacyCall": ("f",),
}
_WITH_REF_FORM = ("Enter", "Exit", "Switch", "Merge")


def node_op(op: Operation) -> str:
    """The `op` field for a `tf` or `tf_executor` op."""
    name = op.name.partition(".")[2]
    if op.name == SINK:
        return "RefNextIteration" if is_ref(op.operands[1].type) else "NextIteration"
    if op.dialect == "tf_executor":
        return f"Ref{name}" if name in _WITH_REF_FORM and is_ref(op.results[0].type) else name
    if op.name == "tf.LegacyCall":
        return op.symbol("f") or name
    if op.name in _SAID_BY_OP_NAME and op.flag("is_stateless"):
        return f"Stateless{name}"
    return "Identity" if _is_idle_cast(op) else name


def node_attributes(op: Operation) -> DictAttr:
    """The attributes, with the derived ones and `_output_shapes`, but not the registry's defaults."""
    written = op.attributes | op.properties if isinstance(op.properties, DictAttr) else op.attributes
    attributes = without_dialect(written.without(*_NOT_IN_NODES, *_SAID_BY_OP_NAME.get(op.name, ())))
    attributes |= derived_attributes(op)
    if shapes := [ShapeAttr(type.shape) for type in op.result_types if isinstance(type, ShapedType)]:
        attributes["_output_shapes"] = ArrayAttr(shapes)
    if op.name == "tf.XlaHostCompute":
        attributes.setdefault("shape_inference_graph", FuncAttr(None, {}))
    if _is_idle_cast(op):
        attributes["T"] = attributes["SrcT"]
        return DictAttr(attributes).without("SrcT", "DstT", "Truncate")
    return DictAttr(attributes)


def set_origins(node: Message, op: Operation) -> None:
    """Record in a NodeDef the other nodes that the op's location says it was made from."""
    debug_info = node.experimental_debug_info
    debug_info.SetInParent()
    for original, function in origins(op.location, node.name):
        debug_info.original_node_names.append(text_for_proto(original))
        debug_info.original_func_names.extend([text_for_proto(function)] if function else [])


def without_dialect(attributes: Attributes) -> dict[str, Attribute]:
    return {name.removeprefix("tf."): value for name, value in attributes.items()}


def _is_idle_cast(op: Operation) -> bool:
    if op.name != "tf.Cast" or op.attr("Truncate") is not FALSE:
        return False
    return dtype_of(op.operands[0].type) == dtype_of(op.result.type)
