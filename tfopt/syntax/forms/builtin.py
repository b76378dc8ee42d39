"""`module`, `unrealized_conversion_cast` and `tensor.cast`."""

from tfopt.ir import Block, DictAttr, Operation, Region, StringAttr, Type
from tfopt.ir.term import identifier
from tfopt.syntax.parser import Parser, TypedUses
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name


def builtin_module(parser: Parser, name: str | None, written: DictAttr | None, body: Region) -> Operation:
    body = body if body.blocks else Region([Block()])
    symbol = None if name is None else StringAttr(name)
    return parser.create("builtin.module", (), (), written, [body], sym_name=symbol)


def print_module(printer: Printer, op: Operation) -> None:
    name = op.string("sym_name")
    printer.write("" if name is None else f" @{identifier(name)}")
    printer.write(printer.attributes(op, "sym_name", keyword=" attributes"), " ")
    printer.region(op.regions[0], default_dialect="builtin")


def builtin_cast(
    parser: Parser, inputs: TypedUses | None, results: list[Type], written: DictAttr | None
) -> Operation:
    return parser.create("builtin.unrealized_conversion_cast", parser.resolve_typed(inputs), results, written)


def print_cast(printer: Printer, op: Operation) -> None:
    printer.write(printer.typed_values(op.operands), " to ", printer.types(op.result_types))
    printer.write(printer.attributes(op))


def builtin_tensor_cast(
    parser: Parser, use: Name, written: DictAttr | None, source: Type, target: Type
) -> Operation:
    return parser.create("tensor.cast", parser.resolve([use], [source]), [target], written)


def print_tensor_cast(printer: Printer, op: Operation) -> None:
    printer.write(" ", printer.values(op.operands), printer.attributes(op))
    printer.write(f" : {printer.types(op.operand_types)} to {printer.types(op.result_types)}")


PRINTERS = {
    "builtin.module": print_module,
    "builtin.unrealized_conversion_cast": print_cast,
    "tensor.cast": print_tensor_cast,
}
