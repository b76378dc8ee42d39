"""Clean-up of whole regions: unreachable blocks, dead code, equal blocks and needless block arguments."""

from collections.abc import Iterator

from tfopt.ir import Argument, Block, Operation, Region, Value
from tfopt.rewrite.block_edges import (
    edges_of,
    erase_block_arguments,
    has_known_edges,
    incoming,
    reverse_post_order,
    tested_operands,
)
from tfopt.rewrite.block_merging import merge_equal_blocks
from tfopt.rewrite.dead_ops import is_removable
from tfopt.rewrite.rewriter import Rewriter

_Sources = dict[Block, list[tuple[Operation, int]]]


def simplify_blocks(region: Region, rewriter: Rewriter, merge: bool) -> bool:
    """Do all the clean-up, at every depth, and return whether anything changed."""
    changed = erase_unreachable_blocks(region, rewriter)
    changed |= erase_dead_code(region)
    if merge:
        for each in _branching_regions(region):
            changed |= merge_equal_blocks(each)
        changed |= _forward_uniform_arguments(region)
    return changed


def erase_unreachable_blocks(region: Region, rewriter: Rewriter) -> bool:
    changed = False
    for each in _branching_regions(region):
        reached = set(reverse_post_order(each))
        for block in each.blocks:
            if block not in reached:
                rewriter.clear(block)
                changed = True
        each.set_blocks([block for block in each.blocks if block in reached])
    return changed


def erase_dead_code(region: Region) -> bool:
    """Erase removable ops and block arguments that feed only each other. Return whether there were any."""
    ops = region.walk()
    sources = _known_sources(region) if any(op.successors for op in ops) else {}
    removable = dict.fromkeys(filter(is_removable, ops))
    live = _live_values([op for op in ops if op not in removable], sources)
    dead = [op for op in removable if live.isdisjoint(op.results)]
    for op in reversed(dead):
        op.erase()
    changed = bool(dead)
    for block, branches in sources.items():
        if unused := [argument.index for argument in block.arguments if argument not in live]:
            erase_block_arguments(block, unused, branches)
            changed = True
    return changed


def _live_values(roots: list[Operation], sources: _Sources) -> set[Value]:
    pending = [
        value for op in roots for value in (_needed_operands(op, sources) if op.successors else op.operands)
    ]
    live: set[Value] = set()
    expanded: set[Operation] = set()
    while pending:
        value = pending.pop()
        if value in live:
            continue
        live.add(value)
        if isinstance(value, Argument):
            pending += _passed_values(value, sources)
        elif value.op is not None and value.op not in expanded:
            expanded.add(value.op)
            pending += value.op.operands
    return live


def _needed_operands(op: Operation, sources: _Sources) -> Iterator[Value]:
    """The operands, but for those that matter only if the block argument that they feed does."""
    if has_known_edges(op):
        yield from tested_operands(op)
        yield from (value for edge in edges_of(op) if edge.target not in sources for value in edge.values)
    else:
        yield from op.operands


def _passed_values(argument: Argument, sources: _Sources) -> list[Value]:
    return [edges_of(branch)[edge].values[argument.index] for branch, edge in sources.get(argument.block, ())]


def _forward_uniform_arguments(region: Region) -> bool:
    """Replace each block argument for which all branches pass one value."""
    changed = False
    sources = _known_sources(region)
    for block, branches in sources.items():
        uniform = []
        for argument in block.arguments:
            passed = set(_passed_values(argument, sources))
            if len(passed) == 1 and argument not in passed:
                argument.replace_uses(passed.pop())
                uniform.append(argument.index)
        if uniform:
            erase_block_arguments(block, uniform, branches)
            changed = True
    return changed


def _known_sources(region: Region) -> _Sources:
    """The edges into each block, at any depth, that is entered only by branches that we understand."""
    return {
        block: branches
        for each in _branching_regions(region)
        for block, branches in incoming(each).items()
        if branches and all(has_known_edges(branch) for branch, _ in branches)
    }


def _branching_regions(region: Region) -> list[Region]:
    regions = [region, *[inner for op in region.walk() for inner in op.regions]]
    return [each for each in regions if len(each.blocks) > 1]
