"""Building the staggered loop, and the steps that start and finish it.

A *state* is a list like the operands of the old loop.
"""

from collections.abc import Hashable, Mapping, Sequence
from itertools import chain, count, islice
from typing import Generic, NamedTuple, TypeVar

from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.ir import (
    FALSE,
    I1,
    STRING,
    TRUE,
    Block,
    Builder,
    DenseStringAttr,
    FunctionType,
    IntegerAttr,
    Operation,
    Region,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    Value,
    functions,
)
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.embedding.outlining import CALL, PartCalls
from tfopt.passes.embedding.pipelining.merging import merge_parts
from tfopt.syntax import to_text

_TOO_SHORT = "Auto-pipelining requires at least two steps."

_Item = TypeVar("_Item")
_Values = Sequence[Value]


class _InFlight(NamedTuple, Generic[_Item]):
    """What the new loop carries before step i: the oldest is of step i - 2, and the newest of step i."""

    oldest_state: Sequence[_Item]
    middle_state: Sequence[_Item]
    newest_state: Sequence[_Item]
    oldest_forward: Sequence[_Item]
    middle_forward: Sequence[_Item]
    oldest_core: Sequence[_Item]
    middle_host: Sequence[_Item]
    conditions: Sequence[_Item]


class Staggering:
    def __init__(self, loop: Operation, body: Operation, calls: PartCalls, symbols: SymbolTable) -> None:
        self._loop = loop
        self._body = body
        self._calls = calls
        self._symbols = symbols
        self._returned = body.body.terminator.operands
        self._builder = Builder.before(loop)
        self._iteration_offsets = count(-2)

    def run(self) -> None:
        self._check_returned()
        new_body, end = self._repeat(self._start())
        results = self._finish(end)
        self._merge(new_body)
        self._loop.replace_with(results)

    # The three phases

    def _start(self) -> _InFlight[Value]:
        host, forward, core, _ = self._calls
        builder, first = self._builder, self._loop.operands
        conditions = [self._condition(builder, first)]
        first_host = self._part(builder, host, first)
        self._assert(conditions[0], f"[StartStep0] {_TOO_SHORT}")
        first_forward, first_core = self._step("start_step_0", [forward, core], first)
        second = self._updated(self._updated(first, host, first_host), core, first_core)
        conditions.append(self._condition(builder, second))
        second_host = self._part(builder, host, second)
        self._assert(conditions[1], f"[StartStep1] {_TOO_SHORT}")
        (second_forward,) = self._step("start_step_1", [forward], second)
        third = self._updated(second, host, second_host)
        conditions.append(self._condition(builder, third))
        return _InFlight(
            first, second, third, first_forward, second_forward, first_core, second_host, conditions
        )

    def _repeat(self, start: _InFlight[Value]) -> tuple[Operation, _InFlight[Value]]:
        """Make the new loop, and return its body and what it ends with."""
        slots = self._slots(start)
        operands = _packed(start, slots)
        condition, body = (
            self._function("new_while_cond", operands),
            self._function("new_while_body", operands),
        )
        self._return(condition, _unpacked(condition.body.arguments, slots).conditions[-1:])
        self._return(body, _packed(self._iterate(body.body, _unpacked(body.body.arguments, slots)), slots))
        attributes = {
            "cond": SymbolRefAttr(functions.name_of(condition)),
            "body": SymbolRefAttr(functions.name_of(body)),
            "is_stateless": FALSE,
            "parallel_iterations": IntegerAttr(self._loop.integer("parallel_iterations", 10)),
            "_lower_using_switch_merge": TRUE,
            "device": StringAttr(""),
        }
        loop = self._builder.op("tf.While", operands, functions.type_of(body).results, attributes)
        return body, _unpacked(loop.results, slots)

    def _iterate(self, block: Block, old: _InFlight[Value]) -> _InFlight[Value]:
        host, forward, core, backward = self._calls
        builder = Builder(block, where=self._loop.where)
        self._part(builder, backward, old.oldest_state, {forward: old.oldest_forward, core: old.oldest_core})
        dense = self._part(
            builder, core, old.middle_state, {host: old.middle_host, forward: old.middle_forward}
        )
        state = self._updated(old.newest_state, core, dense)
        counted = self._part(builder, host, state)
        looked_up = self._part(builder, forward, state, {host: counted})
        last = self._updated(state, host, counted)
        return _advanced(old, state, last, looked_up, dense, counted, self._condition(builder, last))

    def _finish(self, end: _InFlight[Value]) -> _Values:
        _, forward, core, backward = self._calls
        self._assert(end.conditions[0], f"[FinishStepNm2] {_TOO_SHORT}")
        known = {forward: end.oldest_forward, core: end.oldest_core}
        self._step("finish_step_nm2", [backward], end.oldest_state, known)
        self._assert(end.conditions[1], _TOO_SHORT)
        dense, _ = self._step(
            "finish_step_nm1", [core, backward], end.middle_state, {forward: end.middle_forward}
        )
        return self._updated(end.newest_state, core, dense)

    # States

    def _check_returned(self) -> None:
        host, forward, core, backward = self._calls
        for value in self._returned:
            if value.op is forward:
                raise self._body.op_error("Unexpected loop carried variable dependency on sc_forward")
            if value.op is backward:
                raise self._body.op_error("Unexpected loop carried variable dependency on sc_")
            if value.op not in (host, core, None):
                raise self._body.op_error("Couldn't find mapping for return value ")
            if value.op is None and self._returned[value.index] is not value:
                raise self._body.op_error(f"passes argument {value.index}, which changes, on as another")

    def _updated(self, state: Sequence[_Item], call: Operation, results: Sequence[_Item]) -> list[_Item]:
        """The state with the positions set that the body returns from that part, or from a fixed argument."""
        updated = list(state)
        for position, value in enumerate(self._returned):
            if value.op is call:
                updated[position] = results[value.index]
            elif value.op is None and call is self._calls.host:
                updated[position] = state[value.index]
        return updated

    def _slots(self, start: _InFlight[Value]) -> _InFlight[int]:
        """Number the carried values. Two share a number if they start out the same and stay so."""
        host, forward, core, _ = self._calls
        slots = _numbered(start, list(chain(*start)))
        while True:
            old: _InFlight[Hashable] = _InFlight(*slots)
            state = self._updated(old.newest_state, core, core.results)
            last = self._updated(state, host, host.results)
            new = _advanced(old, state, last, forward.results, core.results, host.results, self._loop)
            refined = _numbered(start, list(zip(chain(*slots), chain(*new), strict=True)))
            if refined == slots:
                return slots
            slots = refined

    # New ops and functions

    def _part(
        self,
        builder: Builder,
        call: Operation,
        state: _Values,
        known: Mapping[Operation, _Values] | None = None,
    ) -> _Values:
        """Call a part again, on a state and on what other parts have given."""
        operands = []
        for operand in call.operands:
            if operand.op is None:
                operands.append(state[operand.index])
            elif known and operand.op in known:
                operands.append(known[operand.op][operand.index])
            else:
                producer = "" if call is self._calls.forward else f": {operand.op.name}"
                raise call.op_error(f"Unknown op source for operand {to_text(operand.op).strip()}{producer}")
        return builder.op(CALL, operands, call.result_types, call.attributes, where=call.where).results

    def _step(
        self,
        name: str,
        parts: Sequence[Operation],
        state: _Values,
        known: Mapping[Operation, _Values] | None = None,
    ) -> list[_Values]:
        """Call a new function that runs the parts in order, and return the results of each."""
        known = known or {}
        operands = [*state, *chain(*known.values())]
        function = self._function(name, operands)
        inner_state, *inner = _grouped(function.body.arguments, [state, *known.values()])
        results: dict[Operation, _Values] = dict(zip(known, inner, strict=True))
        for part in parts:
            results[part] = self._part(Builder(function.body), part, inner_state, results)
        self._return(function, [value for part in parts for value in results[part]])
        self._merge(function)
        returned = _call(self._builder, function, operands)
        return [*_grouped(returned, [part.results for part in parts])]

    def _merge(self, function: Operation) -> None:
        callees = [call.attributes["f"] for call in self._calls[1:]]
        merge_parts(function, callees, self._symbols, self._iteration_offsets)

    def _function(self, name: str, operands: _Values) -> Operation:
        types, where = [operand.type for operand in operands], self._loop.where
        function = functions.create(name, FunctionType(types, ()), Region([Block(types, where)]), where, True)
        self._symbols.insert(function)
        return function

    def _return(self, function: Operation, values: _Values) -> None:
        Builder(function.body, where=function.where).op("func.return", values)
        functions.update_type(function)

    def _condition(self, builder: Builder, state: _Values) -> Value:
        function = self._symbols.function(self._loop.attr("cond"))
        assert function is not None
        return _call(builder, function, state)[0]

    def _assert(self, condition: Value, text: str) -> None:
        if condition.type.element is not I1:  # a loop's condition may have any type
            condition = self._builder.value("tf.ToBool", [condition], TensorType((), I1))
        message = self._builder.const(DenseStringAttr(TensorType([1], STRING), [text.encode()]))
        self._builder.op("tf.Assert", [condition, message], (), {"summarize": IntegerAttr(3)})


