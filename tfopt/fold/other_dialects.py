"""Folds of islands, and of the casts in MLIR's own dialects."""

from tfopt.dialects.tf_executor import ISLAND, is_empty
from tfopt.fold.rules import FoldTable, Known, Outcome
from tfopt.ir import Operation

FOLDS = FoldTable()


@FOLDS.on(ISLAND)
def island_that_passes_on_a_control(op: Operation, known: Known) -> Outcome:
    """An empty island with one control operand and no data results  =>  that operand"""
    return op.operands[0] if len(op.operands) == len(op.results) == 1 and is_empty(op) else None


@FOLDS.on("tensor.cast")
def cast_to_same_type(op: Operation, known: Known) -> Outcome:
    """cast(x)  =>  x, when the type is the same"""
    return list(op.operands) if op.operands and op.operand_types == op.result_types else None


@FOLDS.on("builtin.unrealized_conversion_cast")
def conversion_round_trip(op: Operation, known: Known) -> Outcome:
    """cast(x), cast(cast(x))  =>  x, when the types are the same"""
    inner = op.operands[0].defined_by(op.name) if op.operands else None
    if op.operand_types == op.result_types or inner is None:
        return cast_to_same_type(op, known)
    is_round_trip = inner.results == tuple(op.operands) and inner.operand_types == op.result_types
    return list(inner.operands) if is_round_trip and inner.operands else None
