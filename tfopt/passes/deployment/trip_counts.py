"""A bound on the trips of a loop that counts up to a constant, and on its counters."""

from collections.abc import Iterable

from tfopt.ir import Argument, Operation
from tfopt.opdefs.view import constant_integer
from tfopt.passes.deployment.rewriting import both_orders


def most_trips(loop: Operation) -> int | None:
    """The least that any part of the condition allows, if it has parts such as `i < 10`."""
    pending, bounds = [loop.regions[0].entry.terminator.operands[0]], []
    for condition in pending:
        if both := condition.defined_by("tf.LogicalAnd"):
            pending += [each for each in both.operands if each not in pending]
        elif (test := condition.defined_by("tf.Less", "tf.LessEqual")) and (
            bound := _trips_by(test, loop)
        ) is not None:
            bounds.append(bound)
    return min(bounds, default=None)


def most_runs(ops: Iterable[Operation]) -> int | None:
    """A bound on how often they run in all, in one call of their function."""
    total = 0
    for op in ops:
        count = 1
        for loop in op.ancestors():
            if loop.name == "tf.WhileRegion":
                if (trips := most_trips(loop)) is None:
                    return None
                count *= trips
        total += count
    return total


def counted_values(argument: Argument) -> range | None:
    """All that an argument of a loop's body can be, if it is a counter and the trips have a bound."""
    loop = argument.block.parent if argument.block else None
    if loop is None or loop.name != "tf.WhileRegion" or argument.block is not loop.regions[1].entry:
        return None
    if len(loop.body.terminator.operands) != 1:  # the condition hands on other values
        return None
    counting, trips = _start_and_step(loop, argument.index), most_trips(loop)
    if counting is None or trips is None:
        return None
    start, step = counting
    return range(start, start + trips * step, step)


def _trips_by(test: Operation, loop: Operation) -> int | None:
    counter, limit = test.operands[0], constant_integer(test.operands[1])
    if not isinstance(counter, Argument) or counter.block is not loop.regions[0].entry or limit is None:
        return None
    start, step = _start_and_step(loop, counter.index) or (0, 0)
    return max(0, -((start - limit - (test.name == "tf.LessEqual")) // step)) if step > 0 else None


def _start_and_step(loop: Operation, index: int) -> tuple[int, int] | None:
    body, start = loop.regions[1].entry, constant_integer(loop.operands[index])
    addition = body.terminator.operands[index].defined_by("tf.Add", "tf.AddV2")
    for old, other in both_orders(addition) if addition else ():
        if start is not None and old is body.arguments[index] and (step := constant_integer(other)):
            return start, step
    return None
