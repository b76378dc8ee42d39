"""Within each function, which resources are certain to be the same handle as an earlier one."""

from collections.abc import Sequence

from tfopt.analysis.references import functions_named_in
from tfopt.dialects.tf.handle_flow import (
    bodies_of,
    exits_of,
    handed_operands,
    is_forwarder,
    is_resource_value,
)
from tfopt.ir import Operation, Region, Value, functions
from tfopt.ir.block import values_defined_by
from tfopt.ir.symbols import SymbolTable
from tfopt.ir.traversal import post_order
from tfopt.opdefs.interfaces import is_loop


class HandleOrigins:
    """Looks through forwarders, calls that return an argument, branches that agree, and loop invariants."""

    def __init__(self, module: Operation, symbols: SymbolTable) -> None:
        self._symbols = symbols
        self._earlier: dict[Value, Value] = {}
        self._returned: dict[Region, dict[int, int]] = {}
        self.resources_of: dict[Operation, list[Value]] = {}
        """All the resources that each function defines."""
        defined = functions.functions_in(module)
        for function in post_order(defined, lambda each: functions_named_in(each, symbols)):
            self._scan(function)

    def of(self, value: Value) -> Value:
        """The earliest value of the same function that this one is certain to be, which may be itself."""
        trail = []
        while value in self._earlier:
            trail.append(value)
            value = self._earlier[value]
        self._earlier.update(dict.fromkeys(trail, value))
        return value

    def returned_by(self, body: Region) -> dict[int, int]:
        """For each result of a function's body that is always one of its arguments, the index of that."""
        return self._returned.get(body, {})

    def _scan(self, function: Operation) -> None:
        resources = self.resources_of[function] = []
        for op in function.walk(post_order=True):
            if defined := list(filter(is_resource_value, values_defined_by(op))):
                resources += defined
                if op is not function:
                    self._link_results(op)
        self._returned[function.regions[0]] = self._arguments_among(function.regions[0])

    def _left_by(self, bodies: Sequence[Region]) -> dict[int, Value]:
        """The origin of each resource on which all the exits of these regions agree."""
        exits = [last.operands for body in bodies for last in exits_of(body)]
        origins = ({*map(self.of, values)} for values in zip(*exits, strict=False))
        return {index: each.pop() for index, each in enumerate(origins) if len(each) == 1}

    def _arguments_among(self, body: Region) -> dict[int, int]:
        left = self._left_by([body]).items()
        return {index: each.index for index, each in left if not each.op and each.block is body.entry}

    def _link(self, value: Value, earlier: Value) -> None:
        if is_resource_value(value) and is_resource_value(earlier) and self.of(earlier) is not value:
            self._earlier[value] = earlier

    def _link_results(self, op: Operation) -> None:
        if is_forwarder(op):
            for result, operand in zip(op.results, op.operands, strict=True):
                self._link(result, operand)
        elif not (bodies := bodies_of(op, self._symbols)):
            return
        elif is_loop(op):
            self._link_invariants(op, *bodies)
        elif op.regions:
            left = self._left_by(bodies)
            for result in op.results:
                self._link(result, left.get(result.index, result))
        else:
            handed = handed_operands(op)
            for result in op.results:
                indices = [self.returned_by(body).get(result.index) for body in bodies]
                origins = {result if index is None else self.of(handed[index]) for index in indices}
                self._link(result, origins.pop() if len(origins) == 1 else result)

    def _link_invariants(self, loop: Operation, condition: Region, body: Region) -> None:
        """A region may yield the loop's operand itself, and a condition the variables after its verdict."""
        returned = self._arguments_among(body) if loop.regions else self.returned_by(body)
        left = self._left_by([body]) if loop.regions else {}
        is_relayed = any(len(last.operands) > 1 for last in exits_of(condition))
        relayed = self._arguments_among(condition)
        for index, (result, operand) in enumerate(zip(loop.results, loop.operands, strict=False)):
            is_kept = returned.get(index) == index or left.get(index) is self.of(operand)
            if is_kept and (not is_relayed or relayed.get(index + 1) == index):
                for value in (result, *(region.entry.arguments[index] for region in loop.regions)):
                    self._link(value, operand)
