"""Globals, their loads and stores, and functions, which are written as those of `func` are."""

import re
from typing import Any

from tfopt.dialects.func import forms as func
from tfopt.dialects.ml_program import GLOBAL, LOAD, ML_PROGRAM, STORE
from tfopt.ir import UNIT, Attribute, DictAttr, Operation, Region, StringAttr, SymbolRefAttr, Type, TypeAttr
from tfopt.ir.functions import name_of
from tfopt.ir.term import identifier, to_bytes
from tfopt.syntax.parser import Parser, TypedUses
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name
from tfopt.syntax.value_names import RESULT_NAME


@ML_PROGRAM.action
def ml_global(
    parser: Parser,
    visibility: str | None,
    mutability: str | None,
    name: str,
    value: Attribute | None,
    type: Type,
    written: DictAttr | None,
) -> Operation:
    if visibility is None:
        raise parser.custom_error("expected 'public', 'private', or 'nested'")
    return parser.create(
        GLOBAL,
        written=written,
        sym_name=StringAttr(name),
        sym_visibility=StringAttr(visibility),
        is_mutable=UNIT if mutability else None,
        value=value,
        type=TypeAttr(type),
    )


@ML_PROGRAM.printer("global")
def print_global(printer: Printer, op: Operation) -> None:
    printer.write(" ", op.string("sym_visibility", "public"), " mutable" if op.has_attr("is_mutable") else "")
    printer.write(f" @{identifier(name_of(op))}")
    if (value := op.attr("value")) is not None:
        printer.write(f"({printer.show(value)})")
    printer.write(f" : {printer.show(op.attributes['type'])}")
    printer.write(printer.attributes(op, "sym_name", "sym_visibility", "is_mutable", "value", "type"))


@ML_PROGRAM.action
def ml_load(parser: Parser, name: str, type: Type, written: DictAttr | None) -> Operation:
    return parser.create(LOAD, (), [type], DictAttr(written or ()) | {"global": SymbolRefAttr(name)})


@ML_PROGRAM.printer("global_load")
def print_load(printer: Printer, op: Operation) -> None:
    printer.write(f" {op.attr('global')} : {printer.show(op.result.type)}", printer.attributes(op, "global"))


@ML_PROGRAM.on(RESULT_NAME, "global_load")
def name_load(op: Operation) -> str:
    """The global's name, with what a value's name may not hold in hexadecimal."""
    name = to_bytes(op.symbol("global") or "global").replace(b" ", b"_")
    spelled = re.sub(rb"[^\w$.-]", lambda found: b"%X" % found[0][0], name).decode()
    return f"_{spelled}" if spelled[0].isdigit() else spelled


@ML_PROGRAM.action
def ml_store(parser: Parser, name: str, use: Name, type: Type, written: DictAttr | None) -> Operation:
    attributes = DictAttr(written or ()) | {"global": SymbolRefAttr(name)}
    return parser.create(STORE, parser.resolve([use], [type]), (), attributes)


@ML_PROGRAM.printer("global_store")
def print_store(printer: Printer, op: Operation) -> None:
    printer.write(f" {op.attr('global')} =", printer.typed_values(op.operands))
    printer.write(printer.attributes(op, "global"))


@ML_PROGRAM.action
def ml_parameter(parser: Parser, *parts: Any) -> object:
    return func.func_parameter(parser, *parts)


@ML_PROGRAM.action
def ml_result(parser: Parser, type: Type, written: DictAttr | None = None) -> object:
    return func.func_result(parser, type, written)


@ML_PROGRAM.action
def ml_header(parser: Parser, *parts: Any) -> Operation:
    return parser.create("ml_program.func", (), (), func.func_header(parser, *parts).attributes, [Region()])


@ML_PROGRAM.action
def ml_func(parser: Parser, function: Operation, body: Region | None) -> Operation:
    return func.func_func(parser, function, body)


@ML_PROGRAM.printer("func")
def print_func(printer: Printer, op: Operation) -> None:
    func.print_function(printer, op, default_dialect="")


@ML_PROGRAM.action
def ml_return(parser: Parser, written: DictAttr | None, values: TypedUses | None) -> Operation:
    return parser.create("ml_program.return", parser.resolve_typed(values), (), written)


@ML_PROGRAM.printer("return")
def print_return(printer: Printer, op: Operation) -> None:
    func.print_return(printer, op)
