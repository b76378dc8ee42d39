"""Make the global tensors that nothing writes immutable, and erase those that nothing needs.

    "tf_saved_model.global_tensor"() {is_mutable, sym_name = "v", ...}
    =>
    "tf_saved_model.global_tensor"() {sym_name = "v", ...}

Unused bound arguments are dropped first. A tensor stays mutable if it is exported, if its type is not static,
or if its handle meets anything but reads, calls, branches and loops. A `tf.Cast` is such a thing, so run
`-canonicalize` first on a fresh object-graph import.
"""

from tfopt.dialects.tf.written_variables import WrittenVariables
from tfopt.dialects.tf_saved_model import ASSET, GLOBAL_TENSOR, SEMANTICS
from tfopt.dialects.tf_saved_model.attributes import exported_names, type_in
from tfopt.ir import Operation, functions
from tfopt.ir.symbols import SymbolTable, users_by_symbol
from tfopt.passes.saved_model.bindings import bindings_of, drop_unused, global_bindings, global_tensors


def run(module: Operation) -> bool:
    if not module.has_attr(SEMANTICS):
        return False
    symbols = SymbolTable(module)
    for function in functions.functions_in(module):
        drop_unused(function, bindings_of(function, symbols, GLOBAL_TENSOR, ASSET))
    written = WrittenVariables(module)
    changing = {symbol for argument, symbol in global_bindings(module) if argument in written}
    users = users_by_symbol(module)
    for tensor in global_tensors(module):
        if exported_names(tensor):
            continue
        type = type_in(tensor, "type")
        if functions.name_of(tensor) not in users:
            tensor.erase()
        elif tensor not in changing and type is not None and type.static_shape is not None:
            tensor.remove_attr("is_mutable")
    return True
