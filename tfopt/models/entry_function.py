"""Choosing the function of a module that becomes the graph of a GraphDef."""

from tfopt.dialects.tf.model_marks import MODEL
from tfopt.errors import Error, suggestion
from tfopt.ir import Operation, StringAttr, functions
from tfopt.ir.symbols import SymbolTable, rename_references, users_by_symbol

_MAIN = "main"


def find_entry(module: Operation, name: str) -> Operation:
    """The function so named, if it can be the graph: that has a body, and no node can call it."""
    entry = SymbolTable(module).function(name)
    if entry is None:
        names = [functions.name_of(op) for op in module.body if op.name == "func.func"]
        raise Error(f"the module has no function '{name}'{suggestion(name, names)}")
    if not entry.regions[0].blocks:
        raise entry.error(f"'{name}' has no body, so it cannot be the entry function")
    if users := users_by_symbol(module).get(name):
        raise users[0].error(f"'{name}' is used here, so it cannot be the entry function")
    return entry


def make_main(module: Operation, name: str) -> None:
    """Rename a function to `@main`. A symbol that has that name gets a suffix."""
    if module.has_attr(MODEL):
        raise Error("this MLIR stores a model, which has its entry function already")
    entry = find_entry(module, name)
    symbols = SymbolTable(module)
    other = symbols.lookup(_MAIN)
    if other is entry:
        return
    if other is not None:
        symbols.remove(other)
    symbols.remove(entry)
    entry.set_attr("sym_name", StringAttr(_MAIN))
    entry.remove_attr("sym_visibility")
    symbols.insert(entry)
    if other is not None:
        rename_references(module, {_MAIN: symbols.insert(other)})
