"""The custom forms of the tensor dialect."""

from tfopt.dialects.tensor import TENSOR
from tfopt.ir import INDEX, DictAttr, Operation, Type
from tfopt.syntax.parser import Parser
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name
from tfopt.syntax.value_names import RESULT_NAME


@TENSOR.action
def tensor_cast(parser: Parser, use: Name, written: DictAttr | None, source: Type, target: Type) -> Operation:
    return parser.create("tensor.cast", parser.resolve([use], [source]), [target], written)


@TENSOR.printer("cast")
def print_cast(printer: Printer, op: Operation) -> None:
    printer.write(" ", printer.values(op.operands), printer.attributes(op))
    printer.write(f" : {printer.types(op.operand_types)} to {printer.types(op.result_types)}")


@TENSOR.on(RESULT_NAME, "cast dim from_elements")
def name_as_op(op: Operation) -> str:
    return op.name.removeprefix("tensor.")


@TENSOR.action
def tensor_dim(parser: Parser, written: DictAttr | None, use: Name, axis: Name, type: Type) -> Operation:
    return parser.create("tensor.dim", parser.resolve([use, axis], [type, INDEX]), [INDEX], written)


@TENSOR.printer("dim")
def print_dim(printer: Printer, op: Operation) -> None:
    printer.write(
        printer.attributes(op), f" {printer.values(op.operands)} : {printer.show(op.operands[0].type)}"
    )


@TENSOR.action
def tensor_from_elements(
    parser: Parser, uses: list[Name] | None, written: DictAttr | None, type: Type
) -> Operation:
    operands = parser.resolve(uses or (), [type.element] * len(uses or ()))
    return parser.create("tensor.from_elements", operands, [type], written)


@TENSOR.printer("from_elements")
def print_from_elements(printer: Printer, op: Operation) -> None:
    printer.write(
        f" {printer.values(op.operands)}".rstrip(),
        printer.attributes(op),
        " : ",
        printer.types(op.result_types),
    )


@TENSOR.action
def tensor_extract(
    parser: Parser, use: Name, indices: list[Name] | None, written: DictAttr | None, type: Type
) -> Operation:
    indices = indices or []
    operands = parser.resolve([use, *indices], [type, *[INDEX] * len(indices)])
    return parser.create("tensor.extract", operands, [type.element], written)


@TENSOR.printer("extract")
def print_extract(printer: Printer, op: Operation) -> None:
    tensor, *indices = op.operands
    printer.write(f" {printer.values([tensor])}[{printer.values(indices)}]", printer.attributes(op))
    printer.write(" : ", printer.show(tensor.type))


@TENSOR.on(RESULT_NAME, "extract")
def name_extract(op: Operation) -> str:
    return "extracted"
