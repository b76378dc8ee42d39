"""Common subexpression elimination.

A pure op is replaced by an equal one that dominates it. An op that only reads is replaced by an equal one in
its block, if nothing in between may write that kind of resource. Ops with regions are never merged.
"""

from collections.abc import Hashable

from tfopt.analysis.declared_effects import FREE, READ, WRITE, declared_effects
from tfopt.ir import UNKNOWN_LOC, Block, Operation, Region
from tfopt.opdefs import Trait, is_pure, traits_of
from tfopt.opdefs.dominance import immediate_dominators
from tfopt.rewrite.constants import may_be_isolated
from tfopt.rewrite.dead_ops import is_dead, is_mergeable

_Table = dict[Hashable, Operation]


def merge_common_ops(root: Operation) -> bool:
    """Merge the ops inside `root`, erase those that were dead already, and return whether there were any."""
    doomed: list[Operation] = []
    for region in root.regions:
        _visit_region(region, {}, doomed)
    for op in doomed:
        op.erase()
    return bool(doomed)


def _visit_region(region: Region, available: _Table, doomed: list[Operation]) -> None:
    """Visit blocks down the dominator tree. `available` is as it was afterwards."""
    if not region.blocks:
        return
    if len(region.blocks) == 1:
        outer = len(available)
        _visit_block(region.entry, available, doomed)
        _forget_since(outer, available)
        return
    children: dict[Block, list[Block]] = {block: [] for block in region.blocks}
    for block, parent in immediate_dominators(region).items():
        if block is not parent:
            children[parent].append(block)
    pending: list[Block | int] = [region.entry]
    while pending:
        item = pending.pop()
        if isinstance(item, Block):
            pending += [len(available), *children[item]]
            _visit_block(item, available, doomed)
        else:
            _forget_since(item, available)


def _forget_since(size: int, available: _Table) -> None:
    while len(available) > size:
        available.popitem()


def _visit_block(block: Block, available: _Table, doomed: list[Operation]) -> None:
    reads = _Reads()
    for op in block:
        for region in op.regions:
            _visit_region(region, {} if may_be_isolated(op.name) else available, doomed)
        if not (op.results and op.results[0]._uses) and is_dead(op):
            doomed.append(op)
            continue
        if not is_pure(op) or not is_mergeable(op):
            earlier = reads.visit(op)
        elif op.regions or Trait.IsTerminator in traits_of(op.name):
            continue
        else:
            earlier = available.setdefault(_key(op), op)
        if earlier is not op:
            for result, same in zip(op.results, earlier.results, strict=True):
                result.replace_uses(same)
            if earlier.where is UNKNOWN_LOC:
                earlier.where = op.where
            doomed.append(op)


def _key(op: Operation) -> Hashable:
    operands = sorted(op.operands, key=id) if Trait.IsCommutative in traits_of(op.name) else op.operands
    result_types = op._signature.result_types if op._signature else op.result_types
    return op.name, op._attributes, op.properties, result_types, *operands


class _Reads:
    """The reads of one block that would still give the same values."""

    def __init__(self) -> None:
        self._by_kinds: dict[frozenset[str], _Table] = {}

    def visit(self, op: Operation) -> Operation:
        """Take note of an op that is not pure, and return the op that can stand for it, if only itself."""
        effects = declared_effects(op)
        if not effects or op.regions:
            self._by_kinds.clear()
        elif all(effect.actions == READ for effect in effects):
            kinds = frozenset(effect.kind for effect in effects)
            return self._by_kinds.setdefault(kinds, {}).setdefault(_key(op), op)
        else:
            changed = {effect.kind for effect in effects if effect.actions & (WRITE | FREE)}
            if "DatasetIterator" in changed:  # an iterator runs its dataset's functions, which may write
                self._by_kinds.clear()
            self._by_kinds = {kinds: ops for kinds, ops in self._by_kinds.items() if not kinds & changed}
        return op
