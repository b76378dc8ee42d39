"""Functions, calls and returns."""

from typing import NamedTuple

from tfopt.dialects.func import FUNC
from tfopt.ir import (
    NO_ATTRIBUTES,
    DictAttr,
    FunctionType,
    Operation,
    Region,
    StringAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
    Where,
    functions,
)
from tfopt.ir.term import identifier
from tfopt.syntax.parser import Parser, TypedUses
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name, NamedArgument
from tfopt.syntax.value_names import RESULT_NAME

_IN_SIGNATURE = ("sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs")


class _Slot(NamedTuple):
    """An argument or a result of a function."""

    type: Type
    attributes: DictAttr
    parameter: NamedArgument | None = None


@FUNC.action
def func_parameter(
    parser: Parser, name: str | None, type: Type, written: DictAttr | None, location: Where | None
) -> list[_Slot]:
    """One parameter, and those after it that differ only in name: a model has thousands in a row."""
    attributes = written or NO_ATTRIBUTES
    if name is None:
        return [_Slot(type, attributes)]
    slots = [
        _Slot(type, attributes, NamedArgument(Name(name, parser.start), type, location or parser.here()))
    ]
    if parser.fast_path and location is None:
        for twin in parser.fast_path.read_twins(parser.start + len(name)):
            slots.append(_Slot(type, attributes, NamedArgument(twin, type, (parser.source, twin.offset))))
    return slots


@FUNC.action
def func_result(parser: Parser, type: Type, written: DictAttr | None = None) -> _Slot:
    return _Slot(type, written or NO_ATTRIBUTES)


@FUNC.action
def func_header(
    parser: Parser,
    visibility: str | None,
    name: str,
    parameters: list[list[_Slot]],
    results: list[_Slot] | None,
    written: DictAttr | None,
) -> Operation:
    for key in _IN_SIGNATURE[:3]:
        if written and key in written:
            advice = "should not be specified in the explicit attribute dictionary"
            raise parser.custom_error(f"'{key}' is an inferred attribute and {advice}")
    arguments = [slot for run in parameters for slot in run]
    parser.entry_parameters = [slot.parameter for slot in arguments if slot.parameter]
    if 0 < len(parser.entry_parameters) < len(arguments):
        raise parser.custom_error("expected either all arguments to be named, or none")
    results = results or []
    function = parser.create(
        "func.func",
        written=written,
        regions=[Region()],
        sym_name=StringAttr(name),
        sym_visibility=StringAttr(visibility) if visibility else None,
        function_type=TypeAttr(
            FunctionType([slot.type for slot in arguments], [slot.type for slot in results])
        ),
    )
    if any(slot.attributes for slot in arguments):
        functions.set_argument_attributes(function, [slot.attributes for slot in arguments])
    if any(slot.attributes for slot in results):
        functions.set_result_attributes(function, [slot.attributes for slot in results])
    if parser.fast_path and not parser.aliases.expansion:  # each use of an alias counts towards a limit
        parser.fast_path.headers.remember(function, parser.entry_parameters, parser.start, parser.end)
    return function


@FUNC.action
def func_func(parser: Parser, function: Operation, body: Region | None) -> Operation:
    parser.entry_parameters = ()
    if body is not None:
        if not body.blocks:
            raise parser.custom_error("expected non-empty function body")
        function.regions[0].set_blocks(body.blocks)
    return function


@FUNC.printer("func")
def print_func(printer: Printer, op: Operation) -> None:
    print_function(printer, op, default_dialect="func")


def print_function(printer: Printer, op: Operation, default_dialect: str) -> None:
    def slot(type: Type, attributes: DictAttr) -> str:
        return f"{printer.show(type)} {printer.show(attributes)}" if attributes else printer.show(type)

    type = functions.type_of(op)
    attributes = functions.argument_attributes(op)
    if functions.is_declaration(op):
        arguments = list(map(slot, type.inputs, attributes))
    else:
        printer.name_values(op.regions[0])
        arguments = list(map(printer.argument, op.body.arguments, attributes))
    visibility = op.string("sym_visibility")
    printer.write(f" {visibility}" if visibility else "")
    printer.write(f" @{identifier(functions.name_of(op))}({', '.join(arguments)})")
    if type.results:
        attributes = functions.result_attributes(op)
        results = ", ".join(map(slot, type.results, attributes))
        is_bare = (
            len(type.results) == 1 and not attributes[0] and not isinstance(type.results[0], FunctionType)
        )
        printer.write(f" -> {results}" if is_bare else f" -> ({results})")
    printer.write(printer.attributes(op, *_IN_SIGNATURE, keyword=" attributes"))
    if not functions.is_declaration(op):
        printer.write(" ")
        printer.region(op.regions[0], default_dialect)


@FUNC.action
def func_return(parser: Parser, written: DictAttr | None, values: TypedUses | None) -> Operation:
    return parser.create("func.return", parser.resolve_typed(values), (), written)


@FUNC.printer("return")
def print_return(printer: Printer, op: Operation) -> None:
    printer.write(printer.attributes(op), printer.typed_values(op.operands))


@FUNC.action
def func_call(
    parser: Parser, callee: str, uses: list[Name], written: DictAttr | None, type: FunctionType
) -> Operation:
    operands = parser.resolve(uses, type.inputs)
    return parser.create("func.call", operands, type.results, written, callee=SymbolRefAttr(callee))


@FUNC.printer("call")
def print_call(printer: Printer, op: Operation) -> None:
    printer.write(f" {op.attr('callee')}({printer.values(op.operands)})", printer.attributes(op, "callee"))
    printer.write(" : ", printer.function_type(op))


@FUNC.action
def func_call_indirect(
    parser: Parser, callee: Name, uses: list[Name], written: DictAttr | None, type: FunctionType
) -> Operation:
    operands = parser.resolve([callee, *uses], [type, *type.inputs])
    return parser.create("func.call_indirect", operands, type.results, written)


@FUNC.printer("call_indirect")
def print_call_indirect(printer: Printer, op: Operation) -> None:
    callee, *arguments = op.operands
    printer.write(f" {printer.values([callee])}({printer.values(arguments)})", printer.attributes(op))
    printer.write(" : ", printer.show(callee.type))


@FUNC.action
def func_constant(parser: Parser, written: DictAttr | None, name: str, type: Type) -> Operation:
    return parser.create("func.constant", (), [type], written, value=SymbolRefAttr(name))


@FUNC.printer("constant")
def print_constant(printer: Printer, op: Operation) -> None:
    printer.write(printer.attributes(op, "value"), f" {op.attr('value')} : {printer.show(op.result.type)}")


@FUNC.on(RESULT_NAME, "constant")
def name_constant(op: Operation) -> str:
    return "f"
