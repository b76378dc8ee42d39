"""The verifiers of globals, of their loads and stores, and of functions."""

from tfopt.dialects.func import ops as func
from tfopt.dialects.ml_program import GLOBAL, ML_PROGRAM
from tfopt.ir import Operation, Type, TypeAttr
from tfopt.ir.symbols import SymbolTable, SymbolTables
from tfopt.opdefs.verifier.hooks import ON_ENTRY, ON_EXIT, ON_SYMBOLS
from tfopt.opdefs.verifier.symbols import check_symbol


def type_of_global(symbol: Operation) -> Type:
    attribute = symbol.attr("type", TypeAttr)
    assert attribute is not None
    return attribute.value


@ML_PROGRAM.on(ON_ENTRY, "global")
def verify_global(op: Operation, symbols: SymbolTables) -> None:
    check_symbol(op)
    if not op.has_attr("is_mutable") and not op.has_attr("value"):
        raise op.op_error("immutable global must have an initial value")


def _accessed(op: Operation, symbols: SymbolTable) -> Operation:
    """The global may be in any module around the op."""
    reference = op.attr("global")
    symbol = symbols.lookup(reference)
    for outer in symbols.module.ancestors() if symbol is None else ():
        symbol = symbol or SymbolTable(outer).lookup(reference)
    if symbol is None or symbol.name != GLOBAL:
        raise op.op_error(f"undefined global: {reference}")
    return symbol


@ML_PROGRAM.on(ON_SYMBOLS, "global_load")
def verify_load(op: Operation, symbols: SymbolTable) -> None:
    type = type_of_global(_accessed(op, symbols))
    if type is not op.result.type:
        raise op.op_error(f"cannot load from global typed '{type}' as '{op.result.type}'")


@ML_PROGRAM.on(ON_SYMBOLS, "global_store")
def verify_store(op: Operation, symbols: SymbolTable) -> None:
    symbol = _accessed(op, symbols)
    if not symbol.has_attr("is_mutable"):
        raise op.op_error(f"cannot store to an immutable global {op.attr('global')}")
    if (type := type_of_global(symbol)) is not op.operands[0].type:
        raise op.op_error(f"cannot store to a global typed '{type}' from '{op.operands[0].type}'")


@ML_PROGRAM.on(ON_ENTRY, "func")
def verify_function(op: Operation, symbols: SymbolTables) -> None:
    func.verify_function(op, symbols)


@ML_PROGRAM.on(ON_EXIT, "func")
def verify_returns(op: Operation) -> None:
    func.verify_returns(op)
