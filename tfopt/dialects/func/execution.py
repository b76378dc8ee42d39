"""Functions as values. A direct call needs nothing here."""

from tfopt.dialects.func import FUNC
from tfopt.interpreter.planning import EXECUTION, NOTHING, Action, Planner
from tfopt.ir import Operation


@FUNC.on(EXECUTION, "constant")
def plan_constant(op: Operation, planner: Planner) -> Action:
    function = planner.function(op, op.attr("value"))
    return lambda *_: [function]


@FUNC.on(EXECUTION, "call_indirect")
def plan_indirect_call(op: Operation, planner: Planner) -> Action:
    return lambda operands, _: operands[0](operands[1:], NOTHING)
