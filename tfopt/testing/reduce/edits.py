"""The ways to make a module smaller.

Each lists what it could drop, in an order that is the same for a copy of the module, and drops any subset of
that. None leaves a use without a definition, so the result can be printed; the search sees to validity.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import count, islice
from typing import Any, NamedTuple

from tfopt.dialects.tf.model_marks import LIBRARY_FUNCTION, MODEL
from tfopt.dialects.tf_executor import unwrapped
from tfopt.ir import (
    CONTROL,
    TOKEN,
    Argument,
    Block,
    DenseAttr,
    DenseStringAttr,
    DictAttr,
    FunctionType,
    Operation,
    StringAttr,
    Type,
    TypeAttr,
    Value,
    functions,
)
from tfopt.ir.elements import byte_width
from tfopt.ir.functions import ENTRY_FUNCTION
from tfopt.opdefs import is_terminator, lookup
from tfopt.opdefs.type_rules import cast_compatible


class Edit(NamedTuple):
    name: str
    find: Callable[[Operation], Sequence[Any]]
    drop: Callable[[Sequence[Any]], None]


def _is_sound_function(op: Operation | None) -> bool:
    """Whether `op` is a function that the helpers for functions can work on."""
    if op is None or op.name != "func.func" or len(op.regions) != 1 or functions.is_declaration(op):
        return False
    type = op.attr("function_type", TypeAttr)
    is_typed = type and isinstance(type.value, FunctionType) and type.value.inputs == op.body.argument_types
    return bool(is_typed) and all(block.last for block in op.regions[0].blocks)


def _grouped(pairs: Iterable[tuple[Operation, Any]]) -> dict[Operation, set[Any]]:
    groups: dict[Operation, set[Any]] = {}
    for op, item in pairs:
        groups.setdefault(op, set()).add(item)
    return groups


def _top_level_ops(module: Operation) -> list[Operation]:
    ops = [
        op
        for each in module.walk("builtin.module")
        for region in each.regions
        for block in region.blocks
        for op in block
    ]
    return [op for op in ops if not op.has_uses()]


def _inner_ops(module: Operation) -> list[Operation]:
    """All but terminators, and ops that an island wraps: those go with the island."""
    return [op for op in module.walk()[1:] if not is_terminator(op) and not _is_alone_in_island(op)]


def _is_alone_in_island(op: Operation) -> bool:
    in_island = op.parent is not None and op.parent.name == "tf_executor.island"
    return in_island and op.previous is None and (op.next is None or op.next.next is None)


def _drop_ops(ops: Sequence[Operation]) -> None:
    """What still uses a dropped result gets an argument of the function instead, or loses a control."""
    ops = [
        *ops,
        *(user for op in ops for result in op.results if result.type is TOKEN for user in result.users()),
    ]
    homes = {op: op.enclosing("func.func") for op in ops}
    sound = {home: _is_sound_function(home) for home in dict.fromkeys(homes.values())}
    doomed = [op for op, home in homes.items() if sound[home] or not op.has_uses()]
    for op in doomed:
        op.erase()
    stand_ins: dict[tuple[Operation, Type], Value] = {}
    waiting: list[tuple[Operation, int]] = []
    for op in doomed:
        for result in op.results:
            home = homes[op]
            if result.type is CONTROL:
                waiting += result.uses()
            elif result.has_uses() and home is not None:
                if (home, result.type) not in stand_ins:
                    stand_ins[home, result.type] = home.body.add_argument(result.type)
                result.replace_uses(stand_ins[home, result.type])
    _drop_operands(waiting)
    for home in dict.fromkeys(home for home, _ in stand_ins):
        functions.update_input_types(home)
        _name_new_arguments(home)


def _set_entry_names(function: Operation, key: str, names: Iterable[str]) -> None:
    if (entry := function.attr(ENTRY_FUNCTION, DictAttr)) is not None and key in entry:
        functions.set_entry_names(function, **{key: names})


def _name_new_arguments(function: Operation) -> None:
    names = functions.entry_names(function, "inputs")
    fresh = (name for number in count() if (name := f"reduced_input_{number}") not in names)
    _set_entry_names(
        function, "inputs", [*names, *islice(fresh, max(len(function.body.arguments) - len(names), 0))]
    )


def _drop_entry_names(function: Operation, key: str, indices: Container[int]) -> None:
    names = enumerate(functions.entry_names(function, key))
    _set_entry_names(function, key, [name for index, name in names if index not in indices])


def _bypasses(module: Operation) -> list[tuple[Operation, int]]:
    """Each op with one used result, and each of its operands that could stand for that."""
    found = []
    for op in _inner_ops(module):
        used = [result for result in op.results if result.has_uses() and result.type is not CONTROL]
        for index, operand in enumerate(unwrapped(op).operands if len(used) == 1 else ()):
            if cast_compatible(operand.type, used[0].type):
                found.append((op, index))
    return found


def _bypass(bypasses: Sequence[tuple[Operation, int]]) -> None:
    for op, index in bypasses:
        if op.block is not None and index < len(unwrapped(op).operands):
            for result in op.results:
                if result.type is CONTROL:
                    _drop_operands(result.uses())
                else:
                    result.replace_uses(unwrapped(op).operands[index])
            op.erase()


def _operands(module: Operation) -> list[tuple[Operation, int]]:
    """Those that may be optional: the verifier would refuse the loss of any other."""
    return [(op, index) for op in module.walk() if _is_variadic(op) for index in range(len(op.operands))]


def _is_variadic(op: Operation) -> bool:
    info = lookup(op.name)
    return info is None or any(group.is_variadic for group in info.operands)


def _drop_operands(uses: Sequence[tuple[Operation, int]]) -> None:
    for op, indices in _grouped(uses).items():
        op.set_operands(operand for index, operand in enumerate(op.operands) if index not in indices)


def _results(module: Operation) -> list[tuple[Operation, int]]:
    """The results of functions, and the unused ones of ops with regions."""
    found = []
    for op in module.walk():
        if _is_sound_function(op):
            found += [(op, index) for index in range(len(functions.type_of(op).results))]
        elif op.regions:
            found += [
                (op, each.index) for each in op.results if not each.has_uses() and each.type is not CONTROL
            ]
    return found


def _drop_results(results: Sequence[tuple[Operation, int]]) -> None:
    for op, indices in _grouped(results).items():
        ends = [block.last for region in op.regions for block in region.blocks if block.last]
        _drop_operands([(end, index) for end in ends if not end.successors for index in indices])
        if op.name == "func.func":
            kept = [type for index, type in enumerate(functions.type_of(op).results) if index not in indices]
            attributes = enumerate(functions.result_attributes(op))
            functions.set_result_attributes(op, [each for index, each in attributes if index not in indices])
            functions.set_type(op, op.body.argument_types, kept)
            _drop_entry_names(op, "outputs", indices)
        else:
            op.erase_results(indices)


def _arguments(module: Operation) -> list[Argument]:
    sound = filter(_is_sound_function, module.walk("func.func"))
    return [argument for op in sound for argument in op.body.arguments if not argument.has_uses()]


def _drop_arguments(arguments: Sequence[Argument]) -> None:
    for function, indices in _grouped((a.block.parent, a.index) for a in arguments if a.block.parent).items():
        functions.erase_arguments(function, indices)
        _drop_entry_names(function, "inputs", indices)


def _wrappers(module: Operation) -> list[Operation]:
    return [op for op in module.walk() if op.parent and op.name != "func.func" and _content(op)]


def _content(op: Operation) -> Block | None:
    """The block that could take the place of `op`, if there is one."""
    block = op.body if op.regions and len(op.regions[0].blocks) == 1 else None
    if block is None or block.arguments or block.last is None or not is_terminator(block.last):
        return None
    return block if _data(block.last.operands) == _data(op.results) else None


def _data(values: Iterable[Value]) -> list[Type]:
    return [value.type for value in values if value.type is not CONTROL]


def _unwrap(ops: Sequence[Operation]) -> None:
    """Put the ops of a region in place of its owner. A graph takes its islands along."""
    islands = [
        island for op in ops if op.name == "tf_executor.graph" for island in op.walk("tf_executor.island")
    ]
    for op in reversed(dict.fromkeys([*ops, *islands])):
        block = _content(op)
        if block is not None and op.block is not None:
            for inner in block.ops()[:-1]:
                inner.move_before(op)
            yielded = iter(value for value in block.terminator.operands if value.type is not CONTROL)
            for result in op.results:
                if result.type is CONTROL:
                    _drop_operands(result.uses())
                else:
                    result.replace_uses(next(yielded))
            op.erase()


def _bodies(module: Operation) -> list[Operation]:
    return list(filter(_is_sound_function, module.walk("func.func")))


def _drop_bodies(bodies: Sequence[Operation]) -> None:
    for function in bodies:
        function.set_attr("sym_visibility", StringAttr("private"))
        for block in function.regions[0].take_blocks():
            block.clear()


def _attributes(module: Operation) -> list[tuple[Operation, str]]:
    return [(op, name) for op in module.walk() for name in op.attributes if not _is_required(op, name)]


def _is_required(op: Operation, name: str) -> bool:
    if name in (MODEL, LIBRARY_FUNCTION):
        return True
    info = lookup(op.name)
    declared = info.attributes.get(name) if info else None
    return declared is not None and (declared.is_required or declared.is_populated or name.endswith("Sizes"))


def _drop_attributes(attributes: Sequence[tuple[Operation, str]]) -> None:
    for op, name in attributes:
        op.remove_attr(name)


def _constants(module: Operation) -> list[tuple[Operation, str]]:
    return [
        (op, name)
        for op in module.walk()
        for name, value in op.attributes.items()
        if isinstance(value, DenseAttr | DenseStringAttr) and value is not _blank(value)
    ]


def _blank(value: DenseAttr | DenseStringAttr) -> DenseAttr | DenseStringAttr:
    if not value.size:
        return value
    if isinstance(value, DenseStringAttr):
        return DenseStringAttr(value.type, [b""])
    return DenseAttr(value.type, bytes(byte_width(value.type.element)))


def _blank_constants(constants: Sequence[tuple[Operation, str]]) -> None:
    for op, name in constants:
        value = op.attributes[name]
        assert isinstance(value, DenseAttr | DenseStringAttr)
        op.set_attr(name, _blank(value))


EDITS = [
    Edit("functions", _top_level_ops, _drop_ops),
    Edit("function bodies", _bodies, _drop_bodies),
    Edit("ops", _inner_ops, _drop_ops),
    Edit("ops in favour of an operand", _bypasses, _bypass),
    Edit("results", _results, _drop_results),
    Edit("arguments", _arguments, _drop_arguments),
    Edit("operands", _operands, _drop_operands),
    Edit("regions", _wrappers, _unwrap),
    Edit("attributes", _attributes, _drop_attributes),
    Edit("constants", _constants, _blank_constants),
]
