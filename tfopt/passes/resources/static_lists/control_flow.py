"""The rules for loops and branches, which are retyped in place, and so are their functions."""

from collections.abc import Sequence

from tfopt.dialects.tf.cast_insertion import cast_to
from tfopt.ir import NO_ATTRIBUTES, Operation, Type, Value, functions
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.interfaces import is_branch, passed_offset, passed_operands
from tfopt.opdefs.type_rules import is_variant
from tfopt.passes.resources.control_flow import checked_functions, returned
from tfopt.passes.resources.static_lists.emitting import ListEmitter, ListLowering, subtype, unranked

_RESIZING = {"tf.TensorListPushBack", "tf.TensorListResize"}
_ON_LISTS = _RESIZING | {f"tf.TensorList{name}" for name in ("GetItem", "Length", "SetItem", "Stack")}


def _used_by(value: Value, names: set[str]) -> bool:
    return any(user.name in names for user in value.users())


def _is_resized(handle: Value, symbols: SymbolTables) -> bool:
    """Whether the list is resized, be it after other updates or in a nested loop or branch."""
    pending = [handle]
    seen = {handle}
    for value in pending:
        for user, index in value.uses():
            if user.name in _RESIZING:
                return True
            following: list[Value] = [result for result in user.results if is_variant(result.type)]
            if user.name in ("tf.While", "tf.If"):
                position = index - passed_offset(user)
                inner = [callee.body.arguments[position] for callee in checked_functions(user, symbols)]
                following = [
                    *inner,
                    *(following if is_branch(user) else user.results[index : index + 1]),
                ]
            pending += [each for each in dict.fromkeys(following) if each not in seen]
            seen.update(following)
    return False


def _lists(function: Operation, symbols: SymbolTables) -> dict[int, bool]:
    """The arguments that are lists, and whether the function resizes each."""
    return {
        argument.index: _is_resized(argument, symbols)
        for argument in function.body.arguments
        if is_variant(argument.type) and (len(argument.type.subtypes) == 1 or _used_by(argument, _ON_LISTS))
    }


def _loose(handle: Type, lowered: Value) -> Type:
    return unranked(handle.subtypes[0] if handle.subtypes else lowered.type)


def _retyped(types: Sequence[Type], lists: dict[int, bool], inputs: Sequence[Value]) -> list[Type]:
    retyped = list(types)
    for index, type in enumerate(types):
        if index in lists:
            retyped[index] = _loose(type, inputs[index]) if lists[index] else inputs[index].type
    return retyped


def _set_type(function: Operation, inputs: Sequence[Type], results: Sequence[Type]) -> None:
    for argument, type in zip(function.body.arguments, inputs, strict=True):
        argument.type = type
    functions.set_type(function, inputs, results)


def _loop(op: Operation, new: ListEmitter) -> None:
    body, condition = checked_functions(op, new.context.symbols)
    lists = _lists(body, new.context.symbols)
    for index, is_resized in lists.items():
        result = op.results[index]
        result.type = unranked(subtype(result.type)) if is_resized else op.operands[index].type
    for function in (body, condition):
        type = functions.type_of(function)
        results = _retyped(type.results, lists, op.operands) if function is body else type.results
        _set_type(function, _retyped(type.inputs, lists, op.operands), results)
    op.remove_attr("T")


def _argument_behind(value: Value) -> int | None:
    while op := value.defined_by("tf.Identity", "tf.TensorListSetItem"):
        value = op.operands[0]
    return None if value.op else value.index


def _branches(op: Operation, new: ListEmitter) -> None:
    branches = checked_functions(op, new.context.symbols)
    inputs = passed_operands(op)
    first, second = (_lists(branch, new.context.symbols) for branch in branches)
    lists = {index: is_resized or first.get(index, False) for index, is_resized in second.items()}
    declared = functions.type_of(branches[1]).results
    for result, type, *values in zip(op.results, declared, *map(returned, branches), strict=True):
        if is_variant(type) and len(type.subtypes) == 1:
            other, number = map(_argument_behind, values)
            is_loose = number is None or other != number or lists.get(number)
            result.type = unranked(subtype(result.type)) if is_loose else inputs[number or 0].type
    for branch in dict.fromkeys(branches):
        _set_type(branch, _retyped(branch.body.argument_types, lists, inputs), op.result_types)
    op.remove_attr("T")


def _region_loop(op: Operation, new: ListEmitter) -> None:
    for values in (op.results, *(region.entry.arguments for region in op.regions)):
        for value, operand in zip(values, op.operands, strict=True):
            if is_variant(value.type):
                value.type = _loose(value.type, operand)


def _return(op: Operation, new: ListEmitter) -> None:
    """A list whose length varies is returned unranked, whatever this path knows of it."""
    assert op.parent is not None
    declared = functions.type_of(op.parent).results
    for index, (value, type) in enumerate(zip(op.operands, declared, strict=False)):
        if type is unranked(value.type):
            op.set_operand(index, cast_to(new.builder, value, type))


def _yield(op: Operation, new: ListEmitter) -> None:
    op.attributes = NO_ATTRIBUTES


RULES: dict[str, ListLowering] = {
    "tf.While": _loop,
    "tf.If": _branches,
    "tf.WhileRegion": _region_loop,
    "tf.Yield": _yield,
    "func.return": _return,
}
