"""Merge blocks that do the same thing. Where they use different outside values, those become arguments."""

from collections.abc import Hashable

from tfopt.ir import Block, Operation, Region, Value
from tfopt.rewrite.block_edges import Edge, edges_of, has_known_edges, incoming, set_edges


def merge_equal_blocks(region: Region) -> bool:
    """Merge until no two blocks after the entry are alike, and return whether any were."""
    changed = False
    while _merge_once(region):
        changed = True
    return changed


def _merge_once(region: Region) -> bool:
    sources = incoming(region)
    groups: dict[Hashable, list[Block]] = {}
    for block in region.blocks[1:]:
        if _is_self_contained(block) and all(has_known_edges(branch) for branch, _ in sources[block]):
            groups.setdefault(_outline(block), []).append(block)
    merged: set[Block] = set()
    for leader, *others in groups.values():
        # An earlier merge may have given a branch of these blocks more operands.
        if others and len({_outline(block) for block in (leader, *others)}) == 1:
            _merge(leader, others, sources)
            merged.update(others)
    region.set_blocks([block for block in region.blocks if block not in merged])
    return bool(merged)


def _is_self_contained(block: Block) -> bool:
    ops = block.ops()
    users = [user for value in _definitions(block) for user in value.users()]
    return not any(op.regions for op in ops) and all(user.block is block for user in users)


def _definitions(block: Block) -> list[Value]:
    return [*block.arguments, *[result for op in block for result in op.results]]


def _outline(block: Block) -> Hashable:
    """All there is to a block but its locations and which outside values it uses."""
    numbers = {value: number for number, value in enumerate(_definitions(block))}
    ops = [(op.signature, *[numbers.get(operand) for operand in op.operands]) for op in block]
    return block.argument_types, tuple(ops), tuple(block.successors)


def _merge(leader: Block, others: list[Block], sources: dict[Block, list[tuple[Operation, int]]]) -> None:
    blocks = [leader, *others]
    arguments: dict[tuple[Value, ...], Value] = {}
    for ops in zip(*blocks, strict=True):
        for index, values in enumerate(zip(*[op.operands for op in ops], strict=True)):
            if values[0].block is not leader and len(set(values)) > 1:
                if values not in arguments:
                    arguments[values] = leader.add_argument(values[0].type, values[0].location)
                ops[0].set_operand(index, arguments[values])
    for position, block in enumerate(blocks):
        for branch, number in sources[block]:
            if branch.block is not None:
                edges = edges_of(branch)
                edges[number] = Edge(leader, [*edges[number].values, *[each[position] for each in arguments]])
                set_edges(branch, edges)
    for block in others:
        block.clear()
