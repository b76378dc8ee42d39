"""Sets of values that calls, branches, loops and identities hand to one another, and so have one type."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from tfopt.dialects.tf_executor import FETCH, SINK, YIELD, data_operands, source_of
from tfopt.ir import Operation, Type, Value, functions
from tfopt.ir.symbols import SymbolTables, references_in
from tfopt.opdefs.interfaces import functions_of, is_loop, kind_of, passed_offset

_COPIES = frozenset({"tf.Identity", "tf.IdentityN", "tf.RefIdentity", "tf.StopGradient", "tf.Cast"})
_ROUTERS = frozenset(f"tf_executor.{name}" for name in ("Switch", "_SwitchN", "Enter", "Exit"))

_Link = tuple[Operation, int, Sequence[Value]]
"""An op, one of its operands, and the values that the operand becomes."""


@dataclass(eq=False)
class Flow:
    values: list[Value] = field(default_factory=list)
    sources: list[Value] = field(default_factory=list)
    """Those that are computed, or come from a caller that we do not see."""
    uses: list[tuple[Operation, int]] = field(default_factory=list)
    """The operands that do more than hand a value on."""


def find_flows(
    module: Operation, is_tracked: Callable[[Type], bool], same: Iterable[Sequence[Value]] = ()
) -> dict[Value, Flow]:
    """The flow of each value that has a tracked type. Each group in `same` is put in one flow."""
    ops = module.walk()
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    values = [*(each for op in ops for each in op.results), *(a for block in blocks for a in block.arguments)]
    neighbours: dict[Value, list[Value]] = {value: [] for value in values if is_tracked(value.type)}
    handing: set[tuple[Operation, int]] = set()
    given: set[Value] = set()
    for op, index, targets in _links(ops) if neighbours else ():
        operand = op.operands[index]
        if operand in neighbours and all(target in neighbours for target in targets):
            handing.add((op, index))
            given.update(targets)
            _join(neighbours, [operand, *targets])
    for group in same:
        _join(neighbours, group)
    for function in _called_unseen(module, ops):
        given.difference_update(function.body.arguments)
        for end in functions.returns_of(function):
            handing.difference_update((end, index) for index in range(len(end.operands)))

    flows: dict[Value, Flow] = {}
    for first in neighbours:
        if first not in flows:
            flow = flows[first] = Flow([first])
            for value in flow.values:
                fresh = [each for each in dict.fromkeys(neighbours[value]) if each not in flows]
                flows.update(dict.fromkeys(fresh, flow))
                flow.values += fresh
                flow.sources += [] if value in given else [value]
                flow.uses += [use for use in value.uses() if use not in handing]
    return flows


def _join(neighbours: dict[Value, list[Value]], group: Sequence[Value]) -> None:
    for other in group[1:]:
        neighbours[group[0]].append(other)
        neighbours[other].append(group[0])


def _called_unseen(module: Operation, ops: Sequence[Operation]) -> list[Operation]:
    """The public functions, and those of ops such as datasets."""
    others = {op.attributes for op in ops if not kind_of(op.name)}
    named = {each.name for attributes in others for each in references_in(attributes)}
    found = functions.functions_in(module)
    return [each for each in found if functions.is_public(each) or functions.name_of(each) in named]


def _links(ops: Sequence[Operation]) -> Iterator[_Link]:
    symbols = SymbolTables()
    for op in ops:
        parent = op.parent
        if op.name in _COPIES:
            yield from _pairs(op, 0, op.results)
        elif op.name in _ROUTERS:
            yield op, 0, op.results[:-1]
        elif op.name == "tf_executor.Merge":
            yield from ((op, index, op.results[:1]) for index in range(len(data_operands(op))))
        elif op.name == SINK:
            yield op, 1, source_of(op).results[:1]
        elif op.name in (YIELD, FETCH) and parent is not None:
            yield from _pairs(op, 0, parent.results)
        elif kind_of(op.name):
            yield from _links_of_bodies(op, symbols)


def _links_of_bodies(op: Operation, symbols: SymbolTables) -> Iterator[_Link]:
    callees = functions_of(op, symbols)
    regions = op.regions or [callee.regions[0] for callee in callees if callee]
    if len(regions) < len(callees) or any(len(region.blocks) != 1 for region in regions):
        return
    for region in regions:
        yield from _pairs(op, passed_offset(op), region.entry.arguments)
    for region in regions[1:] if is_loop(op) else regions:
        yield from _pairs(region.entry.terminator, 0, op.results)
    if is_loop(op) and regions:
        yield from _pairs(op, passed_offset(op), op.results)
        yield from _pairs(regions[0].entry.terminator, 1, op.results)


def _pairs(op: Operation, offset: int, targets: Sequence[Value]) -> Iterator[_Link]:
    for index, target in zip(range(offset, len(op.operands)), targets, strict=False):
        yield op, index, [target]
