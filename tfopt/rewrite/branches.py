"""The edges between blocks, and the values that they carry."""

from collections.abc import Sequence
from typing import NamedTuple

from tfopt.ir import I32, Block, DenseArrayAttr, Operation, Region, Value
from tfopt.opdefs.dominance import immediate_dominators
from tfopt.opdefs.rows import OPERAND_SEGMENTS

BRANCHES = frozenset({"cf.br", "cf.cond_br", "cf.switch"})
_CASE_SEGMENTS = "case_operand_segments"


class Edge(NamedTuple):
    target: Block
    values: Sequence[Value]


def tested_operands(branch: Operation) -> Sequence[Value]:
    """The operands of one of `BRANCHES` that it passes to no block."""
    return () if branch.name == "cf.br" else branch.operands[:1]


def edges_of(branch: Operation) -> list[Edge]:
    """The edges of one of `BRANCHES`, in the order of its successors."""
    sizes = (branch.integers(OPERAND_SEGMENTS) or [])[1:]
    if branch.name == "cf.br":
        sizes = [len(branch.operands)]
    elif branch.name == "cf.switch":
        sizes = [*sizes[:1], *(branch.integers(_CASE_SEGMENTS) or ())]
    edges = []
    start = len(tested_operands(branch))
    for target, size in zip(branch.successors, sizes, strict=True):
        edges.append(Edge(target, branch.operands[start : start + size]))
        start += size
    return edges


def set_edges(branch: Operation, edges: Sequence[Edge]) -> None:
    """Redirect one of `BRANCHES`, which keeps its number of edges."""
    branch.set_operands([*tested_operands(branch), *[value for edge in edges for value in edge.values]])
    branch.successors = tuple(edge.target for edge in edges)
    first, *rest = [len(edge.values) for edge in edges]
    if branch.name != "cf.br":
        branch.set_attr(OPERAND_SEGMENTS, DenseArrayAttr([1, first, sum(rest)], I32))
    if branch.name == "cf.switch":
        branch.set_attr(_CASE_SEGMENTS, DenseArrayAttr(rest, I32))


def incoming(region: Region) -> dict[Block, list[tuple[Operation, int]]]:
    """For each block, the terminators that lead to it, with the index of the edge."""
    found: dict[Block, list[tuple[Operation, int]]] = {block: [] for block in region.blocks}
    for block in region.blocks:
        for index, target in enumerate(block.successors):
            found[target].append((block.terminator, index))
    return found


def reverse_post_order(region: Region) -> list[Block]:
    """The blocks that the entry reaches, each after those that dominate it."""
    return list(immediate_dominators(region))


def erase_block_arguments(
    block: Block, indices: Sequence[int], sources: Sequence[tuple[Operation, int]]
) -> None:
    """Drop arguments of a block, and what its `incoming` branches pass for them."""
    doomed = set(indices)
    for branch, number in sources:
        edges = edges_of(branch)
        edges[number] = Edge(
            block, [v for index, v in enumerate(edges[number].values) if index not in doomed]
        )
        set_edges(branch, edges)
    block.erase_arguments(doomed)