def _call(builder: Builder, function: Operation, operands: _Values) -> _Values:
    attributes = call_attributes(SymbolRefAttr(functions.name_of(function)))
    return builder.op(CALL, operands, functions.type_of(function).results, attributes).results


def _advanced(
    old: _InFlight[_Item],
    state: Sequence[_Item],
    last: Sequence[_Item],
    forward: Sequence[_Item],
    core: Sequence[_Item],
    host: Sequence[_Item],
    condition: _Item,
) -> _InFlight[_Item]:
    """What is in flight one iteration later."""
    conditions = [*old.conditions[1:], condition]
    return _InFlight(old.middle_state, state, last, old.middle_forward, forward, core, host, conditions)


def _grouped(items: Sequence[_Item], like: Sequence[Sequence[object]]) -> list[list[_Item]]:
    remaining = iter(items)
    return [list(islice(remaining, len(group))) for group in like]


def _numbered(like: _InFlight[Value], keys: Sequence[Hashable]) -> _InFlight[int]:
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    return _InFlight(*_grouped([numbers[key] for key in keys], like))


def _packed(values: _InFlight[Value], slots: _InFlight[int]) -> list[Value]:
    return list(dict(zip(chain(*slots), chain(*values), strict=True)).values())


def _unpacked(values: _Values, slots: _InFlight[int]) -> _InFlight[Value]:
    return _InFlight(*([values[slot] for slot in group] for group in slots))
