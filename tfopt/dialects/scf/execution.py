"""How conditionals and loops run."""

from collections.abc import Sequence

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
