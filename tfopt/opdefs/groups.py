"""Dividing an op's operands and results among the groups that its row declares."""

from collections.abc import Sequence
from typing import TypeVar

from tfopt.ir import Attribute, DenseArrayAttr, Operation, Value
from tfopt.opdefs.dialect import lookup
from tfopt.opdefs.rows import OPERAND_SEGMENTS, RESULT_SEGMENTS, Group

_Item = TypeVar("_Item")


def divide(
    items: Sequence[_Item], groups: Sequence[Group], segments: Attribute | None
) -> list[Sequence[_Item]]:
    """Cut `items` by the segment sizes, if there are any; otherwise variadic groups get equal shares."""
    if isinstance(segments, DenseArrayAttr) and len(segments.values) == len(groups):
        sizes: Sequence[int] = segments.values
    else:
        variadics = sum(group.is_variadic for group in groups)
        share = max(len(items) - len(groups) + variadics, 0) // (variadics or 1)
        sizes = [share if group.is_variadic else 1 for group in groups]
    parts, start = [], 0
    for size in sizes:
        parts.append(items[start : start + size])
        start += size
    return parts


def operand_groups(op: Operation) -> list[Sequence[Value]]:
    """The operands of each declared group. An unregistered op has no groups."""
    info = lookup(op.name)
    if info is None:
        return []
    segments = op.attr(OPERAND_SEGMENTS) if OPERAND_SEGMENTS in info.attributes else None
    return divide(op.operands, info.operands, segments)


def result_groups(op: Operation) -> list[Sequence[Value]]:
    info = lookup(op.name)
    if info is None:
        return []
    segments = op.attr(RESULT_SEGMENTS) if RESULT_SEGMENTS in info.attributes else None
    results: Sequence[Value] = op.results
    return divide(results, info.results, segments)


def named_groups(op: Operation) -> dict[str, Sequence[Value]]:
    """The operands and results, by the names of their groups."""
    info = lookup(op.name)
    names = [group.name for group in (*info.operands, *info.results)] if info else []
    return dict(zip(names, operand_groups(op) + result_groups(op), strict=True))
