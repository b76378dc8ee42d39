"""Give each op an island of its own, so that TensorFlow's executor does just what the old islands did.

Each op keeps its island's guards, and waits for what the island waited for. Each result also keeps the
island's effects, those of its own ops included. There are no other edges, so nothing comes to need an input
that it did not need, and an output that nothing consumed stays so.
"""

from functools import reduce
from operator import and_

from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf.boundaries import forwards_separately
from tfopt.dialects.tf.model_marks import CARRIES_EFFECTS, FETCHED_SEPARATELY
from tfopt.dialects.tf_executor import ISLAND, is_empty, unwrapped, wrapped_op
from tfopt.dialects.tf_executor.anchors import Anchors, identity_island
from tfopt.dialects.tf_executor.cancellation import paired_ops
from tfopt.dialects.tf_executor.islands import contents, control_of, fill, outputs, wrap
from tfopt.dialects.tf_executor.prerequisites import edges_into
from tfopt.dialects.tf_executor.statefulness import must_execute
from tfopt.ir import NameLoc, Operation, Value, Where


def split_exactly(graph: Operation, effects: SideEffects) -> None:
    islands = [op for op in graph.body if op.name == ISLAND and wrapped_op(op) is None]
    if not islands:
        return
    anchors = Anchors(graph)
    # Backwards, so that the edges into an island are still those that the analysis has seen.
    for island in reversed(islands):
        if is_empty(island) and island.operands and len(island.results) <= 2:
            fill(island)
        else:
            _Split(island, anchors, effects).run()


class _Split:
    def __init__(self, island: Operation, anchors: Anchors, effects: SideEffects) -> None:
        self._island = island
        self._anchors = anchors
        self._effects = effects
        self._found = found = anchors.prerequisites
        self._edges = edges_into(island)
        used = found.of_all(self._edges)
        function = island.enclosing("func.func")
        if function is None or not function.has_attr(CARRIES_EFFECTS):
            used &= ~found.arguments  # it may be the whole function, whose results need only what they use
        self._inherited = (used | found.of_all(island.operands)) & found.binding
        self._of_every_op = self._inherited & (found.guards | found.of_all(island.operands))
        self._in_loop = found.in_loop(self._edges)
        self._has: dict[Operation, int] = {}
        """For each new island, what it has of the inherited prerequisites."""
        self._last_effects: dict[Operation, None] = {}
        """The new islands with observable effects that no other such one waits for."""
        self._cancelled = paired_ops(contents(island))
        """The ops whose control edges may not reach their users."""

    def run(self) -> None:
        island = self._island
        self._move_ops_out()
        terminator = island.body.terminator
        ends = [each for each in self._has if all(user is terminator for user in each.users())]
        self._replace_results(set(ends))
        self._replace_control(ends)
        island.erase()

    def _move_ops_out(self) -> None:
        island, state = self._island, self._found.state
        order = Ordering(self._effects, island, nested=False)
        yielded = {value.op for result, value in outputs(island) if result.has_uses()}
        moved: dict[Operation, Operation] = {}
        last_check: list[Operation] = []
        for op in contents(island):
            if op.name == "tf.NoOp":
                continue
            inner = op.walk()
            earlier = [moved[each] for each in order.predecessors(op) if each in moved]
            is_observable = any(map(state.is_observable, inner))
            if is_observable:  # a check that fails must stop it, though the two share no resource
                earlier += [each for each in last_check if each not in earlier]
            new = moved[op] = wrap(op, before=island, controls=map(control_of, earlier))
            if op in yielded or any(map(state.is_stateful, inner)):
                self._supply(new, self._inherited)
            elif op.name == "tf.Const":  # it cannot fail, so it needs no more than its frame
                self._supply(new, self._frame() | (self._of_every_op & self._found.bypassed))
            else:
                self._supply(new, self._of_every_op)
            if is_observable:
                for each in earlier:
                    self._last_effects.pop(each, None)
                self._last_effects[new] = None
            if must_execute(op.name) or (is_observable and state.is_undeclared(op)):
                last_check = [new]

    def _frame(self) -> int:
        """The guards of the first edge that has any, if the island is in a loop."""
        guards = (self._found.of(edge) & self._found.guards for edge in self._edges)
        return next(filter(None, guards), 0) if self._in_loop else 0

    def _of(self, value: Value) -> int:
        return self._has[value.op] if value.op in self._has else self._found.of(value) & self._inherited

    def _supply(self, new: Operation, wanted: int) -> None:
        has = 0
        if self._inherited:
            edges = edges_into(new)
            op = unwrapped(new)
            if op in self._cancelled:
                wanted &= self._found.guards
            if forwards_separately(op):
                has, edges = reduce(and_, map(self._of, op.operands)), list(new.operands)
            for edge in edges:
                has |= self._of(edge)
            new.add_operands(self._anchors.cover(wanted & ~has, self._edges))
        self._has[new] = has | wanted

    def _replace_results(self, ends: set[Operation]) -> None:
        """A result's own op waits for the effects if that can form no cycle, and otherwise an identity."""
        used = [(result, value) for result, value in outputs(self._island) if result.has_uses()]
        producers = {value.op for _, value in used}
        is_alone = len(producers) == 1
        effects = [control_of(each) for each in self._last_effects]
        if len(effects) > 1 and len(producers) > 1:
            effects = [self._gather(effects, NameLoc("effects"))]
        waiting: set[Operation] = set()
        for result, value in used:
            producer = value.op
            controls = [control for control in effects if control.op is not producer]
            can_wait = producer in ends and (is_alone or producer not in self._last_effects)
            if producer is not None and can_wait and unwrapped(producer) not in self._cancelled:
                if controls and producer not in waiting:
                    producer.move_before(self._island)
                    present = set(producer.operands)
                    producer.add_operands([control for control in controls if control not in present])
                    waiting.add(producer)
            elif controls or self._inherited & ~self._of(value):
                identity = identity_island(value, effects, "result")
                identity.move_before(self._island)
                self._supply(identity, self._inherited)
                value = identity.results[0]
            result.replace_uses(value)

    def _replace_control(self, ends: list[Operation]) -> None:
        island, control = self._island, control_of(self._island)
        if not control.has_uses() or island.block is None:
            return
        fetch = island.block.terminator
        is_only_fetched = all(user is fetch for user in control.users())
        awaited = list({**self._last_effects, **dict.fromkeys(() if is_only_fetched else ends)})
        missing = self._inherited
        for each in awaited:
            missing &= ~self._has[each]
        controls = [*map(control_of, awaited), *self._anchors.cover(missing, self._edges)]
        function = island.enclosing("func.func")
        if function is not None and function.has_attr(FETCHED_SEPARATELY) and fetch in control.users():
            control.replace_uses(self._gather(controls, island.where))  # it takes over the output's name
        elif is_only_fetched:
            fetch.set_operands([*(each for each in fetch.operands if each is not control), *controls])
        elif len(controls) == 1:
            control.replace_uses(controls[0])
        else:
            control.replace_uses(self._gather(controls, NameLoc("done")))

    def _gather(self, controls: list[Value], where: Where) -> Value:
        return control_of(wrap(Operation("tf.NoOp", where=where), before=self._island, controls=controls))
