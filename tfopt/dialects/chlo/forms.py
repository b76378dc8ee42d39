"""The custom forms of CHLO. Broadcasting ops have a function type, and the others `operands -> result`."""

from tfopt.dialects.chlo import CHLO
from tfopt.dialects.chlo.ops import BROADCASTING, SPECIAL_BINARY, UNARY
from tfopt.dialects.stablehlo.printers import print_constant
from tfopt.errors import suggestion
from tfopt.ir import I64, Attribute, DictAttr, FunctionType, IntegerAttr, Operation, TensorType, Type
from tfopt.opdefs import lookup
from tfopt.syntax.actions.words import Number, to_integer
from tfopt.syntax.expectations import unknown_custom_op
from tfopt.syntax.parser import Parser
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name


@CHLO.action
def chlo_op(
    parser: Parser,
    name: str,
    uses: list[Name],
    written: DictAttr | None,
    types: list[Type],
    result: Type | None,
) -> Operation:
    if lookup(name) is None:
        raise parser.error(unknown_custom_op(name) + suggestion(name, CHLO.table.names()))
    type = types[0] if result is None else FunctionType(types, [result])
    if not isinstance(type, FunctionType) or (result is None and len(types) > 1):
        raise parser.custom_error("expected '->' and the type of the result")
    return parser.create(name, parser.resolve(uses, type.inputs), type.results, written)


@CHLO.printer(UNARY, SPECIAL_BINARY)
def print_elementwise(printer: Printer, op: Operation) -> None:
    printer.write(" ", printer.values(op.operands), printer.attributes(op))
    printer.write(f" : {printer.types(op.operand_types)} -> {printer.types(op.result_types)}")


@CHLO.printer(*BROADCASTING)
def print_broadcasting(printer: Printer, op: Operation) -> None:
    printer.write(" ", printer.values(op.operands), printer.attributes(op), " : ", printer.function_type(op))


@CHLO.action
def chlo_constant(parser: Parser, written: DictAttr | None, value: Attribute) -> Operation:
    type = getattr(value, "type", None)
    if not isinstance(type, TensorType):
        raise parser.custom_error("expected a constant tensor")
    return parser.create("chlo.constant", (), [type], written, value=value)


CHLO.printer("constant")(print_constant)


@CHLO.action
def chlo_top_k(
    parser: Parser, use: Name, count: Number, written: DictAttr | None, type: Type, results: list[Type]
) -> Operation:
    k = IntegerAttr(to_integer(parser, count, I64))
    return parser.create("chlo.top_k", parser.resolve([use], [type]), results, written, k=k)


@CHLO.printer("top_k")
def print_top_k(printer: Printer, op: Operation) -> None:
    printer.write(f"({printer.values(op.operands)}, k = {op.integer('k')})", printer.attributes(op, "k"))
    printer.write(f" : {printer.types(op.operand_types)} -> ({printer.types(op.result_types)})")
