"""Which operands each branch passes to each of its successors."""

from collections.abc import Sequence

from tfopt.dialects.cf import CF
from tfopt.ir import I32, DenseArrayAttr, Operation
from tfopt.opdefs.rows import OPERAND_SEGMENTS
from tfopt.rewrite.block_edges import EDGE_SIZES, NOTE_EDGE_SIZES

_CASE_SEGMENTS = "case_operand_segments"


@CF.on(EDGE_SIZES, "br")
def jump_sizes(op: Operation) -> Sequence[int]:
    return [len(op.operands)]


@CF.on(EDGE_SIZES, "cond_br")
def conditional_sizes(op: Operation) -> Sequence[int]:
    return (op.integers(OPERAND_SEGMENTS) or [])[1:]


@CF.on(NOTE_EDGE_SIZES, "cond_br")
def note_conditional_sizes(op: Operation, sizes: Sequence[int]) -> None:
    op.set_attr(OPERAND_SEGMENTS, DenseArrayAttr([1, *sizes], I32))


@CF.on(EDGE_SIZES, "switch")
def switch_sizes(op: Operation) -> Sequence[int]:
    return [*conditional_sizes(op)[:1], *(op.integers(_CASE_SEGMENTS) or ())]


@CF.on(NOTE_EDGE_SIZES, "switch")
def note_switch_sizes(op: Operation, sizes: Sequence[int]) -> None:
    default, *cases = sizes
    note_conditional_sizes(op, [default, sum(cases)])
    op.set_attr(_CASE_SEGMENTS, DenseArrayAttr(cases, I32))
