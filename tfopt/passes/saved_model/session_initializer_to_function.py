"""Replace the list of initializers by an exported function that calls them in turn.

    "tf_saved_model.session_initializer"() {initializers = [@restore, @init]}
    =>
    func.func @session_initializer() {
      call @restore()
      call @init()

The initializers become private. One that takes arguments is an error: `-tf-saved-model-asset-sinking` and
`-tf-saved-model-freeze-assets` remove those that are assets.
"""

from tfopt.dialects.tf_saved_model import EXPORTED_NAMES, INITIALIZER_FUNCTION
from tfopt.ir import (
    ArrayAttr,
    Block,
    Builder,
    FunctionType,
    Operation,
    Region,
    StringAttr,
    SymbolRefAttr,
    functions,
)
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.saved_model.initializers import initializer_list, initializers_of


def run(module: Operation) -> bool:
    listing, initializers = initializer_list(module), initializers_of(module)
    if listing is None:
        return False
    if INITIALIZER_FUNCTION not in SymbolTable(module):
        Builder.before(listing).insert(_caller(module, listing, initializers))
    elif initializers:
        raise module.error(f"{INITIALIZER_FUNCTION} function already exists")
    listing.erase()
    return True


def _caller(module: Operation, listing: Operation, initializers: list[Operation]) -> Operation:
    if any(function.body.arguments for function in initializers):
        raise listing.error("encountered session initializers with arguments")
    builder = Builder(Block(), where=listing.where)
    for function in initializers:
        builder.op("func.call", attributes={"callee": SymbolRefAttr(functions.name_of(function))})
        function.remove_attr(EXPORTED_NAMES)
        function.set_attr("sym_visibility", StringAttr("private"))
    builder.op("func.return")
    caller = functions.create(
        INITIALIZER_FUNCTION, FunctionType((), ()), Region([builder.block]), module.where
    )
    caller.set_attr(EXPORTED_NAMES, ArrayAttr.of_strings([INITIALIZER_FUNCTION]))
    return caller
