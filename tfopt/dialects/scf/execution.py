"""How conditionals and loops run."""

from collections.abc import Sequence

import numpy as np

from tfopt.dialects.scf import SCF
from tfopt.interpreter.data import Datum
from tfopt.interpreter.planning import EXECUTION, Action, Captured, Planner, repeating, truth_of
from tfopt.ir import Operation


@SCF.on(EXECUTION, "if")
def plan_if(op: Operation, planner: Planner) -> Action:
    branches = [planner.region(region) for region in op.regions if region.blocks]

    def run(operands: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
        taken = 0 if truth_of(operands[0]) else 1
        return branches[taken]((), captured) if taken < len(branches) else ()

    return run


@SCF.on(EXECUTION, "for")
def plan_for(op: Operation, planner: Planner) -> Action:
    body = planner.region(op.regions[0])

    def run(operands: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
        start, limit, step = map(np.asarray, operands[:3])
        if step <= 0 or op.has_attr("unsignedCmp"):
            raise op.op_error("can only run with a positive step and signed bounds")
        carried = operands[3:]
        for counter in range(int(start), int(limit), int(step)):
            planner.machine.count_trip(op)
            carried = body([np.array(counter, start.dtype), *carried], captured)
        return carried

    return run


@SCF.on(EXECUTION, "while")
def plan_while(op: Operation, planner: Planner) -> Action:
    """What is carried is the outcome of the first region: its decision, and the values that it passes on."""
    before, after = map(planner.region, op.regions)
    loop = repeating(
        op,
        planner,
        lambda outcome, _: outcome[:1],
        lambda outcome, captured: before(after(outcome[1:], captured), captured),
    )
    return lambda operands, captured: loop(before(operands, captured), captured)[1:]
