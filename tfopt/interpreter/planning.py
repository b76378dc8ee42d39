"""Turning ops and regions into Python functions that run them.

All that a run can reach is planned before any of it runs, so each op is looked at once however often it runs,
and the ops that lack a kernel are known beforehand.

An op runs by the first of these that it has: its dialect's `EXECUTION`, a kernel, or what its row implies for
a constant, a forwarder, a cast, a call or a wrapper.

    @DIALECT.on(EXECUTION, "while")
    def plan_while(op: Operation, planner: Planner) -> Action:
        return repeating(op, planner, *map(planner.region, op.regions))
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tfopt.analysis.declared_effects import FREE, WRITE, declared_effects
from tfopt.interpreter.data import Datum, as_type_of, constant_array, dereferenced
from tfopt.interpreter.kernels import has_kernel
from tfopt.interpreter.machine import CannotRun, Machine, located
from tfopt.interpreter.policy import DECLINES
from tfopt.interpreter.running import prepare_op
from tfopt.ir import Attribute, Block, Diagnostic, Operation, Region, Value
from tfopt.ir.arrays import Array
from tfopt.ir.block import captured_by
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import Hook, Refusal, Trait, has_trait, is_pure, is_terminator
from tfopt.opdefs.interfaces import callee_references, kind_of, passed_offset, passed_operands

Captured = Mapping[Value, Datum]
"""What the values hold that an op's regions use from outside."""

Action = Callable[[Sequence[Datum], Captured], Sequence[Datum]]
"""A planned op, from operands to results; or a region or a function, from arguments to what it gives back.

That of an op may raise one of `policy.DECLINES`, which then gets the op's location.
"""

EXECUTION: Hook[Callable[[Operation, "Planner"], Action]] = Hook("execution", "execution")
"""Plans an op that is more than a kernel, such as one with regions or callees."""

SUCCESSOR: Hook[Callable[[Operation, Sequence[Datum]], tuple[int, Sequence[Datum]]]] = Hook(
    "successor", "execution"
)
"""For a terminator and its operands, the index of the successor to go to, and that block's arguments."""

NOTHING: Captured = {}


class Demand(NamedTuple):
    """What is wanted of an op or a function. A graph leaves out the rest, and gives None for such results."""

    results: frozenset[int] | None = None
    """Their positions, or None for all."""
    effects: bool = True


WHOLE = Demand()


class _Instruction(NamedTuple):
    op: Operation
    action: Action
    captured: Sequence[Value]
    spent: Sequence[Value]
    """The values that nothing uses afterwards."""


class _Plans:
    """What the planners of one program share."""

    def __init__(self) -> None:
        self.symbols = SymbolTables()
        self.functions: dict[tuple[Operation, Demand], Action | None] = {}
        self.pending: list[tuple[Operation, Demand]] = []
        self.lacking: dict[str, Operation] = {}


