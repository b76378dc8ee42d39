"""The dtypes that a node takes and gives, by its op's signature and its own attributes."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from tfopt.dialects.tf.registry import ArgDef, find_op
from tfopt.ir import (
    ArrayAttr,
    Attribute,
    DenseAttr,
    DictAttr,
    FloatAttr,
    IntegerAttr,
    ShapeAttr,
    StringAttr,
    TensorType,
    Type,
    TypeAttr,
    bool_attr,
)
from tfopt.opdefs.type_rules import as_ref
from tfopt.protos.attrs import to_attribute
from tfopt.protos.dtypes import dtype_named, element_type
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError

CURRENT_PRODUCER = 2474
"""The graph version that TensorFlow 2.22 writes."""

MAX_TENSORS = 1_000_000
"""How many tensors one input or output of an op may stand for."""


class Parameter(NamedTuple):
    """An input or output of an op: one tensor, or several. Attribute names that it lacks are empty."""

    name: str
    element: Type | None
    type_attr: str
    number_attr: str
    type_list_attr: str
    is_ref: bool

    def elements(self, attributes: DictAttr) -> list[Type]:
        """The element type of each of its tensors."""
        if self.type_list_attr:
            items = _required(attributes, self.type_list_attr, ArrayAttr, "a list of types")
            elements = [item.value for item in items if isinstance(item, TypeAttr)]
        else:
            element = self.element or _required(attributes, self.type_attr, TypeAttr, "a type").value
            elements = [element] * self._count(attributes)
        return list(map(as_ref, elements)) if self.is_ref else elements

    def _count(self, attributes: DictAttr) -> int:
        if not self.number_attr:
            return 1
        count: int = _required(attributes, self.number_attr, IntegerAttr, "an integer").value
        if not 0 <= count <= MAX_TENSORS:
            raise StatusError(f"Attr '{self.number_attr}' must be from 0 to {MAX_TENSORS:,}, but is {count}")
        return count


def _required(attributes: DictAttr, name: str, kind: type[Attribute], description: str) -> Any:
    if name not in attributes:
        raise StatusError(f"No attr named '{name}' in NodeDef", "NOT_FOUND")
    if not isinstance(attributes[name], kind):
        raise StatusError(f"Attr '{name}' must be {description}")
    return attributes[name]


class OpSignature(NamedTuple):
    """What a registered op or a library function declares."""

    inputs: Sequence[Parameter]
    outputs: Sequence[Parameter]
    attribute_names: Sequence[str]
    defaults: DictAttr


def output_ports(signature: OpSignature, attributes: DictAttr) -> dict[str, range]:
    """The ports that each named output takes up."""
    ports = {}
    start = 0
    for output in signature.outputs:
        ports[output.name] = range(start, start + len(output.elements(attributes)))
        start = ports[output.name].stop
    return ports


def unregistered(op: str) -> StatusError:
    from tfopt.dialects.tf.registry import op_names
    from tfopt.errors import suggestion

    reason = "It is neither one of TensorFlow's own ops nor a function in the graph's library"
    return StatusError(
        f"Op type not registered '{op}'. {reason}{suggestion(op, op_names()) or '.'}", "NOT_FOUND"
    )


@cache
def registered_signature(op: str) -> OpSignature | None:
    definition = find_op(op)
    if definition is None:
        return None
    declared = definition.attributes
    defaults = {
        name: _default(each.type, each.default) for name, each in declared.items() if each.has_default
    }
    inputs, outputs = (
        list(map(_registered_parameter, each)) for each in (definition.inputs, definition.outputs)
    )
    return OpSignature(inputs, outputs, list(declared), DictAttr(defaults))


def _registered_parameter(arg: ArgDef) -> Parameter:
    element = _element_named(arg.dtype) if arg.dtype else None
    return Parameter(
        arg.name, element, arg.type_attr or "", arg.number_attr or "", arg.type_list_attr or "", arg.is_ref
    )


def _element_named(name: str) -> Type:
    return element_type(dtype_named(name) or 0)


def _default(kind: str, value: Any) -> Attribute:
    match kind:
        case "int":
            return IntegerAttr(value)
        case "float":
            return FloatAttr(value)
        case "bool":
            return bool_attr(value)
        case "string":
            return StringAttr(value)
        case "type":
            return TypeAttr(_element_named(value))
        case "shape":
            return ShapeAttr(value)
        case "tensor":
            dtype, shape, numbers = value
            return DenseAttr.of(TensorType(shape, _element_named(dtype)), numbers)
    return ArrayAttr(_default(kind.removeprefix("list(").removesuffix(")"), item) for item in value)


def function_signature(op_def: Message) -> OpSignature:
    defaults = {
        each.name: to_attribute(each.default_value) for each in op_def.attr if each.HasField("default_value")
    }
    inputs, outputs = (list(map(_function_parameter, each)) for each in (op_def.input_arg, op_def.output_arg))
    return OpSignature(inputs, outputs, [each.name for each in op_def.attr], DictAttr(defaults))


def _function_parameter(arg: Message) -> Parameter:
    element = None if arg.type_attr or arg.type_list_attr else element_type(arg.type)
    return Parameter(arg.name, element, arg.type_attr, arg.number_attr, arg.type_list_attr, arg.is_ref)
