"""Check the entry functions of a module for the non-replicated bridge.

    func @main() attributes {tf.entry_function = {}, _xla_compile_device_type = "CPU"}
      =>      error: ... does not support top-level compilation marker.

No entry function may lead to a call of an entry function either. Nothing is changed.
"""

from tfopt.dialects.tf.replication import COMPILE_DEVICE_TYPE
from tfopt.ir import Operation
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.clustering.entry_calls import is_entry_function, named_functions, symbol_users_from

_BRIDGE = "TF2XLA MLIR Non-replicated Phase 1 Bridge"


def run(module: Operation) -> bool:
    symbols = SymbolTable(module)
    entries = list(filter(is_entry_function, module.body))
    seen: set[Operation] = set()
    for entry in entries:
        for user in symbol_users_from([entry], symbols, seen):
            if any(map(is_entry_function, named_functions(user, symbols))):
                raise entry.error(
                    f"{_BRIDGE} expects no nested calls of entry functions as they prevent graph traversal "
                    "in some passes from working correctly"
                )
    for entry in entries:
        if entry.has_attr(COMPILE_DEVICE_TYPE):
            raise entry.error(f"{_BRIDGE} does not support top-level compilation marker.")
    return False
