"""Running loads and stores. Each global is a variable of the machine."""

from collections.abc import Sequence

from tfopt.dialects.ml_program import GLOBAL, LOAD, ML_PROGRAM, TENSOR_PREFIX, VARIABLE_PREFIX
from tfopt.dialects.tf_saved_model import GLOBAL_TENSOR
from tfopt.dialects.tf_saved_model.attributes import tensor_name
from tfopt.interpreter.data import Datum, variable_named
from tfopt.interpreter.machine import CannotRun
from tfopt.interpreter.planning import EXECUTION, Action, Captured, Planner
from tfopt.ir import Operation
from tfopt.ir.functions import name_of
from tfopt.ir.symbols import SymbolTables

_PREFIXES = (TENSOR_PREFIX, VARIABLE_PREFIX, "")


def variable_name(symbol: Operation, symbols: SymbolTables) -> str:
    """A lowered variable keeps its old name, so that runs can be compared, unless another global has it."""
    name = name_of(symbol)
    plain = next(name.removeprefix(prefix) for prefix in _PREFIXES if name.startswith(prefix))
    namesakes = (symbols.lookup(symbol, prefix + plain) for prefix in _PREFIXES)
    is_shared = any(each is not symbol and each.name == GLOBAL for each in namesakes if each)
    if is_shared:
        return f"@{name}"
    tensor = symbols.lookup(symbol, plain)
    return tensor_name(tensor) if tensor and tensor.name == GLOBAL_TENSOR else plain


@ML_PROGRAM.on(EXECUTION, "global_load global_store")
def plan_access(op: Operation, planner: Planner) -> Action:
    symbol, state = planner.symbols.lookup(op, op.attr("global")), planner.machine.state
    if symbol is None:
        raise CannotRun(op, "uses a global of another module")
    name = variable_name(symbol, planner.symbols)

    def load(operands: Sequence[Datum], _: Captured) -> Sequence[Datum]:
        return [variable_named(state, name).read()]

    def store(operands: Sequence[Datum], _: Captured) -> Sequence[Datum]:
        (variable_named(state, name).value,) = operands
        return []

    return load if op.name == LOAD else store
