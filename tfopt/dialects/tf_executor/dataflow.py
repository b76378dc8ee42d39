"""One run of a graph, by the rules of TensorFlow's executor.

A node runs when all its inputs have arrived, once in each trip of the loops around it. If an input is dead,
it does not run and its outputs are dead. `Switch` makes the outputs dead that it does not choose, and `Merge`
needs only one live input. A value is held only by the nodes that still wait for it.
"""

import heapq
from collections.abc import Mapping, Sequence

import numpy as np

from tfopt.dialects.tf_executor import SINK, SOURCE, data_operands, is_control, unwrapped
from tfopt.dialects.tf_executor.prerequisites import SWITCHES
from tfopt.dialects.tf_executor.schedule import (
    ENTER,
    EXIT,
    MERGE,
    FramePath,
    Schedule,
    ScheduledNode,
    output_frame,
)
from tfopt.interpreter.data import Datum, as_type_of, dereferenced
from tfopt.interpreter.machine import AS_WRITTEN, Machine, ProgramFailure, located
from tfopt.interpreter.policy import DECLINES
from tfopt.ir import Operation, Value
from tfopt.opdefs import require

_DEAD = object()
_SIGNAL = object()
"""What a live control edge carries."""

_Trips = tuple[int, ...]
"""The number of the current trip of each loop around a node."""

_Inputs = dict[Value, Datum]


class _LoopRun:
    """One frame, from its first `Enter` to its last `Exit`."""

    def __init__(self, enters: int, exits: int) -> None:
        self.enters_left = enters
        self.exits_left = exits
        self.trips = 1
        self.constants: list[tuple[ScheduledNode, Sequence[Datum]]] = []
        self.exited: dict[ScheduledNode, bool] = {}
        """Whether each `Exit` that was reached has given a value. It is dead only if it never does."""


