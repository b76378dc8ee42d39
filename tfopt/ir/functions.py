"""What a `func.func` keeps in attributes: its name, its type, and those of its arguments and results."""

from collections.abc import Callable, Collection, Iterable

from tfopt.ir.attributes import (
    NO_ATTRIBUTES,
    ArrayAttr,
    Attribute,
    Attributes,
    DictAttr,
    StringAttr,
    TypeAttr,
)
from tfopt.ir.block import Region
from tfopt.ir.locations import UNKNOWN_LOC, Where
from tfopt.ir.operation import Operation
from tfopt.ir.types import FunctionType, Type
from tfopt.ir.value import Argument

ENTRY_FUNCTION = "tf.entry_function"
"""The attribute of a function that stands for a whole graph, with the names of its ends."""


def create(
    name: str, type: FunctionType, body: Region, where: Where = UNKNOWN_LOC, private: bool = False
) -> Operation:
    """Make a function that is in no module yet."""
    attributes: dict[str, Attribute] = {"sym_name": StringAttr(name), "function_type": TypeAttr(type)}
    if private:
        attributes["sym_visibility"] = StringAttr("private")
    return Operation("func.func", attributes=attributes, where=where, regions=[body])


def functions_in(module: Operation) -> list[Operation]:
    """The functions with bodies that are directly in a module."""
    return [op for op in module.body if op.name == "func.func" and op.regions[0].blocks]


def name_of(symbol: Operation) -> str:
    return symbol.string("sym_name", "")


def is_public(symbol: Operation) -> bool:
    return symbol.string("sym_visibility", "public") == "public"


def public_functions(module: Operation) -> list[Operation]:
    return list(filter(is_public, functions_in(module)))


def is_declaration(function: Operation) -> bool:
    return not function.regions[0].blocks


def returns_of(function: Operation) -> list[Operation]:
    lasts = [block.last for block in function.regions[0].blocks]
    return [last for last in lasts if last is not None and last.name == "func.return"]


def is_entry(function: Operation) -> bool:
    return function.has_attr(ENTRY_FUNCTION)


def entry_names(function: Operation, key: str) -> list[str]:
    """The names that `tf.entry_function` lists as `inputs`, `outputs` or `control_outputs`."""
    names = (function.attr(ENTRY_FUNCTION, DictAttr) or NO_ATTRIBUTES).get(key)
    return [name for name in names.value.split(",") if name] if isinstance(names, StringAttr) else []


def set_entry_names(function: Operation, **lists: Iterable[str]) -> None:
    """The reverse of `entry_names`. Lists that are not given stay as they are."""
    spelled = {key: StringAttr(",".join(names)) for key, names in lists.items()}
    function.set_attr(ENTRY_FUNCTION, (function.attr(ENTRY_FUNCTION, DictAttr) or NO_ATTRIBUTES) | spelled)


def type_of(function: Operation) -> FunctionType:
    attribute = function.attr("function_type", TypeAttr)
    assert attribute is not None and isinstance(attribute.value, FunctionType)
    return attribute.value


def set_type(function: Operation, inputs: Iterable[Type], results: Iterable[Type]) -> None:
    """Set the type alone, padding or cutting the lists of argument and result attributes to fit."""
    type = FunctionType(inputs, results)
    for key, count in (("arg_attrs", len(type.inputs)), ("res_attrs", len(type.results))):
        if (old := function.items(key, DictAttr)) is not None:
            _store(function, key, (old + [NO_ATTRIBUTES] * count)[:count])
    function.set_attr("function_type", TypeAttr(type))


def update_type(function: Operation) -> None:
    """Make the type say what the entry block takes and what the last block that does not branch returns."""
    ends = [block.terminator for block in function.regions[0].blocks if not block.terminator.successors]
    set_type(
        function, function.body.argument_types, ends[-1].operand_types if ends else type_of(function).results
    )


def update_input_types(function: Operation) -> None:
    """Likewise for the entry block alone."""
    set_type(function, function.body.argument_types, type_of(function).results)


def argument_attributes(function: Operation) -> list[DictAttr]:
    """One dictionary for each argument."""
    return function.items("arg_attrs", DictAttr) or [NO_ATTRIBUTES] * len(type_of(function).inputs)


def result_attributes(function: Operation) -> list[DictAttr]:
    return function.items("res_attrs", DictAttr) or [NO_ATTRIBUTES] * len(type_of(function).results)


def argument_attr(function: Operation, index: int, name: str) -> Attribute | None:
    """One attribute of one argument, in constant time."""
    array = function.attr("arg_attrs", ArrayAttr)
    attributes = array[index] if array is not None and index < len(array) else None
    return attributes.get(name) if isinstance(attributes, DictAttr) else None


def set_argument_attributes(function: Operation, attributes: Iterable[Attributes]) -> None:
    """Set those of all arguments at once: setting them one by one would be quadratic."""
    _store(function, "arg_attrs", attributes)


def set_result_attributes(function: Operation, attributes: Iterable[Attributes]) -> None:
    _store(function, "res_attrs", attributes)


def map_signature_attributes(function: Operation, change: Callable[[DictAttr], Attributes]) -> None:
    """Change those of each argument and each result."""
    set_argument_attributes(function, map(change, argument_attributes(function)))
    set_result_attributes(function, map(change, result_attributes(function)))


def _store(function: Operation, key: str, attributes: Iterable[Attributes]) -> None:
    dictionaries = [DictAttr(each) for each in attributes]
    if any(dictionaries):
        function.set_attr(key, ArrayAttr(dictionaries))
    else:
        function.remove_attr(key)


def add_arguments(function: Operation, types: Iterable[Type]) -> list[Argument]:
    """Append arguments to the entry block and to the type."""
    added = [function.body.add_argument(type, function.where) for type in types]
    update_input_types(function)
    return added


def erase_arguments(function: Operation, indices: Collection[int]) -> None:
    """Drop unused arguments from the entry block, the type and the argument attributes."""
    doomed = set(indices)
    attributes = [each for index, each in enumerate(argument_attributes(function)) if index not in doomed]
    function.body.erase_arguments(doomed)
    set_argument_attributes(function, attributes)
    update_input_types(function)


def erase_results(function: Operation, indices: Collection[int]) -> None:
    """Drop results from the type and the result attributes, and from each return."""
    doomed, type = set(indices), type_of(function)
    kept = [index for index in range(len(type.results)) if index not in doomed]
    attributes = result_attributes(function)
    for last in returns_of(function):
        last.set_operands([last.operands[index] for index in kept])
    set_result_attributes(function, [attributes[index] for index in kept])
    set_type(function, type.inputs, [type.results[index] for index in kept])
