"""A frame as a `tf.While`.

Its nodes fall in three parts. The *header* does not depend on the loop's predicate, and runs once more than
the *body*. The *tail* runs once, at the end. The header is the condition, and the tail follows the loop.

The body and the tail may use values of the header. They get copies of the nodes that compute those. If
these have effects, the loop is *rotated* instead: the header runs before the loop and at the end of the body,
and its values are carried.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tfopt.dialects.tf_executor import ISLAND, SOURCE, data_operands, sink_of
from tfopt.dialects.tf_executor.islands import control_of
from tfopt.ir import UNIT, Attribute, IntegerAttr, Operation, Type, Value
from tfopt.ir.traversal import post_order
from tfopt.opdefs.type_rules import drop_ref
from tfopt.passes.variables.functionalize.frames import ENTER, refusal
from tfopt.passes.variables.functionalize.guards import GuardedFrame, GuardedNode
from tfopt.passes.variables.functionalize.scopes import BoundValue, GraphScope, location_beside

if TYPE_CHECKING:
    from tfopt.passes.variables.functionalize.emitting import NodeEmitter

_DEFAULT_PARALLEL_ITERATIONS = 10


def emit_loop(outer: "NodeEmitter", node: GuardedNode, frame: GuardedFrame) -> list[Value]:
    """Emit the loop and its tail, and bind its Exits. Return the tokens that show that it is done."""
    return _Loop(outer, node, frame).emit()


def _feeding(merge: Operation, name: str) -> Operation:
    return next(op for value in data_operands(merge) if (op := value.defined_by(name)))


class _Loop:
    def __init__(self, outer: "NodeEmitter", node: GuardedNode, frame: GuardedFrame) -> None:
        assert frame.loop_predicate is not None
        self._outer = outer
        self._node = node
        self._frame = frame
        self._predicate = frame.loop_predicate
        self._where = location_beside(node.op, "While")
        self._header, self._body, self._tail = (
            [each for each in frame.nodes if each.guard.get(self._predicate) == branch]
            for branch in (None, 1, 0)
        )
        for each in self._header:
            if any(self._predicate in wait.guard for wait in each.waits):
                raise refusal(each.op, "it runs before the loop's condition is known, but waits for the body")
        self._constants = [enter for enter in frame.frame.enters if enter.flag("is_constant")]
        self._variables: list[Value] = [op.results[0] for op in (*frame.merges, *self._constants)]
        """The old values that the loop carries."""
        self._held: dict[Value, Type | None] = {}
        self._nexts = [sink_of(_feeding(merge, SOURCE)).operands[1] for merge in frame.merges]

    def emit(self) -> list[Value]:
        outer, scope = self._outer, self._outer.scope
        controls = outer.controls(self._node.waits)
        enters = [*(_feeding(merge, ENTER) for merge in self._frame.merges), *self._constants]
        starts = scope.read_together([outer.value(enter.operands[0]) for enter in enters], controls)
        types = [drop_ref(merge.results[0].type) for merge in self._frame.merges]
        types += [start.type for start in starts[len(types) :]]

        for_body = self._header_values([*self._nexts, *self._uses(self._body)])
        for_tail = self._header_values(self._uses(self._tail))
        shared = list(dict.fromkeys([self._predicate.origin, *for_body, *for_tail]))
        is_rotated = any(map(self._has_effects, self._computing([*for_body, *for_tail])))
        if is_rotated:
            first_effect = len(scope.effects)
            carried = self._run_header(scope, starts, controls, shared)
            controls = [*controls, *scope.effects[first_effect:]]
            self._variables += shared
            self._held = {old: each.held for old, each in zip(shared, carried, strict=True)}
            starts += [each.value for each in carried]
            types += [each.value.type for each in carried]

        condition, body = self._new_function(types), self._new_function(types)
        if not is_rotated:
            condition.emit(self._header, {})
            body.emit(self._computing(for_body), {})
        body.emit(self._body, {self._predicate: 1})
        nexts = [*map(body.value, self._nexts), *(body.value(enter.results[0]) for enter in self._constants)]
        if is_rotated:
            nexts += [
                each.value for each in self._run_header(body.scope, nexts, [*body.scope.effects], shared)
            ]

        loop = self._while(condition, body, starts, nexts, controls)
        tail = self._emitter(scope, loop.results[:-1], [control_of(loop)])
        first_effect = len(scope.effects)
        if not is_rotated:
            tail.emit(self._computing(for_tail), {})
        tail.emit(self._tail, {self._predicate: 0})
        outer.bound |= {old: tail.bound[old] for old in self._node.outputs}
        return [control_of(loop), *scope.effects[first_effect:]]

    def _while(
        self,
        condition: "NodeEmitter",
        body: "NodeEmitter",
        starts: Sequence[Value],
        nexts: Sequence[Value],
        controls: Sequence[Value],
    ) -> Operation:
        library, name, types = self._outer.library, self._where.name, body.scope.block.argument_types
        parallel = self._frame.frame.enters[0].integer("parallel_iterations", _DEFAULT_PARALLEL_ITERATIONS)
        attributes: dict[str, Attribute] = {
            "cond": library.add(condition.scope, [condition.value(self._predicate.origin)], f"{name}_cond"),
            "body": library.add(body.scope, nexts, f"{name}_body"),
            "parallel_iterations": IntegerAttr(max(parallel, 1)),
        }
        trips = zip(starts, types, nexts, strict=True)
        if not all(start.type is type is last.type and type.size is not None for start, type, last in trips):
            attributes["shape_invariant"] = UNIT
        scopes = [condition.scope, body.scope]
        return self._outer.scope.control_flow("tf.While", starts, types, attributes, controls, scopes)

    def _emitter(
        self, scope: GraphScope, values: Sequence[Value], after: Sequence[Value] = ()
    ) -> "NodeEmitter":
        """One for which the first variables have these values."""
        emitter = self._outer.within(self._frame, scope, after)
        for old, value in zip(self._variables, values, strict=False):
            emitter.bound[old] = BoundValue(value, self._held.get(old))
        return emitter

    def _new_function(self, types: Sequence[Type]) -> "NodeEmitter":
        scope = GraphScope(self._where)
        return self._emitter(scope, [scope.argument(type) for type in types])

    def _run_header(
        self, scope: GraphScope, values: Sequence[Value], after: Sequence[Value], wanted: Sequence[Value]
    ) -> list[BoundValue]:
        emitter = self._emitter(scope, values, after)
        emitter.emit(self._header, {})
        return [emitter.bound[old] for old in wanted]

    # What the other parts need of the header

    def _uses(self, nodes: Sequence[GuardedNode]) -> list[Value]:
        return [value for node in nodes for value in node.uses]

    def _header_values(self, values: Sequence[Value]) -> list[Value]:
        producers = self._frame.producers
        sources = dict.fromkeys(map(self._frame.source, values))
        return [
            each for each in sources if each in producers and self._predicate not in producers[each].guard
        ]

    def _computing(self, values: Sequence[Value]) -> list[GuardedNode]:
        """The nodes that these values of the header are computed by."""
        producers = self._frame.producers

        def givers(used: Sequence[Value]) -> list[GuardedNode]:
            return [producers[value] for value in used if value in producers]

        return post_order(givers(values), lambda node: givers(node.uses))

    def _has_effects(self, node: GuardedNode) -> bool:
        if node.loop is not None:
            return any(map(self._has_effects, node.loop.nodes))
        return node.op.name == ISLAND and self._outer.library.has_effects(node.op)
