"""The types and the custom forms of the tfr dialect. Its functions are written as those of `func` are."""

from typing import Any

from tfopt.dialects.func import forms as func
from tfopt.dialects.tfr import CALL, FUNC, TFR
from tfopt.dialects.tfr.types import ATTR, TENSOR, TENSOR_LIST, KeyedType
from tfopt.errors import suggestion
from tfopt.ir import Attribute, DictAttr, FunctionType, Operation, Region, SymbolRefAttr, Type
from tfopt.syntax.parser import Parser, TypedUses
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name

_QUERIED: dict[str, list[Type]] = {
    "tfr.equal": [ATTR, ATTR],
    "tfr.get_element_type": [TENSOR],
    "tfr.get_length": [TENSOR_LIST],
    "tfr.get_shape": [TENSOR],
}


@TFR.action
def tfr_type(parser: Parser, word: str, keys: list[str] | None) -> Type:
    name = word.removeprefix("!tfr.")
    if name == "attr":
        return ATTR
    if name not in (TENSOR.name, TENSOR_LIST.name):
        raise parser.error(f"unknown type {name}{suggestion(name, ['attr', TENSOR.name, TENSOR_LIST.name])}")
    return KeyedType(name, keys or ())


@TFR.action
def tfr_parameter(parser: Parser, *parts: Any) -> object:
    return func.func_parameter(parser, *parts)


@TFR.action
def tfr_result(parser: Parser, type: Type, written: DictAttr | None = None) -> object:
    return func.func_result(parser, type, written)


@TFR.action
def tfr_header(parser: Parser, *parts: Any) -> Operation:
    return parser.create(FUNC, (), (), func.func_header(parser, *parts).attributes, [Region()])


@TFR.action
def tfr_func(parser: Parser, function: Operation, body: Region | None) -> Operation:
    return func.func_func(parser, function, body)


@TFR.printer("func")
def print_func(printer: Printer, op: Operation) -> None:
    func.print_function(printer, op, default_dialect="")


@TFR.action
def tfr_return(parser: Parser, written: DictAttr | None, values: TypedUses | None) -> Operation:
    return parser.create("tfr.return", parser.resolve_typed(values), (), written)


@TFR.printer("return")
def print_return(printer: Printer, op: Operation) -> None:
    func.print_return(printer, op)


@TFR.action
def tfr_call(
    parser: Parser, callee: str, uses: list[Name], written: DictAttr | None, type: FunctionType
) -> Operation:
    operands = parser.resolve(uses, type.inputs)
    return parser.create(CALL, operands, type.results, written, callee=SymbolRefAttr(callee))


@TFR.printer("call")
def print_call(printer: Printer, op: Operation) -> None:
    func.print_call(printer, op)


@TFR.action
def tfr_constant(parser: Parser, value: Attribute, written: DictAttr | None, type: Type) -> Operation:
    return parser.create("tfr.constant", (), [type], written, value=value)


@TFR.printer("constant")
def print_constant(printer: Printer, op: Operation) -> None:
    printer.write(" ", printer.show(op.attributes["value"]), printer.attributes(op, "value"))
    printer.write(" -> ", printer.types(op.result_types))


@TFR.action
def tfr_query(parser: Parser, name: str, uses: list[Name], written: DictAttr | None, type: Type) -> Operation:
    return parser.create(name, parser.resolve(uses, _QUERIED[name]), [type], written)


@TFR.printer("equal get_element_type get_length get_shape")
def print_query(printer: Printer, op: Operation) -> None:
    printer.write(" ", printer.values(op.operands), printer.attributes(op))
    printer.write(" -> ", printer.types(op.result_types))


@TFR.action
def tfr_get_element(
    parser: Parser, items: Name, index: Name, written: DictAttr | None, type: FunctionType
) -> Operation:
    return parser.create(
        "tfr.get_element", parser.resolve([items, index], type.inputs), type.results, written
    )


@TFR.printer("get_element")
def print_get_element(printer: Printer, op: Operation) -> None:
    printer.write(f" {printer.values(op.operands[:1])}[{printer.values(op.operands[1:])}]")
    printer.write(printer.attributes(op), " : ", printer.function_type(op))


@TFR.action
def tfr_quant(
    parser: Parser, name: str, uses: list[Name], written: DictAttr | None, type: FunctionType
) -> Operation:
    return parser.create(name, parser.resolve(uses, type.inputs), type.results, written)


@TFR.printer("quant_act_range quant_qparam quant_raw_data quant_rescale quant_scale_factor")
def print_quant(printer: Printer, op: Operation) -> None:
    printer.write(
        f"({printer.values(op.operands)})", printer.attributes(op), " : ", printer.function_type(op)
    )
