"""Which values are constant on every path that can be taken.

A value is unset, then perhaps a `KnownConstant`, then perhaps varying. So each changes at most twice, and the
work is linear.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tfopt.analysis.calls import defined_callee
from tfopt.analysis.references import named_outside_calls
from tfopt.dialects.cf.edges import taken_edge
from tfopt.interpreter.folding import fold
from tfopt.ir import TRUE, Attribute, Block, Operation, Region, Value, functions
from tfopt.ir.symbols import MODULE, SymbolTables
from tfopt.opdefs import find_dialect, is_constant, operand_groups
from tfopt.opdefs.interfaces import is_call, passed_operands
from tfopt.rewrite.block_edges import edges_of, has_known_edges, tested_operands


class KnownConstant(NamedTuple):
    """A value, and the name of the op that can stand for it. Both are None in `_VARYING`."""

    value: Attribute | None
    op_name: str | None


_VARYING = KnownConstant(None, None)


class Propagated(NamedTuple):
    constants: dict[Value, KnownConstant]
    tried: set[Operation]
    """The ops that were offered for folding."""


def propagate_constants(root: Operation, symbols: SymbolTables) -> Propagated:
    propagation = _Propagation(root, symbols)
    constants = {value: state for value, state in propagation.solve().items() if state is not _VARYING}
    return Propagated(constants, propagation.tried)


class _Propagation:
    def __init__(self, root: Operation, symbols: SymbolTables) -> None:
        self._root = root
        self._symbols = symbols
        self._named = named_outside_calls(root, symbols)
        self._states: dict[Value, KnownConstant] = {}
        self._flows: dict[Value, dict[Value, None]] = {}
        """The values that join each value's state, whenever that changes."""
        self._returned: dict[Operation, list[Value]] = {}
        self._live: set[Block] = set()
        self._changed: deque[Value] = deque()
        self._waiting: deque[Operation] = deque()
        self._is_waiting: set[Operation] = set()
        self.tried: set[Operation] = set()

    def solve(self) -> dict[Value, KnownConstant]:
        for region in self._root.regions:
            self._enter(region)
        while self._changed or self._waiting:
            if self._changed:
                self._spread(self._changed.popleft())
            else:
                op = self._waiting.popleft()
                self._is_waiting.remove(op)
                self._visit(op)
        return self._states

    # States

    def _join(self, value: Value, state: KnownConstant) -> None:
        old = self._states.get(value)
        if old is None or (old is not _VARYING and old.value is not state.value):
            self._states[value] = state if old is None else _VARYING
            self._changed.append(value)

    def _vary(self, values: Iterable[Value]) -> None:
        for value in values:
            self._join(value, _VARYING)

    def _flow(self, sources: Sequence[Value], targets: Sequence[Value]) -> None:
        """From now on, each target joins the source at its position. One without a source is varying."""
        for source, target in zip(sources, targets, strict=False):
            self._flows.setdefault(source, {})[target] = None
            if source in self._states:
                self._join(target, self._states[source])
        self._vary(targets[len(sources) :])

    def _spread(self, value: Value) -> None:
        for target in self._flows.get(value, ()):
            self._join(target, self._states[value])
        for user in value.users():
            if user.block in self._live:
                self._revisit(user)

    def _revisit(self, op: Operation) -> None:
        if op not in self._is_waiting:
            self._is_waiting.add(op)
            self._waiting.append(op)

    def _reach(self, block: Block, passed: Sequence[Value] = ()) -> None:
        self._flow(passed, block.arguments)
        if block not in self._live:
            self._live.add(block)
            for op in block:
                self._revisit(op)

    def _enter(self, region: Region, passed: Sequence[Value] = ()) -> None:
        if region.blocks:
            self._reach(region.entry, passed)

    def _outcomes(self, condition: Value) -> tuple[bool, ...]:
        state = self._states.get(condition)
        if state is None:
            return ()
        return (True, False) if state is _VARYING else (state.value is TRUE,)

    # Ops

    def _visit(self, op: Operation) -> None:
        parent = op.parent
        assert parent is not None
        if op.name == "func.func":
            if functions.is_public(op) or op in self._named:
                self._enter(op.regions[0])
        elif op.name == "func.return":
            self._flow(op.operands, self._results_of(parent))
        elif op.successors:
            self._visit_branch(op)
        elif is_call(op):
            self._visit_call(op)
        elif op.regions:
            self._visit_regions(op)
        elif op.name in ("tf.Yield", "scf.yield", "scf.condition"):
            self._visit_yield(op, parent)
        elif op.results:
            self._visit_computation(op)

    def _results_of(self, function: Operation) -> list[Value]:
        """Stand-ins that gather what all of a function's returns give, for all of its callers."""
        if function not in self._returned:
            self._returned[function] = list(map(Value, functions.type_of(function).results))
        return self._returned[function]

    def _visit_call(self, call: Operation) -> None:
        callee = defined_callee(call, self._symbols) if self._root.name == MODULE else None
        if callee is None:
            self._vary(call.results)
        else:
            self._enter(callee.regions[0], passed_operands(call))
            self._flow(self._results_of(callee), call.results)

    def _visit_branch(self, branch: Operation) -> None:
        self._vary(branch.results)
        if not has_known_edges(branch):
            for target in branch.successors:
                self._reach(target)
            return
        edges = edges_of(branch)
        for tested in tested_operands(branch):
            if (state := self._states.get(tested)) is None:
                return
            if (edge := taken_edge(branch, state.value)) is not None:
                edges = [edge]
        for edge in edges:
            self._reach(edge.target, edge.values)

    def _visit_regions(self, op: Operation) -> None:
        if op.name == "scf.if":
            for outcome in self._outcomes(op.operands[0]):
                self._enter(op.regions[not outcome])
        elif op.name == "scf.while":
            self._enter(op.regions[0], op.operands)
        elif op.name == "tf.GeneratorDatasetRegion":
            self._visit_generator(op)
        else:
            for region in op.regions:
                self._enter(region)
            if op.name != "tf.IfRegion":
                self._vary(op.results)

    def _visit_generator(self, op: Operation) -> None:
        """`next` and `finalize` take the state from `init`. TensorFlow's analysis adds what `next` yields."""
        init, step, finalize = op.regions
        self._vary(op.results)
        self._enter(init, operand_groups(op)[0])
        for source in (init, step):
            for target in (step, finalize):
                self._enter(target, source.entry.terminator.operands)

    def _visit_yield(self, op: Operation, parent: Operation) -> None:
        if op.name == "scf.condition":
            condition, *passed = op.operands
            for goes_on in self._outcomes(condition):
                if goes_on:
                    self._enter(parent.regions[1], passed)
                else:
                    self._flow(passed, parent.results)
        elif parent.name == "scf.while":
            self._enter(parent.regions[0], op.operands)
        elif parent.name in ("tf.IfRegion", "scf.if"):
            self._flow(op.operands, parent.results)

    def _visit_computation(self, op: Operation) -> None:
        if any(operand not in self._states for operand in op.operands):
            return
        if is_constant(op):
            self._join(op.result, KnownConstant(op.attr("value"), op.name))
            return
        self.tried.add(op)
        folded = self._try_fold(op)
        dialect = find_dialect(op.dialect)
        if not folded or dialect is None:
            self._vary(op.results)
            return
        for each, result in zip(folded, op.results, strict=True):
            if isinstance(each, Value):
                self._flow([each], [result])
            else:
                self._join(result, KnownConstant(each, dialect.constant))

    def _try_fold(self, op: Operation) -> Sequence[Value | Attribute] | None:
        """Fold with what is known so far, which may yet prove false: so undo a change in place."""
        operands, attributes = list(op.operands), op.attributes
        folded = fold(op, [self._states[operand].value for operand in operands])
        if op.operands != operands:
            op.set_operands(operands)
        if op.attributes is not attributes:
            op.attributes = attributes
        return folded
