"""Make the functions of a While, an If, a Case or a call take and return values instead of variables."""

from collections.abc import Sequence
from typing import NamedTuple

from tfopt.dialects.tf.variable_names import READ, WRITE
from tfopt.ir import Builder, Operation, SymbolRefAttr, Type, Value, functions
from tfopt.opdefs.interfaces import callee_keys, passed_offset, passed_operands
from tfopt.opdefs.type_rules import is_resource
from tfopt.passes.resources.control_flow import argument_number, rebuilt, returned
from tfopt.passes.resources.lifting.accesses import forward_stores, is_access
from tfopt.passes.resources.lifting.slots import in_slot_order
from tfopt.rewrite.dropping_results import without


class Usage(NamedTuple):
    """What becomes of an argument that is only read, written and returned. It has no type if it is idle."""

    type: Type | None = None
    is_written: bool = False


Usages = dict[int, Usage]


def usages_in(function: Operation) -> Usages:
    usages = {}
    for argument in function.body.arguments:
        uses = [use for use in argument.uses() if use[0].name != "func.return"]
        if is_resource(argument.type) and all(
            is_access(*use) and use[0].block is function.body for use in uses
        ):
            types = [(user.result if user.name == READ else user.operands[1]).type for user, _ in uses]
            is_written = any(user.name == WRITE for user, _ in uses)
            usages[argument.index] = Usage(types[-1] if types else None, is_written)
    return usages


def _joint_usages(callees: Sequence[Operation]) -> Usages:
    """Those of the arguments that can be lifted in all the functions, in TensorFlow's order."""
    first, *others = map(usages_in, callees)
    joint = {index: first[index] for index in in_slot_order(first)}
    for other in others:
        kept = in_slot_order(index for index in joint if index in other)
        joint = {i: joint[i] if joint[i].is_written or not other[i].type else other[i] for i in kept}
    return joint


def _idle(usages: Usages) -> set[int]:
    return {index for index, usage in usages.items() if usage.type is None}


def _lift_arguments(function: Operation, usages: Usages) -> dict[int, Value]:
    """Retype or drop the arguments. Return what is written to each, by old position, in textual order."""
    block = function.body
    lifted = {block.arguments[index]: usage.type for index, usage in usages.items()}
    end = block.terminator
    end.set_operands([value for value in end.operands if value not in lifted or lifted[value]])
    forward_stores(block)
    accesses = [op for op in block if op.name in (READ, WRITE) and op.operands[0] in lifted]
    for read in (op for op in accesses if op.name == READ):
        read.replace_with(read.operands)
    written = {}
    for write in (op for op in accesses if op.name == WRITE):
        written[write.operands[0].index] = write.operands[1]
        write.erase()
    for argument, type in lifted.items():
        argument.type = type or argument.type
    functions.erase_arguments(function, _idle(usages))
    return written


def _rebuild(op: Operation, usages: Usages, callee: Operation, result_of: dict[int, int]) -> Operation:
    """Make the new op, with reads before it and writes after it. `result_of` has the result to write back."""
    inputs = list(passed_operands(op))
    idle = _idle(usages)
    offset = passed_offset(op)
    kept = [index for index in range(len(inputs)) if index not in idle]
    numbers = in_slot_order(number for number, index in enumerate(kept) if index in usages)
    order = [kept[number - offset] for number in in_slot_order(number + offset for number in numbers)]
    handles = inputs[:]
    builder = Builder.before(op)
    for index in order:
        type = usages[index].type
        assert type is not None
        inputs[index] = builder.value(READ, [handles[index]], type)
    new = rebuilt(op, [*op.operands[:offset], *without(inputs, idle)], functions.type_of(callee).results)
    for index in reversed(order):
        if index in result_of:
            builder.op(WRITE, [handles[index], new.results[result_of[index]]])
    return new


def lift_loop(op: Operation, body: Operation, condition: Operation) -> None:
    usages = _joint_usages([body, condition])
    if not usages:
        return
    idle = _idle(usages)
    kept = [index for index in range(len(op.operands)) if index not in idle]
    written = _lift_arguments(body, usages)
    result_of = {}
    _lift_arguments(condition, usages)
    for number, index in enumerate(kept):
        if index in written and written[index] is not body.body.arguments[number]:
            body.body.terminator.set_operand(number, written[index])
            result_of[index] = number
    functions.update_type(body)
    new = _rebuild(op, usages, body, result_of)
    for index, result in zip(kept, new.results, strict=True):
        op.results[index].replace_uses(op.operands[index] if index in usages else result)
    op.erase()


def lift_branches(op: Operation, branches: list[Operation]) -> None:
    usages = _joint_usages(branches)
    if not usages:
        return
    written = [index for index, usage in usages.items() if usage.is_written]
    for branch in dict.fromkeys(branches):
        arguments = list(branch.body.arguments)
        stored = _lift_arguments(branch, usages)
        branch.body.terminator.add_operands(stored.get(index, arguments[index]) for index in written)
        functions.update_type(branch)
    result_of = {index: number for number, index in enumerate(written, len(op.results))}
    op.replace_with(_rebuild(op, usages, branches[0], result_of).results[: len(op.results)])


class LiftedCallee:
    """A copy of a callee, once it has been made to work on values."""

    def __init__(self, copy: Operation) -> None:
        self._function = copy
        self._usages = usages_in(copy)
        results = list(returned(copy))
        self._aliases = [argument_number(value) if is_resource(value.type) else None for value in results]
        end = copy.body.terminator
        end.set_operands(value for value in results if not is_resource(value.type))
        written = _lift_arguments(copy, self._usages)
        self._result_of = {index: number for number, index in enumerate(written, len(end.operands))}
        end.add_operands(written.values())
        functions.update_type(copy)

    def redirect(self, call: Operation) -> None:
        if len(call.results) != len(self._aliases):
            raise call.op_error(f"has {len(call.results)} results, but its callee {len(self._aliases)}")
        new = _rebuild(call, self._usages, self._function, self._result_of)
        new.set_attr(callee_keys(new)[0], SymbolRefAttr(functions.name_of(self._function)))
        results = iter(new.results)
        call.replace_with(next(results) if alias is None else call.operands[alias] for alias in self._aliases)
