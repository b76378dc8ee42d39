"""Raising a call to an op that TensorFlow accepts: with the attributes of its kind, and known shapes."""

from tfopt.dialects.tf.registry import AttrDef, find_op
from tfopt.dialects.tfr.canonicalize.tensors import as_elements
from tfopt.inference.rules import infer_result_types
from tfopt.ir import (
    F32,
    I1,
    I32,
    I64,
    ArrayAttr,
    Attribute,
    Builder,
    DenseArrayAttr,
    DenseAttr,
    DictAttr,
    FloatAttr,
    FloatType,
    FuncAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    ShapeAttr,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    Type,
    TypeAttr,
)
from tfopt.opdefs import Refusal, lookup
from tfopt.opdefs.rows import OPERAND_SEGMENTS, RESULT_SEGMENTS
from tfopt.opdefs.type_rules import drop_ref
from tfopt.opdefs.verifier import verify
from tfopt.passes.composition.parameters import FIXED_KEYS, PLACEMENT, as_type
from tfopt.passes.composition.raising import BoundCall, Unraisable

_NUMBER_KINDS: dict[str, Type] = {"int": I64, "float": F32, "bool": I1}
_OTHER_KINDS: dict[str, tuple[type[Attribute], ...]] = {
    "string": (StringAttr,),
    "type": (TypeAttr,),
    "shape": (ShapeAttr,),
    "func": (SymbolRefAttr, FuncAttr),
}


def create_valid_op(builder: Builder, bound: BoundCall) -> Operation:
    """Raises `Unraisable`, or the verifier's error."""
    if bound.conflicts:
        raise Unraisable(bound.conflicts[0])
    given = {parameter.name for parameter in bound.prototype.attributes[: bound.attribute_count]}
    for name in bound.call.attributes.without("callee", *PLACEMENT):
        if name in given or name not in bound.attributes:
            raise Unraisable(
                f"it is given '{name}' twice" if name in given else f"it has no attribute '{name}'"
            )
    if bound.prototype.fixed is not FIXED_KEYS:  # no signature of the user's asks for a cast
        for tensor, element in (pair for group in bound.inputs for pair in group):
            found = drop_ref(tensor.type.element)
            if found is not drop_ref(element) and {found, element} != {I32, I64}:
                raise Unraisable(f"it takes a tensor of {element}, but is given one of {found}")
    op = bound.create(builder, _attributes(bound))
    verify(op, recursive=False)
    try:
        types = infer_result_types(op)
    except Refusal as refusal:
        raise Unraisable(str(refusal)) from None
    for result, type in zip(op.results, types or (), strict=False):
        result.type = type
    return op


def _attributes(bound: BoundCall) -> DictAttr:
    """The bound keys are among them, unless the op's row derives those from its types."""
    name = bound.prototype.op_name
    attributes = DictAttr(bound.keys).without(*bound.prototype.fixed) | bound.attributes
    if definition := find_op(name.removeprefix("tf.")):
        element = bound.outputs[0][0] if name == "tf.Const" else None
        attributes = DictAttr(
            {
                key: _of_kind(value, definition.attributes[key], element)
                for key, value in attributes.items()
                if key in definition.attributes
            }
        )
    if info := lookup(name):
        segments = {
            OPERAND_SEGMENTS: DenseArrayAttr(map(len, bound.inputs), I32),
            RESULT_SEGMENTS: DenseArrayAttr(map(len, bound.outputs), I32),
        }
        attributes = attributes.without(*info.derived) | DictAttr(segments).only(*info.attributes)
    return attributes


def _of_kind(value: Attribute, definition: AttrDef, element: Type | None) -> Attribute:
    kind = definition.type.removeprefix("list(").removesuffix(")")
    is_list = kind != definition.type
    items = value.items if is_list and isinstance(value, ArrayAttr) else [value]
    converted = [each for item in items if (each := _item_of_kind(item, kind, element)) is not None]
    if len(converted) < len(items) or (is_list and not isinstance(value, ArrayAttr)):
        raise Unraisable(
            f"its attribute '{definition.name}' is of the kind {definition.type}, but is {value}"
        )
    if isinstance(value, StringAttr) and definition.allowed and value.value not in definition.allowed:
        choices = ", ".join(definition.allowed)
        raise Unraisable(f"its attribute '{definition.name}' must be one of {choices}, but is {value}")
    return ArrayAttr(converted) if is_list else converted[0]


def _item_of_kind(value: Attribute, kind: str, element: Type | None) -> Attribute | None:
    if kind in _NUMBER_KINDS:
        return as_type(value, _NUMBER_KINDS[kind])
    if kind != "tensor":
        return value if isinstance(value, _OTHER_KINDS[kind]) else None
    tensor = as_elements(value)
    if tensor is None or element is None or element is tensor.type.element:
        return tensor
    if not isinstance(tensor, DenseAttr) or not isinstance(element, FloatType | IntegerType):
        return None
    numbers = tensor.values()
    if isinstance(element, FloatType):
        fits = isinstance(tensor.type.element, FloatType | IntegerType)
        numbers = [FloatAttr(number, element).value for number in numbers] if fits else []
    else:
        fits = all(
            isinstance(number, int) and IntegerAttr(number, element).value == number for number in numbers
        )
    return DenseAttr.of(TensorType(tensor.shape, element), numbers) if fits else None
