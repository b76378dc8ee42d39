"""Loops: a variable's type must hold before the first trip, of which there may be none, and after each."""

from typing import TYPE_CHECKING

from tfopt.inference.algebra import either_shape
from tfopt.inference.facts import seen_through
from tfopt.inference.hooks import MAY_CHANGE_SHAPES
from tfopt.ir import Block, Operation, TensorType, Type, Value
from tfopt.opdefs import Trait, has_trait
from tfopt.opdefs.interfaces import forwarded_value, is_loop, passed_operands
from tfopt.opdefs.type_rules import is_handle

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver


def push_loop(solver: "Solver", op: Operation) -> None:
    body = _body(solver, op)
    if body is None:
        return
    types = _entering_types(solver, op, body)
    if _may_change_shapes(op):
        types = list(map(_invariant_type, types, op.result_types, body.argument_types))
    for region in op.regions:
        solver.push_into_region(region, types)
    for function in solver.functions_of(op):
        solver.push(function, types)


def refine_loop(solver: "Solver", op: Operation) -> bool:
    body = _body(solver, op)
    if body is None:
        return not _may_change_shapes(op) and solver.merge_all(op, _initial_types(op))
    types = _entering_types(solver, op, body)
    if not _may_change_shapes(op):
        return solver.merge_all(op, types)
    returned = body.terminator.operand_types
    last = _passed_by_condition(op) or list(map(_either_type, types, returned))
    return solver.merge_all(op, last)


def keeps_handle(solver: "Solver", loop: Operation, index: int) -> bool:
    """Whether a loop variable is the same resource, or an update of the same list, after every trip."""
    pending = [(loop, index)]
    seen = set(pending)
    for each, position in pending:
        body = _body(solver, each)
        if body is None or _passed_by_condition(each) or position >= len(body.terminator.operands):
            return False
        value: Value | None = body.terminator.operands[position]
        trail: set[Value] = set()
        while value is not None and value.op is not None and value not in trail:
            trail.add(value)
            if is_loop(value.op) and (value.op, value.index) not in seen:
                seen.add((value.op, value.index))
                pending.append((value.op, value.index))
            value = _earlier_handle(value.op, value)
        if value not in body.arguments[position : position + 1]:
            return False
    return True


def _earlier_handle(op: Operation, result: Value) -> Value | None:
    if is_loop(op):
        return passed_operands(op)[result.index]
    if has_trait(op, Trait.UpdatesHandle) and result.index == 0:
        return op.operands[0]
    return forwarded_value(result) if has_trait(op, Trait.Forwards) else seen_through(result)


def _body(solver: "Solver", op: Operation) -> Block | None:
    regions = op.regions or [function.regions[0] for function in solver.functions_of(op)]
    return regions[1].entry if regions and regions[1].blocks else None


def _passed_by_condition(op: Operation) -> list[Type]:
    """A condition region may yield the values that the body and the results get."""
    return list(op.regions[0].entry.terminator.operand_types[1:]) if op.regions else []


def _may_change_shapes(op: Operation) -> bool:
    question = MAY_CHANGE_SHAPES.find(op.name)
    return question is None or question(op)


def _initial_types(op: Operation) -> list[Type]:
    return [operand.type for operand in passed_operands(op)]


def _entering_types(solver: "Solver", op: Operation, body: Block) -> list[Type]:
    """The types of the operands, less what a handle holds if the body may put another in its place."""
    types = _initial_types(op)
    columns = zip(tuple(types), body.argument_types, body.terminator.operand_types, strict=False)
    for index, (operand, argument, returned) in enumerate(columns):
        is_in_doubt = operand.subtypes and operand.element is not returned.element
        if is_in_doubt and not keeps_handle(solver, op, index):
            types[index] = TensorType(operand.shape, argument.element)
    return types


def _invariant_type(operand: Type, result: Type, argument: Type) -> Type:
    """The type of a loop variable in every trip."""
    if operand is result:
        return operand
    if operand.rank is not None and operand.rank == result.rank:
        return TensorType(either_shape(operand.shape, result.shape), _element(result, operand))
    return TensorType(argument.shape, _element(argument, operand))


def _either_type(entering: Type, returned: Type) -> Type:
    return TensorType(either_shape(entering.shape, returned.shape), entering.element)


def _element(type: Type, helper: Type) -> Type:
    """The element type, or the helper's if only that says what a handle holds."""
    return helper.element if is_handle(type) and helper.subtypes and not type.subtypes else type.element
