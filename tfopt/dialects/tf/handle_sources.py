"""Which handle op, iterator or global tensor each resource of a module comes from."""

from collections.abc import Iterator

from tfopt.dialects.tf.handle_flow import (
    Handover,
    bodies_of,
    exposed_functions,
    handovers_of,
    is_resource_value,
    spread,
)
from tfopt.dialects.tf.variable_names import HANDLE
from tfopt.dialects.tf_saved_model import BOUND_INPUT, GLOBAL_TENSOR
from tfopt.ir import Block, IntegerAttr, Operation, Region, Value, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.ir.traversal import post_order
from tfopt.opdefs import constant_of
from tfopt.opdefs.interfaces import is_call, is_loop, kind_of
from tfopt.rewrite.block_edges import has_known_edges

_SOURCES = (HANDLE, "tf.Iterator")


class HandleSources:
    """Follows handles through all code that can run. Two handle ops are two sources, whatever they name.

    A value has a source only if TensorFlow's narrower analysis finds one too. With `round_loops`, that goes
    round a `tf.WhileRegion` whose condition yields its arguments, as it did up to TensorFlow 2.21.
    """

    def __init__(self, module: Operation, round_loops: bool = False) -> None:
        self._round_loops = round_loops
        self._symbols = SymbolTable(module)
        entries = [function.body for function in exposed_functions(module, self._symbols)]
        self._live_blocks = dict.fromkeys(post_order(entries, self._next_blocks))
        live = [op for block in self._live_blocks for op in block]
        handovers = [each for op in live for each in handovers_of(op, self._symbols)]
        handed = {each.target for each in handovers}
        seeds = {
            value: op if op.name in _SOURCES else None
            for op in live
            for value in self._defined_by(op)
            if is_resource_value(value) and value not in handed
        }
        for block in entries:
            seeds |= {
                each: self._bound_to(block, each) for each in block.arguments if is_resource_value(each)
            }
        sources = spread(seeds, handovers)
        seen = spread(seeds, (each for op in live for each in self._seen_by_tensorflow(op)))
        self._sources = {value: sources[value] for value in seen}

    def only(self, value: Value) -> Operation | None:
        """The source of a resource, unless it may have another, or an unknown one, or is in dead code."""
        sources = self._sources.get(value, [])
        return sources[0] if len(sources) == 1 else None

    def is_live(self, op: Operation) -> bool:
        return op.block in self._live_blocks

    def _seen_by_tensorflow(self, op: Operation) -> list[Handover]:
        """It follows casts, calls, `tf.IfRegion` and blocks, and goes into loops and through islands."""
        handovers = handovers_of(op, self._symbols)
        if op.name == "tf.BatchFunction":
            return []
        if is_loop(op):
            if self._round_loops and op.regions and len(op.regions[0].entry.terminator.operands) > 1:
                return handovers
            return [each for each in handovers if not each.target.op]
        if op.dialect == "tf_executor" and op.regions:
            return [each for each in handovers if not op.regions[0].defines(each.source)]
        return handovers if op.name in ("tf.Cast", "tf.IfRegion") or is_call(op) or op.successors else []

    def _bound_to(self, entry: Block, argument: Value) -> Operation | None:
        assert entry.parent is not None
        symbol = self._symbols.lookup(functions.argument_attr(entry.parent, argument.index, BOUND_INPUT))
        return symbol if symbol is not None and symbol.name == GLOBAL_TENSOR else None

    def _next_blocks(self, block: Block) -> Iterator[Block]:
        for op in block:
            regions: tuple[Region, ...] = (*op.regions, *bodies_of(op, self._symbols))
            yield from (region.entry for region in regions if region.blocks)
        last = block.last
        verdict = constant_of(last.operands[0]) if last and last.name == "cf.cond_br" else None
        if isinstance(verdict, IntegerAttr):
            yield block.successors[0 if verdict.value else 1]
        else:
            yield from block.successors

    def _defined_by(self, op: Operation) -> Iterator[Value]:
        """The results, and the block arguments that the op fills in a way that we cannot follow."""
        yield from op.results
        if not kind_of(op.name) or not bodies_of(op, self._symbols):
            yield from (each for region in op.regions if region.blocks for each in region.entry.arguments)
        if not has_known_edges(op):
            yield from (each for block in op.successors for each in block.arguments)
