"""When each node of a frame runs, and what it uses and waits for once the Switches are dissolved.

A *guard* gives the branch that each of some predicates must take for a value to be live. A node's guard is
the union of those of its inputs, by data or by control. Only a Merge or a ControlTrigger sheds a predicate.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tfopt.dialects.tf_executor import ISLAND, SINK, SOURCE, control_operands, data_operands, unwrapped
from tfopt.dialects.tf_executor.prerequisites import SWITCHES
from tfopt.ir import CONTROL, Operation, Value
from tfopt.opdefs.type_rules import is_ref
from tfopt.passes.variables.functionalize.frames import (
    ENTER,
    EXIT,
    LOOP_COND,
    MERGE,
    MOST_NESTING,
    LoopFrame,
    inputs_of,
    is_loop_merge,
    refusal,
)

_TRANSFERS = ("tf._Send", "tf._Recv", "tf._HostSend", "tf._HostRecv")


class BranchPredicate(NamedTuple):
    """What Switches choose by. `origin` is its value, traced back as far as it is only handed on."""

    origin: Value
    branches: int


BranchGuard = Mapping[BranchPredicate, int]
"""Outer predicates tend to come first. These are shared: never change one."""


@dataclass(eq=False)
class GuardedNode:
    """An island, a Merge, a LoopCond or an Exit; or a whole child frame, whose `op` is its LoopCond."""

    op: Operation
    guard: BranchGuard
    inputs: Sequence[Value]
    """As the op has them. A join has one for each branch, in the order of the branches."""
    outputs: Sequence[Value]
    waits: "Sequence[GuardedNode]"
    joins: BranchPredicate | None = None
    loop: "GuardedFrame | None" = None
    number: int = 0
    uses: list[Value] = field(default_factory=list)
    """The values that it needs: the sources of its inputs, and the predicates that decide on it."""
    needed_by: int = 0
    """A bit for each output that can be fetched alone and needs this node, where that matters."""


class _Edge(NamedTuple):
    """What comes with a value or a control token. Its guard is None if it is never live."""

    guard: BranchGuard | None
    waits: Sequence[GuardedNode] = ()


_UNGUARDED = _Edge({})


class GuardedFrame:
    """The nodes of a frame, in an order in which they could run. `known` holds whenever the frame runs."""

    def __init__(
        self, frame: LoopFrame, parent: "GuardedFrame | None" = None, known: BranchGuard | None = None
    ) -> None:
        self.frame = frame
        self.nodes: list[GuardedNode] = []
        self.merges: list[Operation] = []
        self.loop_predicate: BranchPredicate | None = None
        self.producers: dict[Value, GuardedNode] = {}
        self.users: dict[Value, list[GuardedNode | None]] = {}
        """None stands for a fetch, or for the next iteration."""
        self.deciders: dict[BranchPredicate, Value] = {}
        """For each predicate, the earliest value of this frame that has it."""
        self._parent = parent
        self._known = known or {}
        self._edges: dict[Value, _Edge] = {}
        self._sources: dict[Value, Value] = {}
        self._copied_from: dict[Value, Value] = {}
        if parent is not None:
            self.loop_predicate = BranchPredicate(_only_loop_cond(frame).results[0], 2)
        for member in frame.members:
            if isinstance(member, LoopFrame):
                self._add_loop(member)
            else:
                self._add(member)

    def source(self, value: Value) -> Value:
        """The value itself, or the one that Switches hand on as it."""
        return self._sources.get(value, value)

    def guard_of(self, value: Value) -> BranchGuard | None:
        return self._edges.get(value, _UNGUARDED).guard

    def waits_of(self, edges: Iterable[Value]) -> list[GuardedNode]:
        """The nodes that a user of these edges follows, beyond those that give it data."""
        return list({node: None for edge in edges for node in self._edges.get(edge, _UNGUARDED).waits})

    def dependencies(self, node: GuardedNode) -> list[GuardedNode]:
        givers = [self.producers[value] for value in node.uses if value in self.producers]
        return list(dict.fromkeys([*givers, *node.waits]))

    def keep(self, value: Value) -> None:
        """Note a use that is no node's."""
        self.users.setdefault(self.source(value), []).append(None)

    def origin(self, value: Value) -> Value:
        """Trace a value back through identities, Switches and constant Enters."""
        value = self._earliest(value)
        enter = value.defined_by(ENTER)
        if enter is None or self._parent is None or is_ref(value.type):
            return value
        return self._parent.origin(enter.operands[0])

    def _earliest(self, value: Value) -> Value:
        value = self.source(value)
        return self._copied_from.get(value, value)

    # Each kind of member

    def _add(self, op: Operation) -> None:
        inputs = inputs_of(op)
        guard = self._union(inputs)
        if is_loop_merge(op):
            self._add_variable(op)
        elif op.name == MERGE:
            self._add_merge(op)
        elif op.name == "tf_executor.ControlTrigger":
            self._edges[op.results[0]] = _Edge({}, self.waits_of(inputs))
        elif op.name in (SINK, EXIT, LOOP_COND):
            self._add_loop_part(op, guard)
        elif guard is None:
            self._edges |= dict.fromkeys(op.results, _Edge(None))
        elif op.name in SWITCHES:
            self._add_switch(op, guard)
        elif op.name == ISLAND:
            self._add_island(op, guard, inputs)
        else:
            raise refusal(op, f"'{op.name}' has no functional form")

    def _add_island(self, op: Operation, guard: BranchGuard, inputs: Sequence[Value]) -> None:
        if (guard or self._parent) and op.walk(*_TRANSFERS):
            raise refusal(
                op, "a send or a receive in a branch or a loop tells another partition if it is dead"
            )
        data = [value for value in inputs if value.type is not CONTROL]
        self._add_node(GuardedNode(op, guard, data, op.results[:-1], self.waits_of(inputs)), [op])
        if unwrapped(op).name == "tf.Identity" and not is_ref(data[0].type):
            self._note_copy(op.results[0], data[0])

    def _note_copy(self, copy: Value, original: Value) -> None:
        """Each read of a reference may give another value."""
        earliest = self._earliest(original)
        if not is_ref(earliest.type):
            self._copied_from[copy] = earliest

    def _add_switch(self, op: Operation, guard: BranchGuard) -> None:
        data, chooser = op.operands[:2]
        *outputs, control = op.results
        predicate = BranchPredicate(self.origin(chooser), len(outputs))
        decider = self.deciders.setdefault(predicate, self._earliest(chooser))
        if len(guard) == MOST_NESTING:
            raise refusal(op, f"conditionals may nest only {MOST_NESTING} deep")
        waits = self.waits_of(op.operands)
        self._edges[control] = _Edge(guard, [*waits, *self._producers_of([data, chooser])])
        if self.source(chooser) is not decider:
            waits += self._producers_of([chooser])
        decided = 0 if len(outputs) == 1 else self._known.get(predicate, guard.get(predicate))
        for branch, output in enumerate(outputs):
            self._sources[output] = self.source(data)
            if decided is None:
                self._edges[output] = _Edge({**guard, predicate: branch}, waits)
            else:
                self._edges[output] = _Edge(guard if branch == decided else None, waits)

    def _add_merge(self, op: Operation) -> None:
        live = [(value, guard) for value in data_operands(op) if (guard := self.guard_of(value)) is not None]
        if not live:
            self._edges |= dict.fromkeys(op.results, _Edge(None))
            return
        predicate = _exclusive_predicate(op, [guard for _, guard in live]) if len(live) > 1 else None
        if predicate is not None:
            live.sort(key=lambda pair: pair[1][predicate])
        inputs = [value for value, _ in live]
        guard = {other: branch for other, branch in live[0][1].items() if other != predicate}
        waits = self.waits_of([*inputs, *control_operands(op)])
        self._add_node(GuardedNode(op, guard, inputs, op.results[:2], waits, joins=predicate), [op])
        if predicate is None:
            self._note_copy(op.results[0], inputs[0])

    def _add_variable(self, merge: Operation) -> None:
        producers = [value.op for value in data_operands(merge)]
        kinds = sorted(op.name for op in producers if op is not None and not op.flag("is_constant"))
        if len(producers) != 2 or kinds != [ENTER, SOURCE]:
            raise refusal(
                merge, "a loop's Merge must take one Enter that is not constant and one NextIteration"
            )
        if merge.results[1].has_uses():
            raise refusal(merge, "the index of a loop's Merge is used")
        self.merges.append(merge)
        self._edges |= dict.fromkeys(merge.results, _Edge({}, self.waits_of(control_operands(merge))))

    def _add_loop_part(self, op: Operation, guard: BranchGuard | None) -> None:
        assert self.loop_predicate is not None
        expected, when = {
            LOOP_COND: ({}, "in every iteration"),
            SINK: ({self.loop_predicate: 1}, "exactly when its loop goes on"),
            EXIT: ({self.loop_predicate: 0}, "exactly when its loop ends"),
        }[op.name]
        if guard is None or guard != expected:
            raise refusal(op, f"it must run {when}")
        if op.name == SINK:
            self.keep(op.operands[1])
        else:
            node = GuardedNode(op, guard, op.operands[:1], op.results[:1], self.waits_of(op.operands))
            self._add_node(node, [op])
            self.keep(op.results[0])

    def _add_loop(self, frame: LoopFrame) -> None:
        inputs = [value for enter in frame.enters for value in enter.operands]
        guard = self._union(inputs)
        if guard is None:
            self._edges |= {value: _Edge(None) for op in frame.exits for value in op.results}
            return
        loop = GuardedFrame(frame, self, {**self._known, **guard})
        data = [enter.operands[0] for enter in frame.enters]
        outputs = [op.results[0] for op in frame.exits]
        node = GuardedNode(_only_loop_cond(frame), guard, data, outputs, self.waits_of(inputs), loop=loop)
        self._add_node(node, frame.exits)

    def _add_node(self, node: GuardedNode, ops: Iterable[Operation]) -> None:
        """`ops` are those whose results the node stands for."""
        predicates = [each for each in (*node.guard, node.joins) if each and each != self.loop_predicate]
        node.uses = [*map(self.source, node.inputs), *(self.deciders[each] for each in predicates)]
        node.number = len(self.nodes)
        self.nodes.append(node)
        for value in node.uses:
            self.users.setdefault(value, []).append(node)
        self.producers |= dict.fromkeys(node.outputs, node)
        self._edges |= dict.fromkeys(node.outputs, _Edge(node.guard))
        self._edges |= {op.results[-1]: _Edge(node.guard, [node]) for op in ops}

    def _producers_of(self, values: Iterable[Value]) -> list[GuardedNode]:
        return [self.producers[source] for source in map(self.source, values) if source in self.producers]

    def _union(self, edges: Iterable[Value]) -> BranchGuard | None:
        union: dict[BranchPredicate, int] = {}
        for guard in map(self.guard_of, edges):
            if guard is None or any(
                union.setdefault(each, branch) != branch for each, branch in guard.items()
            ):
                return None
        return union


def _only_loop_cond(frame: LoopFrame) -> Operation:
    found = [op for op in frame.members if isinstance(op, Operation) and op.name == LOOP_COND]
    if len(found) != 1:
        raise refusal(frame.enters[0], f"its frame has {len(found)} LoopCond nodes, and a loop needs one")
    return found[0]


def _exclusive_predicate(merge: Operation, guards: Sequence[BranchGuard]) -> BranchPredicate:
    """The one predicate that the guards differ in. They must cover each of its branches once."""
    first, second, *_ = guards
    predicate = next((each for each, branch in first.items() if second.get(each, branch) != branch), None)
    if predicate is None:
        raise refusal(merge, "two inputs of this Merge can be live together")
    if any({**guard, predicate: 0} != {**first, predicate: 0} for guard in guards):
        raise refusal(merge, "the inputs of this Merge differ in more than one predicate")
    if sorted(guard.get(predicate, -1) for guard in guards) != list(range(predicate.branches)):
        raise refusal(merge, "this Merge does not have exactly one input for each branch")
    if predicate.origin.defined_by(LOOP_COND):
        raise refusal(merge, "this Merge joins the body of a loop with its end")
    return predicate
