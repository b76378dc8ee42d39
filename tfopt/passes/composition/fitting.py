"""Whether a composition is meant for an op: it ignores none of its attributes, and the keys agree."""

from collections.abc import Iterator

from tfopt.dialects.tfr.types import is_list, keys_of
from tfopt.ir import ArrayAttr, Attribute, IntegerAttr, Operation, Type, TypeAttr, Value
from tfopt.opdefs.type_rules import drop_ref_and_subtypes
from tfopt.passes.composition import calls
from tfopt.passes.composition.library import Compositions
from tfopt.passes.composition.parameters import FIXED_KEYS, tensor_parameters


def check_fit(op: Operation, composition: Operation, library: Compositions) -> None:
    for name in calls.undeclared_attributes(op, composition, library):
        if not name.startswith("_") and not _repeats_the_operands(name, op, composition):
            advice = f"give an argument that tfr.name, or list it in 'attributes {{{name}}}' to ignore it"
            raise calls.misfit(composition, op, f"it does not declare the attribute '{name}'; {advice}")
    elements: dict[str, Type] = {}
    for index, (operand, key, stated) in enumerate(keyed_operands(op, composition)):
        found = drop_ref_and_subtypes(operand.type.element)
        wanted = stated or (elements.setdefault(key, found) if key else found)
        if found is not wanted:
            raise calls.misfit(composition, op, f"operand #{index} holds {found}, but {key} is {wanted}")


def keyed_operands(op: Operation, composition: Operation) -> Iterator[tuple[Value, str, Type | None]]:
    """Each operand, with the key for its element type if it has one, and the type that the op gives that."""
    for type, group in zip(
        tensor_parameters(composition), calls.operand_shares(op, composition), strict=True
    ):
        keys = keys_of(type)
        key = keys[-1] if keys else ""
        stated = op.attr(key)
        for position, operand in enumerate(group):
            if is_list(type) and len(keys) == 1:
                item = stated[position] if isinstance(stated, ArrayAttr) else None
                yield operand, f"{key}[{position}]", _element(item)
            else:
                yield operand, key, FIXED_KEYS.get(key) or _element(stated)


def _element(attribute: Attribute | None) -> Type | None:
    return drop_ref_and_subtypes(attribute.value) if isinstance(attribute, TypeAttr) else None


def _repeats_the_operands(name: str, op: Operation, composition: Operation) -> bool:
    """A node has such attributes as `T` and `N`, which tell a composition nothing that it cannot see."""
    value = op.attributes[name]
    if name == "N" and isinstance(value, IntegerAttr):
        pairs = zip(tensor_parameters(composition), calls.operand_shares(op, composition), strict=True)
        return any(is_list(type) and len(group) == value.value for type, group in pairs)
    elements = {drop_ref_and_subtypes(type.element) for type in op.operand_types}
    items = value.items if isinstance(value, ArrayAttr) else [value]
    return name.startswith("T") and all(_element(item) in elements for item in items)
