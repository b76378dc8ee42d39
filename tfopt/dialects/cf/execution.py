"""Where each branch goes."""

from collections.abc import Sequence

from tfopt.dialects.cf import CF
from tfopt.interpreter.data import Datum, constant_array
from tfopt.interpreter.planning import EXECUTION, SUCCESSOR, Action, Captured, Planner
from tfopt.ir import Operation
from tfopt.opdefs import require


def _to(op: Operation, index: int, passed: Sequence[Datum]) -> tuple[int, Sequence[Datum]]:
    """`passed` are the operands for all successors, in order."""
    start = sum(len(block.arguments) for block in op.successors[:index])
    return index, passed[start : start + len(op.successors[index].arguments)]


@CF.on(SUCCESSOR, "br")
def jump(op: Operation, operands: Sequence[Datum]) -> tuple[int, Sequence[Datum]]:
    return 0, operands


@CF.on(SUCCESSOR, "cond_br")
def jump_on_condition(op: Operation, operands: Sequence[Datum]) -> tuple[int, Sequence[Datum]]:
    return _to(op, 0 if operands[0] else 1, operands[1:])


@CF.on(SUCCESSOR, "switch")
def jump_to_case(op: Operation, operands: Sequence[Datum]) -> tuple[int, Sequence[Datum]]:
    cases = constant_array(op.attr("case_values")).tolist() if op.has_attr("case_values") else []
    flag = operands[0].item()
    return _to(op, cases.index(flag) + 1 if flag in cases else 0, operands[1:])


@CF.on(EXECUTION, "assert")
def plan_assert(op: Operation, planner: Planner) -> Action:
    def run(operands: Sequence[Datum], _: Captured) -> Sequence[Datum]:
        require(operands[0], f"failed: {op.string('msg')}")
        return ()

    return run