class Planner:
    """`demand` is that on the op being planned.

    Without `checks_shapes`, values may have other shapes than their types say. That lets a region of scalars
    work on whole arrays.
    """

    def __init__(
        self,
        machine: Machine,
        demand: Demand = WHOLE,
        checks_shapes: bool = True,
        plans: _Plans | None = None,
    ) -> None:
        self.machine = machine
        self.demand = demand
        self.checks_shapes = checks_shapes
        self._plans = plans or _Plans()

    @property
    def symbols(self) -> SymbolTables:
        return self._plans.symbols

    def wanting(self, demand: Demand) -> "Planner":
        return (
            self if demand == self.demand else Planner(self.machine, demand, self.checks_shapes, self._plans)
        )

    def elementwise(self) -> "Planner":
        return Planner(self.machine, self.demand, False, self._plans)

    def finish(self) -> None:
        """Plan the functions that were named, and refuse the program if any op has no kernel."""
        plans = self._plans
        while plans.pending:
            function, demand = key = plans.pending.pop()
            plans.functions[key] = self.region(function.regions[0], demand)
        if plans.lacking:
            raise _lack_of_kernels(plans.lacking)

    def op(self, op: Operation) -> Action:
        """Unlike that of an `EXECUTION`, this action locates its errors and checks its results."""
        try:
            action = self._unchecked(op)
        except DECLINES as decline:
            return _failing(located(op, decline))
        shaped = [each for each in op.results if self.checks_shapes and each.type.shape is not None]

        def run(operands: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
            try:
                results = action(operands, captured)
                if len(results) != len(op.results):
                    raise Refusal(f"has {len(op.results)} results, but is given {len(results)}")
                for result in shaped:
                    _require_declared_shape(result, results[result.index])
            except DECLINES as decline:
                raise located(op, decline) from None
            return results

        return run

    def _unchecked(self, op: Operation) -> Action:
        if plan := EXECUTION.find(op.name):
            return plan(op, self)
        if has_kernel(op):
            kernel = prepare_op(op, self.machine.state)
            return lambda operands, _: kernel(operands)
        if has_trait(op, Trait.ConstantLike):
            constant = [constant_array(op.attr("value"))]
            return lambda *_: constant
        if has_trait(op, Trait.Forwards) or has_trait(op, Trait.CastOpInterface):
            return forwarding(op)
        if kind_of(op.name) == "call":
            return self.call(op)
        if kind_of(op.name) == "wrapper":
            body = self.region(op.regions[0], self.demand)
            return lambda _, captured: body((), captured)
        self._plans.lacking.setdefault(op.name, op)
        return _failing(CannotRun(op, "has no kernel"))

    def call(self, op: Operation, demand: Demand = WHOLE) -> Action:
        """An op with the call interface."""
        callee = self.function(op, callee_references(op)[0], demand)
        start = passed_offset(op)
        passed = slice(start, start + len(passed_operands(op)))
        return lambda operands, _: callee(operands[passed], NOTHING)

    def function(self, user: Operation, name: Attribute | str | None, demand: Demand = WHOLE) -> Action:
        """The function that an attribute of `user` names."""
        function = self._plans.symbols.function(user, name)
        if function is None or not function.regions[0].blocks:
            raise CannotRun(user, f"calls {name}, which has no body here")
        key, plans, machine = (function, demand), self._plans, self.machine
        if key not in plans.functions:
            plans.functions[key] = None
            plans.pending.append(key)
        parameters = function.body.arguments

        def run(arguments: Sequence[Datum], _: Captured) -> Sequence[Datum]:
            body = plans.functions[key]
            assert body is not None
            if len(arguments) != len(parameters):
                raise Refusal(f"passes {len(arguments)} arguments to {name}, which takes {len(parameters)}")
            with machine.calling(user):
                return body(list(map(as_type_of, parameters, arguments)), NOTHING)

        return run

    def region(self, region: Region, demand: Demand = WHOLE) -> Action:
        """It gives the operands of the terminator that leaves the region.

        Ops that have no effect and whose results are not used do not run, just as TensorFlow prunes them.
        """
        blocks = {block: self._instructions(block, demand) for block in region.blocks}
        machine, checks_shapes = self.machine, self.checks_shapes

        def run(arguments: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
            values, block = dict(captured), region.entry
            while True:
                values.update(zip(block.arguments, arguments, strict=True))
                for argument in block.arguments if checks_shapes else ():
                    _require_declared_shape(argument, values[argument])
                _run_instructions(blocks[block], values)
                last = block.terminator
                given = [values[operand] for operand in last.operands]
                if not last.successors:
                    return given
                jump = SUCCESSOR.find(last.name)
                if jump is None:
                    raise CannotRun(last, "has no kernel")
                machine.count_trip(last)
                index, arguments = jump(last, given)
                block = last.successors[index]

        return run

    def _instructions(self, block: Block, demand: Demand) -> list[_Instruction]:
        if block.last is None or not (is_terminator(block.last) or block.last.successors):
            assert block.parent is not None
            raise CannotRun(block.last or block.parent, "ends a block, but is no terminator that tfopt knows")
        only = block.wrapped_op()
        planner = self.wanting(demand if only and kind_of(only.name) == "wrapper" else WHOLE)
        live = {*block.last.operands, *_used_in_other_blocks(block)}
        needed = []
        for op in reversed(block.ops()[:-1]):
            if _may_be_skipped(op) and live.isdisjoint(op.results):
                continue
            captured = captured_by(op)
            touched = dict.fromkeys([*op.operands, *captured, *op.results])
            needed.append(
                (op, captured, [each for each in touched if each not in live and each.block is block])
            )
            live.update(touched)
        return [_Instruction(op, planner.op(op), captured, spent) for op, captured, spent in reversed(needed)]


def _run_instructions(instructions: Sequence[_Instruction], values: dict[Value, Datum]) -> None:
    for op, action, captured, spent in instructions:
        inherited = {value: values[value] for value in captured} if captured else NOTHING
        results = action([values[operand] for operand in op.operands], inherited)
        values.update(zip(op.results, results, strict=True))
        del results, inherited
        for value in spent:
            del values[value]


def _used_in_other_blocks(block: Block) -> list[Value]:
    assert block.parent is not None
    if all(len(region.blocks) < 2 for region in block.parent.regions):
        return []
    defined = [*block.arguments, *(result for op in block for result in op.results)]
    return [value for value in defined if any(block.ancestor_of(user) is None for user in value.users())]


def _may_be_skipped(op: Operation) -> bool:
    if op.regions or has_trait(op, Trait.HidesEffects):
        return False
    effects = declared_effects(op)
    return is_pure(op) or (bool(effects) and not any(each.actions & (WRITE | FREE) for each in effects))


def _require_declared_shape(value: Value, datum: Datum) -> None:
    """Passes trust types, so a wrong one is a fault even before it has led to a wrong result."""
    shape = value.type.shape
    if shape is None or not isinstance(datum, np.ndarray) or datum.shape == shape:
        return
    if len(shape) != datum.ndim or any(a not in (None, b) for a, b in zip(shape, datum.shape, strict=True)):
        role = "gives a result" if value.op else "passes an argument"
        raise Refusal(f"{role} of shape {list(datum.shape)}, but its type is {value.type}")


def _failing(error: Diagnostic) -> Action:
    """An op that is wrong whatever its operands fails only if it is reached."""

    def run(operands: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
        raise error

    return run


def _lack_of_kernels(lacking: Mapping[str, Operation]) -> CannotRun:
    first, *others = lacking
    rest = f", and nor do these: {', '.join(sorted(others))}" if others else ""
    return CannotRun(lacking[first], f"has no kernel{rest}")


# For the `EXECUTION` of dialects


def forwarding(op: Operation) -> Action:
    """Each result is the operand at its position. A reference is read, unless the result is one too."""
    return lambda operands, _: list(map(as_type_of, op.results, operands))


def truth_of(condition: Datum) -> bool:
    """A scalar is true unless it is zero or the empty string, and any other tensor unless it is empty."""
    array: Array = dereferenced(condition)
    return bool(array.item() if array.ndim == 0 else array.size)


def repeating(op: Operation, planner: Planner, condition: Action, body: Action) -> Action:
    """A loop over its operands. The condition gives a truth value, and perhaps the loop variables."""
    machine = planner.machine

    def run(operands: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
        variables: Sequence[Datum] = list(map(dereferenced, operands))
        while True:
            goes_on, *forwarded = condition(variables, captured)
            variables = forwarded or variables
            if not truth_of(goes_on):
                return variables
            machine.count_trip(op)
            variables = body(variables, captured)

    return run
