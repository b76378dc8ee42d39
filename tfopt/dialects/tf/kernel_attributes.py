"""The attributes that a kernel gets, checked against the registry as TensorFlow checks them."""

from collections.abc import Mapping, Sequence
from typing import Any

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.cpu_kernels import has_cpu_kernel
from tfopt.dialects.tf.registry import ArgDef, AttrDef, find_op
from tfopt.interpreter.kernels import KERNEL_ATTRIBUTES, python_value
from tfopt.interpreter.policy import require_certain
from tfopt.ir import (
    ArrayAttr,
    Attribute,
    FloatAttr,
    IntegerAttr,
    ShapeAttr,
    StringAttr,
    Type,
    TypeAttr,
    Value,
)
from tfopt.ir.dtypes import ELEMENTS
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.derived import derived_attributes
from tfopt.opdefs.type_rules import drop_ref_and_subtypes, drop_subtypes

_KINDS: dict[str, type[Attribute]] = {
    "bool": IntegerAttr,
    "int": IntegerAttr,
    "float": FloatAttr,
    "string": StringAttr,
    "type": TypeAttr,
    "shape": ShapeAttr,
}


@TF.on(KERNEL_ATTRIBUTES)
def registered_attributes(op: OpView) -> Mapping[str, Any]:
    """Those derived from the op's types, its own, or else the registry's defaults."""
    definition = find_op(op.name.removeprefix("tf."))
    if definition is None:
        return {}
    written = op.operation.attributes | derived_attributes(op.operation)
    values = {name: _value(each, written.get(name)) for name, each in definition.attributes.items()}
    _check_elements("operands", op.operands, definition.inputs, values)
    _check_elements("results", op.results, definition.outputs, values)
    require_certain(lambda: has_cpu_kernel(definition.name, values), "types that have no CPU kernel")
    return values


def _value(declared: AttrDef, found: Attribute | None) -> Any:
    name = declared.name
    if found is None:
        require(declared.has_default, f"requires attribute '{name}'")
        return _default(declared.default, declared.type)
    require(_is_of_kind(found, declared.type), f"requires attribute '{name}' to be of type {declared.type}")
    value = python_value(found)
    if declared.allowed is not None and declared.type in ("string", "type"):
        allowed = declared.allowed if declared.type == "string" else map(ELEMENTS.get, declared.allowed)
        if (drop_subtypes(value) if declared.type == "type" else value) not in allowed:
            raise Refusal(f"does not allow {name} = {value}")
    if declared.minimum is not None:
        measure, what = (len(value), f"the length of {name}") if isinstance(value, list) else (value, name)
        require(measure >= declared.minimum, f"requires {what} to be at least {declared.minimum}")
    return value


def _is_of_kind(attribute: Attribute, kind: str) -> bool:
    if kind.startswith("list("):
        return isinstance(attribute, ArrayAttr) and all(_is_of_kind(item, kind[5:-1]) for item in attribute)
    return isinstance(attribute, _KINDS.get(kind, Attribute))


def _default(literal: Any, kind: str) -> Any:
    if kind.startswith("list("):
        return [_default(item, kind[5:-1]) for item in literal]
    if kind == "type":
        return ELEMENTS.get(literal)
    return literal.decode() if kind == "string" else literal


def _check_elements(
    role: str, tensors: Sequence[Value], declared: Sequence[ArgDef], values: Mapping[str, Any]
) -> None:
    wanted: list[Type] = []
    for each in declared:
        if each.type_list_attr:
            wanted += values[each.type_list_attr]
        else:
            count = values[each.number_attr] if each.number_attr else 1
            require(count <= len(tensors), f"has too few {role}")
            wanted += [values[each.type_attr] if each.type_attr else ELEMENTS[str(each.dtype)]] * count
    if list(map(drop_ref_and_subtypes, wanted)) != [
        drop_ref_and_subtypes(tensor.type.element) for tensor in tensors
    ]:
        raise Refusal(f"requires {role} with the elements ({', '.join(map(str, wanted))})")
