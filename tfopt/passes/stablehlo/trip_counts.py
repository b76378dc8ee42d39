"""A bound on the trips of a loop that counts up to a constant."""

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


def _trips_by(test: Operation, loop: Operation) -> int | None:
    condition, body = (region.entry for region in loop.regions)
    counter, limit = test.operands[0], constant_integer(test.operands[1])
    if not isinstance(counter, Argument) or counter.block is not condition or limit is None:
        return None
    start, stepped = constant_integer(loop.operands[counter.index]), body.terminator.operands[counter.index]
    addition = stepped.defined_by("tf.Add", "tf.AddV2")
    for old, other in both_orders(addition) if addition and start is not None else ():
        if old is body.arguments[counter.index] and (step := constant_integer(other) or 0) > 0:
            return len(range(start or 0, limit + (test.name == "tf.LessEqual"), step))
    return None
