"""`module` and `unrealized_conversion_cast`."""

from tfopt.dialects.builtin import BUILTIN
from tfopt.ir import Block, DictAttr, Operation, Region, StringAttr, Type
from tfopt.ir.term import identifier
from tfopt.syntax.parser import Parser, TypedUses
from tfopt.syntax.printer import Printer


@BUILTIN.action
def builtin_module(parser: Parser, name: str | None, written: DictAttr | None, body: Region) -> Operation:
    body = body if body.blocks else Region([Block()])
    symbol = None if name is None else StringAttr(name)
    return parser.create("builtin.module", (), (), written, [body], sym_name=symbol)


@BUILTIN.printer("module")
def print_module(printer: Printer, op: Operation) -> None:
    name = op.string("sym_name")
    printer.write("" if name is None else f" @{identifier(name)}")
    printer.write(printer.attributes(op, "sym_name", keyword=" attributes"), " ")
    printer.region(op.regions[0], default_dialect="builtin")


@BUILTIN.action
def builtin_cast(
    parser: Parser, inputs: TypedUses | None, results: list[Type], written: DictAttr | None
) -> Operation:
    return parser.create("builtin.unrealized_conversion_cast", parser.resolve_typed(inputs), results, written)


@BUILTIN.printer("unrealized_conversion_cast")
def print_cast(printer: Printer, op: Operation) -> None:
    printer.write(printer.typed_values(op.operands), " to ", printer.types(op.result_types))
    printer.write(printer.attributes(op))
