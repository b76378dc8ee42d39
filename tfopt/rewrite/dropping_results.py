"""Dropping results of an op that has regions."""

from collections.abc import Collection, Iterable, Sequence

from tfopt.ir import Operation, Value
from tfopt.rewrite.rewriter import Rewriter


def without(values: Iterable[Value], indices: Collection[int]) -> list[Value]:
    return [value for index, value in enumerate(values) if index not in indices]


def drop_results(
    op: Operation, rewriter: Rewriter, replacements: dict[int, Value], operands: Sequence[Value]
) -> list[Value]:
    """Move the regions of `op` to a copy of it that lacks some results, and return what replaces each.

    `replacements` has a value for each result to drop. The caller edits the terminators.
    """
    types = [result.type for result in without(op.results, replacements)]
    copy = rewriter.before(op).op(op.name, operands, types, op.attributes, op.regions)
    kept = iter(copy.results)
    return [replacements.get(index) or next(kept) for index in range(len(op.results))]
