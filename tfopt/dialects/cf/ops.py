"""Branches."""

from collections.abc import Iterable, Sequence

from tfopt.dialects.cf import CF
from tfopt.ir import ElementsAttr, Operation, Value
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.groups import operand_groups
from tfopt.opdefs.verifier.hooks import (
    ON_ENTRY,
)


def _check_targets(op: Operation, groups: Iterable[Sequence[Value]]) -> None:
    for index, (block, operands) in enumerate(zip(op.successors, groups, strict=True)):
        if len(operands) != len(block.arguments):
            passed = f"branch has {len(operands)} operands for successor #{index}"
            raise op.error(f"{passed}, but target block has {len(block.arguments)}")
        for operand, argument in zip(operands, block.arguments, strict=True):
            if operand.type is not argument.type:
                raise op.error(f"type mismatch for bb argument #{argument.index} of successor #{index}")


@CF.on(ON_ENTRY, "br")
def verify_branch(op: Operation, symbols: SymbolTables) -> None:
    _check_targets(op, [op.operands])


@CF.on(ON_ENTRY, "cond_br")
def verify_conditional_branch(op: Operation, symbols: SymbolTables) -> None:
    _check_targets(op, operand_groups(op)[1:])
    if weights := op.integers("branch_weights"):
        if len(weights) != 2:
            expected = "expects number of branch weights to match number of successors"
            raise op.error(f"{expected}: {len(weights)} vs 2")
        if not any(weights):
            raise op.error("branch weights cannot all be zero")


@CF.on(ON_ENTRY, "switch")
def verify_switch(op: Operation, symbols: SymbolTables) -> None:
    (flag,), to_default, to_cases = operand_groups(op)
    sizes = op.integers("case_operand_segments") or []
    cases = len(op.successors) - 1
    if any(size < 0 for size in sizes):
        raise op.op_error("'case_operand_segments' attribute cannot have negative elements")
    if sum(sizes) != len(to_cases):
        total = f"the total size ({sum(sizes)}) specified in attribute 'case_operand_segments'"
        raise op.op_error(f"caseOperands count ({len(to_cases)}) does not match with {total}")
    if len(sizes) != cases:
        raise op.op_error(
            f"'case_operand_segments' attribute must have {cases} elements, but got {len(sizes)}"
        )
    remaining = iter(to_cases)
    _check_targets(op, [to_default, *([next(remaining) for _ in range(size)] for size in sizes)])
    values = op.attr("case_values", ElementsAttr)
    if values is not None and values.type.element is not flag.type:
        raise op.op_error(
            f"'flag' type ('{flag.type}') should match case value type ('{values.type.element}')"
        )
    count = values.size if values else 0
    if count != cases:
        raise op.op_error(
            f"number of case values ({count}) should match number of case destinations ({cases})"
        )
