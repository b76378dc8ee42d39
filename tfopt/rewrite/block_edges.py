"""The edges between blocks, and the values that they carry."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tfopt.ir import Block, Operation, Region, Value
from tfopt.opdefs import Hook
from tfopt.opdefs.dominance import immediate_dominators

EDGE_SIZES: Hook[Callable[[Operation], Sequence[int]]] = Hook("edge sizes", "edges")
"""How many values a terminator passes to each of its successors. They are its last operands, in order."""

NOTE_EDGE_SIZES: Hook[Callable[[Operation, Sequence[int]], None]] = Hook("new edge sizes", "edges")
"""Writes new `EDGE_SIZES` into a terminator that keeps them in attributes."""


class Edge(NamedTuple):
    target: Block
    values: Sequence[Value]


def has_known_edges(op: Operation) -> bool:
    """Whether the op is a branch whose dialect says what it passes. The functions below take only those."""
    return bool(op.successors) and EDGE_SIZES.find(op.name) is not None


def _edge_sizes(branch: Operation) -> Sequence[int]:
    sizes = EDGE_SIZES.find(branch.name)
    assert sizes is not None
    return sizes(branch)


def tested_operands(branch: Operation) -> Sequence[Value]:
    """The operands that a branch passes to no block."""
    return branch.operands[: len(branch.operands) - sum(_edge_sizes(branch))]


def edges_of(branch: Operation) -> list[Edge]:
    """The edges of a branch, in the order of its successors."""
    sizes = _edge_sizes(branch)
    edges = []
    start = len(branch.operands) - sum(sizes)
    for target, size in zip(branch.successors, sizes, strict=True):
        edges.append(Edge(target, branch.operands[start : start + size]))
        start += size
    return edges


def set_edges(branch: Operation, edges: Sequence[Edge]) -> None:
    """Redirect a branch. If its number of edges changes, so must whatever says which is taken."""
    branch.set_operands([*tested_operands(branch), *[value for edge in edges for value in edge.values]])
    branch.successors = tuple(edge.target for edge in edges)
    if note_sizes := NOTE_EDGE_SIZES.find(branch.name):
        note_sizes(branch, [len(edge.values) for edge in edges])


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
