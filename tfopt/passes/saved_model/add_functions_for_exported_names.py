"""Give each exported name a function of that name, for tools that call functions by their symbols.

    func.func @f() attributes {tf_saved_model.exported_names = ["a", "b"]}
    =>
    func.func @a() { call @f_internal() }
    func.func @b() { call @f_internal() }
    func.func private @f_internal()

As in TensorFlow, the pass stops at the first function that is exported under its own name alone.
"""

from tfopt.dialects.tf_saved_model import EXPORTED_NAMES
from tfopt.dialects.tf_saved_model.attributes import exported_names, without_saved_model_attributes
from tfopt.ir import ArrayAttr, Block, Builder, Operation, Region, StringAttr, SymbolRefAttr, functions
from tfopt.ir.symbols import rename_own_references
from tfopt.passes.saved_model.initializers import initializer_list


def run(module: Operation) -> bool:
    successors: dict[str, str] = {}
    for function in module.body:
        names, old = exported_names(function), functions.name_of(function)
        if function.name != "func.func" or not names or not functions.is_public(function):
            continue
        if names == [old]:
            break
        successors[old] = names[0]
        function.set_attr("sym_name", StringAttr(f"{old}_internal"))
        builder = Builder.at_start(module.body)
        for name in names:
            builder.insert(_caller(function, name))
        function.set_attr("sym_visibility", StringAttr("private"))
        function.remove_attr(EXPORTED_NAMES)
        functions.map_signature_attributes(function, without_saved_model_attributes)
    if listing := initializer_list(module):
        rename_own_references(listing, successors)
    return bool(successors)


def _caller(function: Operation, name: str) -> Operation:
    type = functions.type_of(function)
    builder = Builder(Block(type.inputs, function.where), where=function.where)
    callee = SymbolRefAttr(functions.name_of(function))
    call = builder.op("func.call", builder.block.arguments, type.results, {"callee": callee})
    builder.op("func.return", call.results)
    own = {"sym_name": StringAttr(name), EXPORTED_NAMES: ArrayAttr.of_strings([name])}
    return Operation(
        "func.func", (), (), function.attributes | own, function.where, [Region([builder.block])]
    )
