"""Handles that are one resource although the alias analysis, which sees one function, gives them two ids.

That happens in three ways: a caller passes one resource twice, a loop's regions get a handle as an argument,
or a function opens by name a resource that its caller has too. Callers outside the module are trusted to
pass distinct resources, as `tf.function` does. As a quirk, all callers are.
"""

from collections.abc import Iterable, Sequence

from tfopt import quirks
from tfopt.analysis.resource_aliases import UNKNOWN, AliasAnalysis, Aliases, region_arguments, resources_among
from tfopt.ir import Operation, Value
from tfopt.ir.functions import functions_in, is_declaration
from tfopt.opdefs import is_terminator
from tfopt.opdefs.interfaces import functions_of, is_loop, ops_of_kind, passed_operands
from tfopt.opdefs.type_rules import is_resource


class _Groups:
    """The ids of one function, in groups that may be one resource. The least id of each stands for it."""

    def __init__(self, aliases: Aliases) -> None:
        self.aliases = aliases
        self._lesser: dict[int, int] = {}

    def leader(self, id: int) -> int:
        trail = []
        while id in self._lesser:
            trail.append(id)
            id = self._lesser[id]
        self._lesser.update(dict.fromkeys(trail, id))
        return id

    def leaders(self, handle: Value) -> list[int]:
        return [self.leader(id) for id in self.aliases.ids(handle)]

    def join(self, ids: Iterable[int]) -> bool:
        """Make one group of these, and say whether there were several."""
        least, *others = sorted({self.leader(id) for id in ids})
        self._lesser.update(dict.fromkeys(others, least))
        return bool(others)


class SharedHandles:
    """A snapshot, for the functions that are directly in a module."""

    def __init__(self, module: Operation, analysis: AliasAnalysis) -> None:
        self._groups = {function: _Groups(analysis.of(function)) for function in functions_in(module)}
        self._runs: dict[Operation, list[tuple[Operation, Operation]]] = {each: [] for each in self._groups}
        self._runners: dict[Operation, list[tuple[Operation, Operation]]] = {}
        self.reaching: set[Operation] = set()
        """The calls, branches and loops whose functions may use resources that they are not passed."""
        self.with_shared_arguments: set[Operation] = set()
        """The functions in which an argument may be the same resource as another handle."""
        if quirks.enabled():
            return
        for function in self._groups:
            for op in ops_of_kind(function, "call", "branch", "loop"):
                if is_loop(op) and op.regions:
                    self._enter_loop(self._groups[function], op)
                for callee in functions_of(op, analysis.symbols):
                    if callee is not None and callee in self._groups and not is_declaration(callee):
                        self._runs[function].append((op, callee))
                        self._runners.setdefault(callee, []).append((op, function))
        self._spread_up([function for function in self._runners if self._opens_resources(function)])
        self._spread_down()

    def ids(self, function: Operation, handle: Value) -> Sequence[int]:
        """The handle's own ids, and one more for each that it has in common with the rest of its group."""
        groups = self._groups[function]
        leaders = groups.leaders(handle)
        if groups.aliases.is_unknown(handle) or (UNKNOWN in leaders and not quirks.enabled()):
            return [UNKNOWN]
        return [*groups.aliases.ids(handle), *leaders]

    @staticmethod
    def _enter_loop(groups: _Groups, loop: Operation) -> None:
        """An argument is first the operand, and then whatever the result may be."""
        for argument in region_arguments(loop):
            place = slice(argument.index, argument.index + 1)
            same = [argument, *passed_operands(loop)[place], *loop.results[place]]
            groups.join(id for handle in same for id in groups.aliases.ids(handle))

    def _opens_resources(self, function: Operation) -> bool:
        """Whether it uses a handle that no caller passes. That one may be any of its arguments."""
        groups = self._groups[function]
        aliases = groups.aliases
        ops = function.regions[0].walk()
        arguments = resources_among(function.body.arguments)
        given = [*arguments, *(argument for op in ops if op.regions for argument in region_arguments(op))]
        used = [handle for op in ops if not is_terminator(op) for handle in resources_among(op.operands)]
        opened = {id for handle in used for id in aliases.ids(handle)}
        opened -= {id for handle in given for id in aliases.ids(handle)}
        lasting = [id for id in opened if not aliases.is_per_execution(id)]
        if lasting and arguments:
            groups.join([UNKNOWN, *lasting])
            self.with_shared_arguments.add(function)
        return bool(lasting)

    def _spread_up(self, pending: list[Operation]) -> None:
        while pending:
            for op, caller in self._runners.pop(pending.pop(), ()):
                self.reaching.add(op)
                pending.append(caller)

    def _spread_down(self) -> None:
        pending = list(self._groups)
        while pending:
            function = pending.pop()
            for op, callee in self._runs[function]:
                if self._pass_on(self._groups[function], op, callee):
                    self.with_shared_arguments.add(callee)
                    pending.append(callee)

    def _pass_on(self, outer: _Groups, op: Operation, callee: Operation) -> bool:
        """Join the arguments whose operands are in one group, and say whether that was news."""
        inner = self._groups[callee]
        by_leader = {UNKNOWN: [UNKNOWN]}
        for values in (passed_operands(op), op.results if is_loop(op) else ()):
            for value, argument in zip(values, callee.body.arguments, strict=False):
                for leader in outer.leaders(value) if is_resource(argument.type) else ():
                    by_leader.setdefault(leader, []).extend(inner.aliases.ids(argument))
        changes = [inner.join(ids) for ids in by_leader.values()]
        return any(changes)
