"""Inline calls, callees first, and erase the private functions that are left without uses.

    func.func private @f(%a) { "tf.Neg"(%a) ... }
    %0 = call @f(%x)                                   =>      %0 = "tf.Neg"(%x)

Each group of mutually recursive functions is simplified by a pipeline and has its calls inlined, in turns,
until nothing more is inlined. A private function is moved into its last call rather than copied.
In a model, the calls of `kept_calls.py` stay.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tfopt.analysis.calls import callee_of, callees
from tfopt.analysis.components import strongly_connected
from tfopt.errors import Error
from tfopt.ir import Block, Operation
from tfopt.ir.functions import is_declaration, is_public, type_of
from tfopt.ir.symbols import MODULE, SymbolTables, nearest_module, references_in, symbol_uses
from tfopt.opdefs.interfaces import is_call
from tfopt.passes.definition import FUNCTION, PassManager
from tfopt.passes.simplify.kept_calls import KeptCalls
from tfopt.rewrite.inlining import BlockSplits, can_inline, inline_call

MAX_COPIED_OPS = 1_000_000
_MOST_MOVES = 16
"""Each link of a chain of calls moves and simplifies all the ops below it. Past this many, it starts anew.

The order of constants shows the order of inlining, so in a longer chain it may not be MLIR's.
"""


def run(
    module: Operation,
    *,
    manager: PassManager,
    default_pipeline: str = "canonicalize",
    op_pipelines: Sequence[str] = (),
    max_iterations: int = 4,
    inlining_threshold: int = -1,
) -> bool:
    simplify = _function_pipeline(manager, default_pipeline, op_pipelines)
    inliner = _Inliner(module, inlining_threshold)

    def inline_into(group: Sequence[Operation]) -> None:
        for _ in range(max(max_iterations, 1)):
            for function in inliner.remaining(group):
                simplify(function)
                inliner.recount(function)
            if not inliner.inline_calls_in(group):
                break

    for group in strongly_connected(inliner.functions, inliner.callees):
        inline_into(group)
    inliner.may_put_off = False
    for function in reversed(inliner.waiting):
        if function not in inliner.dead:
            inline_into([function])
    for function in inliner.dead:
        function.erase()
    return True


def _function_pipeline(
    manager: PassManager, default: str, by_op: Sequence[str]
) -> Callable[[Operation], None]:
    chosen = manager.prepare(f"{FUNCTION}({default})", FUNCTION)
    for text in by_op:
        if not text.endswith(")"):
            raise Error(f"option 'op-pipelines' of 'inline' takes '{FUNCTION}(passes)', not '{text}'")
        chosen = manager.prepare(text, FUNCTION) or chosen
    assert chosen is not None
    return chosen


class _Site(NamedTuple):
    """A call, and the functions whose inlining brought it to `caller`."""

    call: Operation
    caller: Operation
    history: frozenset[Operation]


class _Inliner:
    def __init__(self, module: Operation, threshold: int) -> None:
        self._module = module
        self._symbols = SymbolTables()
        self._threshold = threshold
        self._copied = 0
        self._splits = BlockSplits()
        self._moves: Counter[Operation] = Counter()
        """For each function, how often its most moved op has been moved."""
        self.waiting: dict[Operation, None] = {}
        """The functions that have a call which was put off."""
        self.may_put_off = threshold < 0
        self._sizes: dict[Operation, int] = {}
        self._recursive: set[tuple[Operation, Operation]] = set()
        self.functions = [function for function in module.walk(FUNCTION) if not is_declaration(function)]
        self.callees = {function: callees(function, self._symbols) for function in self.functions}
        self.dead: dict[Operation, None] = {}
        self._uses: Counter[Operation] = Counter()
        self._uses_in: dict[Operation, Counter[Operation]] = {}
        for table in module.walk(MODULE):
            for op in table.body:
                self.recount(op)

    def remaining(self, group: Sequence[Operation]) -> list[Operation]:
        return [function for function in group if function not in self.dead]

    def recount(self, scope: Operation) -> None:
        """Bring up to date the count of the references that an op of a module holds."""
        references = list(references_in(scope.attributes))
        if scope.name != MODULE:
            references += [reference for _, reference in symbol_uses(scope)]
        table = self._symbols.of(scope.enclosing(MODULE) or scope)
        self._uses.subtract(self._uses_in.get(scope, ()))
        self._uses_in[scope] = Counter(filter(None, map(table.function, references)))
        self._uses.update(self._uses_in[scope])

    def _has_uses(self, function: Operation, count: int) -> bool:
        """Whether the function has just that many uses, and can have no others that we do not see."""
        return not is_public(function) and self._uses[function] == count

    def inline_calls_in(self, group: Sequence[Operation]) -> bool:
        """Inline the calls of these functions, and those that this brings in. Return whether any were."""
        self.dead.update({function: None for function in group if self._has_uses(function, 0)})
        self._sizes.clear()  # functions are simplified between rounds
        sites = [
            _Site(call, function, frozenset())
            for function in self.remaining(group)
            for block in reversed(function.regions[0].blocks)
            for call in _calls_among(block.ops())
        ]
        changed = False
        kept = KeptCalls(self._module)
        for site in sites:
            callee = callee_of(site.call, self._symbols)
            if callee is None or site.caller in self.dead or not self._is_wanted(site, callee):
                continue
            move = self._has_uses(callee, 1)
            if move and self._is_put_off(site.caller, callee):
                self.waiting[site.caller] = None
                continue
            self._splits.apply(callee.regions[0])
            if can_inline(site.call, callee, move=move) and not kept.includes(site.call, site.caller, callee):
                ops = self._inline(site, callee, move)
                sites += [_Site(call, site.caller, site.history | {callee}) for call in _calls_among(ops)]
                changed = True
        self._splits.apply()
        return changed

    def _is_put_off(self, caller: Operation, callee: Operation) -> bool:
        """Whether to leave the call until the caller has been moved too, as in a very long chain of calls."""
        return self.may_put_off and self._moves[callee] >= _MOST_MOVES and self._has_uses(caller, 1)

    def _is_wanted(self, site: _Site, callee: Operation) -> bool:
        if callee in site.history:
            self._recursive.add((site.caller, callee))
        if callee is site.caller or (site.caller, callee) in self._recursive:
            return False
        if nearest_module(callee) is not nearest_module(site.call):
            return False
        if not {callee, site.caller}.isdisjoint(self.callees.get(callee, ())):
            return False
        if self._threshold <= 0:
            return self._threshold < 0
        return self._size(callee) * 100 // self._size(site.caller) <= self._threshold

    def _size(self, function: Operation) -> int:
        if function not in self._sizes:
            self._splits.apply(function.regions[0])
            self._sizes[function] = len(function.regions[0].walk())
        return self._sizes[function]

    def _inline(self, site: _Site, callee: Operation, move: bool) -> list[Operation]:
        if not move:
            self._copied += self._size(callee)
            if self._copied > MAX_COPIED_OPS:
                raise site.call.error(f"inlining would copy more ops than the limit of {MAX_COPIED_OPS:,}")
        gained = Counter(self._uses_in[callee])
        gained.subtract(
            filter(None, [self._symbols.function(callee, r) for r in references_in(site.call.attributes)])
        )
        self._uses_in[site.caller].update(gained)
        self._uses.update(gained)
        if move:
            self._uses.subtract(self._uses_in.pop(callee))
            self.dead[callee] = None
            self._moves[site.caller] = max(self._moves[site.caller], self._moves[callee] + 1)
        self._count_growth(site, callee)
        return inline_call(site.call, callee, move=move, splits=self._splits)

    def _count_growth(self, site: _Site, callee: Operation) -> None:
        """The callee's ops replace the call, less the return. Casts and branches call for a new count."""
        if site.caller not in self._sizes:
            return
        type = type_of(callee)
        needs_casts = (site.call.operand_types, site.call.result_types) != (type.inputs, type.results)
        if needs_casts or len(callee.regions[0].blocks) > 1:
            del self._sizes[site.caller]
        else:
            self._sizes[site.caller] += self._size(callee) - 2


def _calls_among(ops: Sequence[Operation]) -> list[Operation]:
    """The calls among these ops, and then those nested in them, last block first."""
    calls: list[Operation] = []
    pending: list[Sequence[Operation] | Block] = [ops]
    while pending:
        for op in pending.pop():
            if is_call(op):
                calls.append(op)
            elif op.name not in (MODULE, FUNCTION):
                pending += [block for region in op.regions for block in region.blocks]
    return calls
