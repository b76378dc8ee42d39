"""Conditionals and loops, and their terminators."""

from collections.abc import Sequence

from tfopt.dialects.func.forms import print_return
from tfopt.dialects.scf import SCF
from tfopt.ir import I1, INDEX, DictAttr, FunctionType, Operation, Region, Type, Value
from tfopt.syntax.parser import Parser, TypedUses
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name, NamedArgument


@SCF.action
def scf_if(
    parser: Parser,
    use: Name,
    types: Sequence[Type] | None,
    then: Region,
    otherwise: Region | None,
    written: DictAttr | None,
) -> Operation:
    for region in filter(None, (then, otherwise)):
        parser.terminate(region, "scf.yield")
    regions = [then, otherwise or Region()]
    return parser.create("scf.if", parser.resolve([use], [I1]), types or (), written, regions)


@SCF.printer("if")
def print_if(printer: Printer, op: Operation) -> None:
    then, otherwise = op.regions
    printer.write(" ", printer.values(op.operands))
    printer.write(f" -> ({printer.types(op.result_types)}) " if op.results else " ")
    printer.region(then, with_terminators=bool(op.results))
    if otherwise.blocks:
        printer.write(" else ")
        printer.region(otherwise, with_terminators=bool(op.results))
    printer.write(printer.attributes(op))


@SCF.action
def scf_assignment(parser: Parser, name: str, use: Name) -> tuple[Name, Name]:
    return Name(name, parser.start), use


@SCF.action
def scf_for_header(
    parser: Parser,
    start: tuple[Name, Name],
    limit: Name,
    step: Name,
    carried: tuple[list[tuple[Name, Name]], Sequence[Type]] | None,
    counter: Type | None,
) -> list[Value]:
    assignments, types = carried or ([], ())
    if len(assignments) != len(types):
        raise parser.custom_error("mismatch in number of loop-carried values and defined values")
    counter = counter or INDEX
    parser.entry_parameters = [
        NamedArgument(name, each, (parser.source, name.offset))
        for (name, _), each in zip([start, *assignments], [counter, *types], strict=True)
    ]
    return parser.resolve([start[1], limit, step, *(use for _, use in assignments)], [*[counter] * 3, *types])


@SCF.action
def scf_for(parser: Parser, operands: list[Value], body: Region, written: DictAttr | None) -> Operation:
    parser.terminate(body, "scf.yield")
    return parser.create("scf.for", operands, [each.type for each in operands[3:]], written, [body])


@SCF.printer("for")
def print_for(printer: Printer, op: Operation) -> None:
    printer.name_values(op.regions[0])
    counter, *names = (printer.values([argument]) for argument in op.body.arguments)
    start, limit, step, *initial = (printer.values([operand]) for operand in op.operands)
    printer.write(f" {counter} = {start} to {limit} step {step}")
    if names:
        assignments = ", ".join(f"{name} = {value}" for name, value in zip(names, initial, strict=True))
        printer.write(f" iter_args({assignments}) -> ({printer.types(op.result_types)})")
    type = op.operands[0].type
    printer.write(" " if type is INDEX else f"  : {printer.show(type)} ")
    printer.region(op.regions[0], with_terminators=bool(names))
    printer.write(printer.attributes(op))


@SCF.action
def scf_while_header(
    parser: Parser, assignments: list[tuple[Name, Name]] | None, type: FunctionType
) -> tuple[list[Value], FunctionType]:
    assignments = assignments or []
    if len(assignments) != len(type.inputs):
        counts = f"(expected {len(assignments)} got {len(type.inputs)})"
        raise parser.custom_error(f"expected as many input types as operands {counts}")
    parser.entry_parameters = [
        NamedArgument(name, each, (parser.source, name.offset))
        for (name, _), each in zip(assignments, type.inputs, strict=True)
    ]
    return parser.resolve([use for _, use in assignments], type.inputs), type


@SCF.action
def scf_while(
    parser: Parser,
    header: tuple[list[Value], FunctionType],
    before: Region,
    after: Region,
    written: DictAttr | None,
) -> Operation:
    operands, type = header
    return parser.create("scf.while", operands, type.results, written, [before, after])


@SCF.printer("while")
def print_while(printer: Printer, op: Operation) -> None:
    before, after = op.regions
    printer.name_values(before)
    pairs = zip(before.entry.arguments, op.operands, strict=True)
    assignments = ", ".join(f"{printer.values([name])} = {printer.values([value])}" for name, value in pairs)
    printer.write(f" ({assignments})" if assignments else "", " : ", printer.function_type(op), " ")
    printer.region(before)
    printer.write(" do ")
    printer.region(after, with_entry_label=True)
    printer.write(printer.attributes(op, keyword=" attributes"))


@SCF.action
def scf_condition(parser: Parser, use: Name, written: DictAttr | None, values: TypedUses | None) -> Operation:
    operands = [*parser.resolve([use], [I1]), *parser.resolve_typed(values)]
    return parser.create("scf.condition", operands, (), written)


@SCF.printer("condition")
def print_condition(printer: Printer, op: Operation) -> None:
    printer.write(f"({printer.values(op.operands[:1])})", printer.attributes(op))
    printer.write(printer.typed_values(op.operands[1:]))


@SCF.action
def scf_yield(parser: Parser, written: DictAttr | None, values: TypedUses | None) -> Operation:
    return parser.create("scf.yield", parser.resolve_typed(values), (), written)


SCF.printer("yield")(print_return)
