"""The text of the module that a `tf._TPUCompileMlir` compiles."""

from tfopt.ir import Block, Operation, Region, StringAttr, clone, functions
from tfopt.ir.symbols import MODULE, SymbolTable, SymbolTables, rename_references, symbol_uses_by_region
from tfopt.syntax import to_text

_VERSIONS, _ENTRY = "tf.versions", "main"


def embedded_module(callee: Operation, symbols: SymbolTables) -> StringAttr:
    """A module, printed with its locations, of the callee as `@main` and of the functions that it reaches."""
    home = callee.parent
    assert home is not None
    if not home.has_attr(_VERSIONS):
        raise home.error(f"requires attribute '{_VERSIONS}'")
    attributes = home.attributes.only(_VERSIONS) | {"sym_name": StringAttr("module_unknown_graph")}
    module = Operation(MODULE, attributes=attributes, regions=[Region([Block()])])
    entry, *others = map(clone, _reached(callee, symbols.of(home)))
    entry.remove_attr("sym_visibility")
    entry.set_attr("sym_name", _ENTRY)
    for function in (entry, *others):
        module.body.append(function)
    names, table = {functions.name_of(callee): _ENTRY}, SymbolTable(module)
    for function in others:
        function.set_attr("sym_visibility", "private")
        if functions.name_of(function) == _ENTRY:
            names[_ENTRY] = table.insert(function)
    rename_references(module, names)
    return StringAttr(to_text(module, debug_info=True).rstrip("\n") + "\n")


def _reached(callee: Operation, symbols: SymbolTable) -> list[Operation]:
    reached: dict[Operation, None] = {}
    pending = [callee]
    while pending:
        function = pending.pop()
        if function not in reached:
            reached[function] = None
            pending += filter(None, (symbols.function(name) for _, name in symbol_uses_by_region(function)))
    return list(reached)
