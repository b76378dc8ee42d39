"""The attributes, such as `T` and `N`, that a TensorFlow node has but an op leaves to its types."""

from collections.abc import Sequence

from tfopt.dialects.groups import named_groups
from tfopt.dialects.table import lookup
from tfopt.ir import ArrayAttr, Attribute, IntegerAttr, Operation, ShapeAttr, TypeAttr, Value


def derived_attributes(op: Operation) -> dict[str, Attribute]:
    """Work out all that the op's row lists, but for the type of an empty group or of an unknown subtype."""
    info = lookup(op.name)
    if info is None or not info.derived:
        return {}
    groups = named_groups(op)
    found = {
        name: _from_result(op, name) if how == "custom" else _from_group(how, groups[group])
        for name, (how, group) in info.derived.items()
    }
    return {name: value for name, value in found.items() if value is not None}


def _from_group(how: str, values: Sequence[Value]) -> Attribute | None:
    if how == "count":
        return IntegerAttr(len(values))
    if how == "types":
        return ArrayAttr(TypeAttr(value.type.element) for value in values)
    if how == "shapes":
        return ArrayAttr(ShapeAttr(value.type.shape) for value in values)
    return TypeAttr(values[0].type.element) if values else None


def _from_result(op: Operation, name: str) -> Attribute | None:
    """The shape or element type of what a handle holds, or for a placeholder, of the result itself."""
    type = op.result.type
    if op.name != "tf.PlaceholderWithDefault":
        if not type.subtypes:
            return None
        type = type.subtypes[0]
    return ShapeAttr(type.shape) if name == "shape" else TypeAttr(type.element)
