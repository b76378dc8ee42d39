"""Place each `tf.TPUCopyWithDynamicShape` on the device of the TPU program that its first result feeds.

    %0 = "tf.TPUCopyWithDynamicShape"(%x, %n)         %0 = "tf.TPUCopyWithDynamicShape"(%x, %n) {device = "d"}
    "tf.TPUExecute"(%0, %key) {device = "d"}    =>    "tf.TPUExecute"(%0, %key) {device = "d"}

Devices flow backward through ops and calls, but not into launches or islands. Of several users, the first
decides.
"""

from tfopt.analysis.calls import callees_first, defined_callee
from tfopt.dialects.tf.tpu_names import EXECUTES
from tfopt.ir import Operation, Value, functions
from tfopt.ir.symbols import SymbolTables, users_by_symbol
from tfopt.opdefs.interfaces import passed_operands
from tfopt.passes.structure.sccp.derived import drop_derived_as_sccp

_COPY = "tf.TPUCopyWithDynamicShape"


def run(module: Operation) -> bool:
    has_dropped = drop_derived_as_sccp(module)
    copies = module.walk(_COPY)
    if not copies:
        return has_dropped
    symbols, used = SymbolTables(), users_by_symbol(module)
    live = [
        each
        for each in functions.functions_in(module)
        if functions.is_public(each) or functions.name_of(each) in used
    ]
    devices: dict[Value, str | None] = {}
    for function in callees_first(live, symbols):
        for op in reversed(function.walk(post_order=True)):
            if callee := defined_callee(op, symbols):
                devices.update(
                    zip(passed_operands(op), map(devices.get, callee.body.arguments), strict=False)
                )
            elif op.name in EXECUTES:
                devices.update(dict.fromkeys(op.operands, op.string("device")))
            else:
                device = next((each for each in map(devices.get, op.results) if each is not None), None)
                devices.update(dict.fromkeys(op.operands, device))
    for copy in copies:
        if copy.results and (device := devices.get(copy.results[0])) is not None:
            copy.set_attr("device", device)
    return True
