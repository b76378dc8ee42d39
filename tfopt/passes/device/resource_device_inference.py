"""Spread the device of each resource to its identities, and into the functions that it is passed to.

    %v = "tf.VarHandleOp"() {device = "/GPU:0"}
    %i = "tf.Identity"(%v)                  =>      "tf.Identity"(%v) {device = "/GPU:0"}
    call @f(%i)                                     @f's argument gets tf.device = "/GPU:0"

Nothing flows from a callee to its caller, nor through `tf.Case`. Two devices for one resource are an error.
"""

from collections.abc import Iterator, Sequence

from tfopt.analysis.calls import callee_of
from tfopt.analysis.resource_aliases import AliasAnalysis, Aliases, resources_among
from tfopt.ir import Operation, StringAttr, Value, functions
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.interfaces import functions_of, is_call, is_loop, ops_of_kind, passed_operands
from tfopt.opdefs.type_rules import is_resource


class _Devices:
    """The devices recorded for the resources of one function."""

    def __init__(self, aliases: Aliases) -> None:
        self._aliases = aliases
        self._by_id: dict[int, str] = {}

    def _ids(self, value: Value) -> Sequence[int]:
        return () if self._aliases.is_unknown(value) else self._aliases.ids(value)

    def of(self, value: Value) -> str | None:
        recorded = {self._by_id[id] for id in self._ids(value) if id in self._by_id}
        return recorded.pop() if len(recorded) == 1 else None

    def record(self, value: Value, device: str, blame: Operation) -> bool:
        """Return whether that is news."""
        known = len(self._by_id)
        for id in self._ids(value):
            if self._by_id.setdefault(id, device) != device:
                raise blame.error("Conflicting device assignment for resource")
        return len(self._by_id) > known


def run(module: Operation) -> bool:
    analysis = AliasAnalysis(module)
    devices = {op: _Devices(analysis.of(op)) for op in module.body if op.name == "func.func"}
    waiting = dict.fromkeys(op for op in devices if not functions.is_declaration(op))
    while waiting:
        function, _ = waiting.popitem()
        _settle_arguments(function, devices[function])
        _settle_body(function, devices[function])
        for caller, callee, operands in _calls(function, analysis.symbols):
            if callee in devices and not functions.is_declaration(callee):
                for operand, argument in zip(operands, callee.body.arguments, strict=False):
                    device = devices[function].of(operand)
                    if device and devices[callee].record(argument, device, blame=caller):
                        waiting.setdefault(callee)
    return True


def _settle_arguments(function: Operation, devices: _Devices) -> None:
    attributes = functions.argument_attributes(function)
    for argument in resources_among(function.body.arguments):
        declared = attributes[argument.index].get("tf.device")
        if isinstance(declared, StringAttr) and declared.value:
            devices.record(argument, declared.value, blame=function)
        elif device := devices.of(argument):
            attributes[argument.index] |= {"tf.device": StringAttr(device)}
    if any(attributes):
        functions.set_argument_attributes(function, attributes)


def _settle_body(function: Operation, devices: _Devices) -> None:
    for op in function.walk("tf.VarHandleOp", "tf.Identity", "tf.WhileRegion"):
        if op.name == "tf.WhileRegion":
            arguments = (region.entry.arguments for region in op.regions)
            for result, *inner in zip(op.results, *arguments, strict=False):
                if device := devices.of(result):
                    for argument in inner:
                        devices.record(argument, device, blame=op)
        elif own := op.string("device"):
            if op.name == "tf.VarHandleOp":
                devices.record(op.result, own, blame=op)
        elif op.name == "tf.Identity" and is_resource(op.result.type) and (device := devices.of(op.result)):
            op.set_attr("device", StringAttr(device))


def _calls(
    function: Operation, symbols: SymbolTables
) -> Iterator[tuple[Operation, Operation | None, Sequence[Value]]]:
    """Each op that passes values to a function, that function, and the values."""
    for op in ops_of_kind(function, "loop", "branch", "call"):
        if is_call(op) and callee_of(op, symbols) is None:
            raise op.error("Cannot propagate device attribute to callee: Unable to resolve call")
        callees = [] if op.name == "tf.Case" else functions_of(op, symbols)
        for callee in reversed(callees) if is_loop(op) else callees:
            yield op, callee, passed_operands(op)