class Dataflow:
    def __init__(self, schedule: Schedule, machine: Machine) -> None:
        self._schedule = schedule
        self._machine = machine
        self._ranks = schedule.ranks(machine.order)
        self._waiting: dict[tuple[ScheduledNode, _Trips], _Inputs] = {}
        self._merged: set[tuple[ScheduledNode, _Trips]] = set()
        self._ready: list[tuple[object, ScheduledNode, _Trips, _Inputs]] = []
        self._loops: dict[tuple[FramePath, _Trips], _LoopRun] = {}
        self._fetched: _Inputs = dict.fromkeys(schedule.wanted, _DEAD)
        self._count = 0

    def run(self, given: Mapping[Value, Datum]) -> list[Datum]:
        """What the wanted values hold."""
        schedule = self._schedule
        self._machine.had_choice |= schedule.has_choice
        for node in schedule.nodes:
            if not node.inputs:
                self._make_ready(node, (), {})
        for value in schedule.given:
            self._send(value, given[value], ())
        while self._ready or self._end_a_loop():
            while self._ready:
                self._run_node(*heapq.heappop(self._ready)[1:])
        return list(map(self._result, schedule.wanted))

    def _result(self, value: Value) -> Datum:
        datum, op = self._fetched[value], unwrapped(value.op or self._schedule.graph)
        if datum is _DEAD and not is_control(value):
            raise ProgramFailure(
                op, "gives a value that is fetched, but it is dead: its branch was not taken"
            )
        return datum

    def _make_ready(self, node: ScheduledNode, trips: _Trips, inputs: _Inputs) -> None:
        """As written, earlier trips go first. In the other orders a trip may overtake one before it."""
        self._count += 1
        rank = self._ranks[node.position]
        key = (trips, rank) if self._machine.order == AS_WRITTEN else (rank, trips)
        heapq.heappush(self._ready, ((*key, self._count), node, trips, inputs))

    def _send(self, value: Value, datum: Datum, trips: _Trips) -> None:
        if value in self._fetched:
            self._fetched[value] = datum
        for node in self._schedule.consumers.get(value, ()):
            key = node, trips
            inputs = self._waiting.setdefault(key, {})
            inputs[value] = datum
            if node.op.name == MERGE:
                self._offer_merge(node, trips, inputs)
            elif len(inputs) == len(node.inputs):
                self._make_ready(node, trips, self._waiting.pop(key))

    def _offer_merge(self, node: ScheduledNode, trips: _Trips, inputs: _Inputs) -> None:
        """At the head of a loop, the first trip gets the `Enter` alone, and later ones the back edge."""
        is_later_trip = bool(trips and trips[-1]) and any(each.defined_by(SOURCE) for each in node.inputs)
        expected = [
            each for each in node.inputs if is_control(each) or bool(each.defined_by(SOURCE)) == is_later_trip
        ]
        key, is_complete = (node, trips), all(each in inputs for each in expected)
        has_controls = all(each in inputs for each in expected if is_control(each))
        has_value = any(datum is not _DEAD and not is_control(each) for each, datum in inputs.items())
        if key not in self._merged and (is_complete or (has_controls and has_value)):
            self._merged.add(key)
            self._make_ready(node, trips, dict(inputs))
        if is_complete:
            self._merged.remove(key)
            del self._waiting[key]

    def _emit(self, node: ScheduledNode, outputs: Sequence[Datum], trips: _Trips) -> None:
        for value, datum in zip(node.outputs, outputs, strict=True):
            if value not in self._schedule.fed:
                self._send(value, datum, trips)

    def _run_node(self, node: ScheduledNode, trips: _Trips, inputs: _Inputs) -> None:
        name = node.op.name
        try:
            outputs = _outputs(node, inputs)
        except DECLINES as decline:
            raise located(unwrapped(node.op), decline) from None
        if name == ENTER:
            self._enter(node, outputs, trips)
        elif name == EXIT:
            self._exit(node, outputs, trips)
        elif name == SINK:
            self._go_round(node, outputs, trips)
        else:
            self._emit(node, outputs, trips)

    # Loops

    def _enter(self, node: ScheduledNode, outputs: Sequence[Datum], trips: _Trips) -> None:
        frame, schedule = output_frame(node), self._schedule
        loop = self._loops.setdefault((frame, trips), _LoopRun(schedule.enters[frame], schedule.exits[frame]))
        loop.enters_left -= 1
        is_constant = node.op.flag("is_constant")
        if is_constant:
            loop.constants.append((node, outputs))
        for trip in range(loop.trips if is_constant else 1):
            self._emit(node, outputs, (*trips, trip))

    def _go_round(self, node: ScheduledNode, outputs: Sequence[Datum], trips: _Trips) -> None:
        if outputs[-1] is _DEAD:
            return
        following = (*trips[:-1], trips[-1] + 1)
        loop = self._loops.get((node.frame, trips[:-1]))
        if loop is not None and loop.trips == following[-1]:
            self._machine.count_trip(node.op)
            loop.trips += 1
            for enter, constants in loop.constants:
                self._emit(enter, constants, following)
        self._emit(node, outputs, following)

    def _exit(self, node: ScheduledNode, outputs: Sequence[Datum], trips: _Trips) -> None:
        key = node.frame, trips[:-1]
        loop = self._loops.get(key)
        if loop is None or loop.exited.get(node):
            return
        loop.exited[node] = outputs[-1] is not _DEAD
        if loop.exited[node]:
            loop.exits_left -= 1
            self._emit(node, outputs, trips[:-1])
            if not (loop.exits_left or loop.enters_left):
                del self._loops[key]

    def _end_a_loop(self) -> bool:
        """With nothing left to run, send the dead exits of an innermost loop that has all its inputs."""
        entered = [key for key, loop in self._loops.items() if not loop.enters_left]
        if not entered:
            return False
        key = max(entered, key=lambda key: len(key[0]))
        for node, has_value in self._loops.pop(key).exited.items():
            if not has_value:
                self._emit(node, [_DEAD] * len(node.outputs), key[1])
        return True


def _outputs(node: ScheduledNode, inputs: _Inputs) -> Sequence[Datum]:
    op = node.op
    if op.name == MERGE:
        return _merged(op, inputs)
    if op.name == "tf_executor.ControlTrigger":
        return [_SIGNAL]
    if any(datum is _DEAD for datum in inputs.values()):
        return [_DEAD] * len(node.outputs)
    if node.action is not None:
        return [*node.action((), inputs), _SIGNAL]
    if op.name == SINK:
        return [as_type_of(node.outputs[0], inputs[op.operands[1]]), _SIGNAL, _SIGNAL]
    datum = as_type_of(op.results[0], inputs[op.operands[0]])
    if op.name not in SWITCHES:
        return [datum, _SIGNAL]
    choice, count = dereferenced(inputs[op.operands[1]]), len(op.results) - 1
    require(choice.ndim == 0, f"requires a scalar to choose by, but got shape {list(choice.shape)}")
    chosen = int(choice) if 0 <= int(choice) < count else count - 1
    return [*(datum if port == chosen else _DEAD for port in range(count)), _SIGNAL]


def _merged(op: Operation, inputs: _Inputs) -> Sequence[Datum]:
    """A dead control edge does not make a `Merge` dead."""
    for index, operand in enumerate(data_operands(op)):
        if inputs.get(operand, _DEAD) is not _DEAD:
            return [as_type_of(op.results[0], inputs[operand]), np.array(index, np.int32), _SIGNAL]
    return [_DEAD] * len(op.results)
