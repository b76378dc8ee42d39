"""The attributes, such as `T` and `N`, that a TensorFlow node has but an op leaves to its types."""

from collections.abc import Sequence

from tfopt.ir import ArrayAttr, Attribute, IntegerAttr, Operation, ShapeAttr, TypeAttr, Value
from tfopt.opdefs.dialect import lookup
from tfopt.opdefs.groups import named_groups


def derived_attributes(op: Operation) -> dict[str, Attribute]:
    """Work out all that the op's row lists, but for the type of an empty group or of an unknown subtype."""
    info = lookup(op.name)
    if info is None or not info.derived:
        return {}
    groups = named_groups(op)
    found = {name: _from_group(how, groups[group]) for name, (how, group) in info.derived.items()}
    return {name: value for name, value in found.items() if value is not None}


def _from_group(how: str, values: Sequence[Value]) -> Attribute | None:
    if how == "count":
        return IntegerAttr(len(values))
    if how == "types":
        return ArrayAttr(TypeAttr(value.type.element) for value in values)
    if how == "shapes":
        return ArrayAttr(ShapeAttr(value.type.shape) for value in values)
    types = [value.type for value in values[:1]]
    if how.startswith("held_"):
        types = [held for type in types for held in type.subtypes]
    if not types:
        return None
    return ShapeAttr(types[0].shape) if how.endswith("shape") else TypeAttr(types[0].element)
