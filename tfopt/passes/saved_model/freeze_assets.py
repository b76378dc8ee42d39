"""Give each table that is filled from an asset the asset's file name as a constant.

    func.func @init(%file {tf_saved_model.bound_input = @words})
      "tf.InitializeTableFromTextFileV2"(%table, %file)
    =>
    func.func @init()
      %file = "tf.Const"() {value = dense<"assets/words.txt">}
      "tf.InitializeTableFromTextFileV2"(%table, %file)

An argument that has other users stays for them, and so do the assets. `-tf-init-text-file-to-import` can then
read the file.
"""

from tfopt import quirks
from tfopt.dialects.tf_saved_model import ASSET, SEMANTICS
from tfopt.ir import Builder, Operation, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.opdefs import attr_or_default
from tfopt.passes.saved_model.assets import TABLE_FROM_FILE, path_constant
from tfopt.passes.saved_model.bindings import bindings_of, drop_unused

_KEPT_ATTRIBUTES = ("delimiter", "key_index", "offset", "value_index", "vocab_size")


def run(module: Operation) -> bool:
    if not module.has_attr(SEMANTICS):
        return False
    symbols = SymbolTable(module)
    shape = (1,) if quirks.enabled() else ()  # the kernel takes only a scalar
    for function in functions.functions_in(module):
        bindings = bindings_of(function, symbols, ASSET)
        for argument, asset in bindings:
            builder = Builder.at_start(function.body, asset.where)
            path = builder.const(path_constant(asset.string("filename", ""), shape))
            for user in argument.users():
                if user.name == TABLE_FROM_FILE:
                    user.set_operand(1, path)
                    values = {key: attr_or_default(user, key) for key in _KEPT_ATTRIBUTES}
                    user.attributes = {key: value for key, value in values.items() if value is not None}
        drop_unused(function, bindings)
    return True
