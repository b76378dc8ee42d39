"""Replace the assets that initializers take by constant paths.

    func.func @init(%file {tf_saved_model.bound_input = @words})
    =>
    func.func @init()
      %file = "tf.Const"() {value = dense<"model/assets/words.txt">}

Other functions keep their assets. An asset that nothing refers to afterwards is erased.
"""

from tfopt.dialects.tf_saved_model import ASSET, SEMANTICS
from tfopt.ir import Builder, Operation, Value, functions
from tfopt.ir.symbols import SymbolTable, users_by_symbol
from tfopt.passes.saved_model.assets import join_path, path_constant
from tfopt.passes.saved_model.bindings import bindings_of, drop_unused
from tfopt.passes.saved_model.initializers import initializers_of


def run(module: Operation, *, saved_model_dir: str = "") -> bool:
    initializers = initializers_of(module)
    if not module.has_attr(SEMANTICS) or not initializers:
        return False
    symbols = SymbolTable(module)
    for function in initializers:
        builder = Builder.at_start(function.body)
        bindings = bindings_of(function, symbols, ASSET)
        paths: dict[Operation, Value] = {}
        for argument, asset in bindings:
            if asset not in paths:
                paths[asset] = builder.const(
                    path_constant(join_path(saved_model_dir, asset.string("filename", "")))
                )
            argument.replace_uses(paths[asset])
        drop_unused(function, bindings)
    users = users_by_symbol(module)
    for op in module.body:
        if op.name == ASSET and functions.name_of(op) not in users:
            op.erase()
    return True
