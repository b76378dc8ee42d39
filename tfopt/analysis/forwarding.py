"""Which results of a function or a region are just its arguments, handed on."""

from collections.abc import Iterable

from tfopt.analysis.calls import callee_of, callees_first
from tfopt.ir import Operation, Region, Value
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.interfaces import forwarded_value, is_call, passed_operands


class Forwarding:
    """Follows values back through identities, wrappers and calls. Casts and control flow end the trail."""

    def __init__(self, functions: Iterable[Operation], symbols: SymbolTables) -> None:
        """It knows these functions, and those that they call."""
        self._symbols = symbols
        self._origins: dict[Value, Value] = {}
        self._by_function: dict[Operation | None, dict[int, int]] = {}
        for function in callees_first(functions, symbols):
            self._by_function[function] = self.of_region(function.regions[0])

    def of_function(self, function: Operation | None) -> dict[int, int]:
        """For each result that forwards an argument, the index of that argument."""
        return self._by_function.get(function, {})

    def of_region(self, region: Region) -> dict[int, int]:
        """Likewise for a region. One of several blocks forwards nothing."""
        if len(region.blocks) != 1 or region.entry.last is None:
            return {}
        origins = enumerate(map(self._origin, region.entry.last.operands))
        return {
            index: value.index for index, value in origins if not value.op and value.block is region.entry
        }

    def through_call(self, call: Operation, index: int) -> Value | None:
        """The operand of a call that comes back as its result `index`."""
        position = self.of_function(callee_of(call, self._symbols)).get(index)
        arguments = passed_operands(call)
        return arguments[position] if position is not None and position < len(arguments) else None

    def _origin(self, value: Value) -> Value:
        trail: dict[Value, None] = {}
        while value not in self._origins and value not in trail and (earlier := self._step_back(value)):
            trail[value] = None
            value = earlier
        origin = self._origins.get(value, value)
        self._origins.update(dict.fromkeys(trail, origin))
        return origin

    def _step_back(self, value: Value) -> Value | None:
        op = value.op
        return self.through_call(op, value.index) if op and is_call(op) else forwarded_value(value)
