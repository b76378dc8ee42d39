"""Which operands each branch passes to each of its successors."""

from collections.abc import Sequence

from tfopt.dialects.cf import CF
from tfopt.ir import I32, TRUE, Attribute, DenseArrayAttr, DenseAttr, IntegerAttr, Operation
from tfopt.opdefs.rows import OPERAND_SEGMENTS
from tfopt.rewrite.block_edges import EDGE_SIZES, NOTE_EDGE_SIZES, Edge, edges_of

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


def case_values(switch: Operation) -> list[int]:
    values = switch.attr("case_values", DenseAttr)
    return values.values() if values else []


def taken_edge(branch: Operation, tested: Attribute | None) -> Edge | None:
    """The edge that a `cond_br` or a `switch` takes when it tests this value, if that is known."""
    if not isinstance(tested, IntegerAttr):
        return None
    first, *others = edges_of(branch)
    if branch.name == "cf.cond_br":
        return first if tested is TRUE else others[0]
    cases = zip(case_values(branch), others, strict=False)
    return next((edge for value, edge in cases if value == tested.value), first)
