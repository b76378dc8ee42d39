"""Which blocks and values are sure to come before which."""

from tfopt.ir import Block, Operation, Region, Value
from tfopt.ir.traversal import post_order
from tfopt.opdefs.dialect import lookup
from tfopt.opdefs.traits import Trait


def is_graph_region(region: Region) -> bool:
    """Whether ops in the region may use values defined later, as in a module or an unknown op's one block."""
    if len(region.blocks) != 1 or region.parent is None:
        return False
    info = lookup(region.parent.name)
    return info is None or Trait.GraphRegions in info.traits


def immediate_dominators(region: Region) -> dict[Block, Block]:
    """Map each reachable block to its immediate dominator, which comes earlier. The entry maps to itself."""
    order = post_order([region.entry], lambda block: block.successors)[::-1]
    rank = {block: index for index, block in enumerate(order)}
    predecessors: dict[Block, list[Block]] = {block: [] for block in order}
    for block in order:
        for successor in block.successors:
            predecessors[successor].append(block)
    parents = {region.entry: region.entry}

    def meet(a: Block, b: Block) -> Block:
        while a is not b:
            a, b = (parents[a], b) if rank[a] > rank[b] else (a, parents[b])
        return a

    changed = True
    while changed:
        changed = False
        for block in order[1:]:
            parent, *others = [each for each in reversed(predecessors[block]) if each in parents]
            for other in others:
                parent = parent if parent is region.entry else meet(parent, other)
            changed |= parents.get(block) is not parent
            parents[block] = parent
    return parents


def _subtree_spans(region: Region) -> dict[Block, range]:
    """Number the dominator tree in pre-order: a block dominates those whose numbers are in its span."""
    parents = immediate_dominators(region)
    entry, *others = parents
    sizes = dict.fromkeys(parents, 1)
    for block in reversed(others):
        sizes[parents[block]] += sizes[block]
    spans = {entry: range(sizes[entry])}
    free = {entry: 1}
    for block in others:
        start = free[parents[block]]
        spans[block] = range(start, start + sizes[block])
        free[parents[block]] += sizes[block]
        free[block] = start + 1
    return spans


class Dominance:
    """Answers questions of dominance, for as long as no branch changes."""

    def __init__(self) -> None:
        self._spans: dict[Region, dict[Block, range]] = {}

    def _span(self, block: Block) -> range | None:
        region = block.region
        if region is None or len(region.blocks) == 1:
            return range(1)
        if region not in self._spans:
            self._spans[region] = _subtree_spans(region)
        return self._spans[region].get(block)

    def is_reachable(self, block: Block) -> bool:
        return self._span(block) is not None

    def block_dominates(self, block: Block, other: Block) -> bool:
        """Compare two blocks of one region. Every block dominates itself, and one that is unreachable."""
        span, other_span = self._span(block), self._span(other)
        return other_span is None or (span is not None and other_span.start in span)

    def dominates(self, value: Value, user: Operation) -> bool:
        """Whether `user` may have `value` as an operand, isolation aside."""
        home = value.block
        if home is None:
            return False
        holder: Operation | None = user
        while holder is not None and holder.block is not None and holder.block.region is not home.region:
            holder = holder.parent
        if holder is None or holder.block is None:
            return False
        if holder.block is not home:
            return self.block_dominates(home, holder.block)
        if value.op is None:
            return True
        if value.op is holder and holder is not user:
            return False
        return (home.region is not None and is_graph_region(home.region)) or value.op.is_before(holder)
