"""Writing the custom forms that `stablehlo` and `mhlo` have in common, and those of `stablehlo` alone."""

from collections.abc import Callable

from tfopt.dialects.stablehlo.notation import NOTATIONS, WINDOW, spell_settings, spell_value
from tfopt.dialects.stablehlo.settings import mnemonic_of, setting
from tfopt.ir import Operation, Region, StructAttr, SymbolRefAttr
from tfopt.ir.term import quote
from tfopt.syntax.printer import Printer


def print_by_notation(printer: Printer, op: Operation) -> None:
    items, spelled = spell_settings(op)
    if op.operands:
        items.insert(0, printer.values(op.operands))
    if mnemonic_of(op) == "compare":
        items = [setting(op, "comparison_direction"), *items, *filter(None, [setting(op, "compare_type")])]
        spelled = ["comparison_direction", "compare_type"]
    short = NOTATIONS[mnemonic_of(op)].short_types(op)
    printer.write(f" {', '.join(items)}" if items else "", printer.attributes(op, *spelled), " : ")
    printer.write(printer.function_type(op) if short is None else printer.types(short))


def _finish(printer: Printer, op: Operation, *spelled: str) -> None:
    printer.write(printer.attributes(op, *spelled), " : ", printer.function_type(op))


def print_constant(printer: Printer, op: Operation) -> None:
    printer.write(printer.attributes(op, "value"), " ", printer.show(op.attributes["value"]))


def print_return(printer: Printer, op: Operation) -> None:
    printer.write(" ", printer.values(op.operands), printer.attributes(op))
    printer.write(f" : {printer.types(op.operand_types)}" if op.operands else "")


def print_barrier(printer: Printer, op: Operation) -> None:
    printer.write(printer.attributes(op), printer.typed_values(op.operands) or "()")


def print_tuple_element(printer: Printer, op: Operation) -> None:
    printer.write(f" {printer.values(op.operands)}[{setting(op, 'index')}]")
    _finish(printer, op, "index")


def print_custom_call(printer: Printer, op: Operation) -> None:
    printer.write(f" {SymbolRefAttr(setting(op, 'call_target_name'))}({printer.values(op.operands)})")
    _finish(printer, op, "call_target_name")


def print_composite(printer: Printer, op: Operation) -> None:
    printer.write(f" {quote(setting(op, 'name'))} {printer.values(op.operands)}".rstrip())
    _finish(printer, op, "name")


def print_slice(printer: Printer, op: Operation) -> None:
    keys = "start_indices", "limit_indices", "strides"
    bounds = zip(*[setting(op, key) for key in keys], strict=True)
    ranges = [f"{start}:{limit}" + (f":{stride}" if stride != 1 else "") for start, limit, stride in bounds]
    printer.write(f" {printer.values(op.operands)} [{', '.join(ranges)}]")
    _finish(printer, op, *keys)


def print_convolution(printer: Printer, op: Operation) -> None:
    window = {word: setting(op, key) for word, key in WINDOW.items() if op.has_attr(key)}
    if "reverse" in window and op.dialect == "stablehlo":
        window["reverse"] = list(map(bool, window["reverse"]))
    entries = ", ".join(f"{word} = {spell_value(value)}" for word, value in window.items())
    layout = op.attr("dimension_numbers", StructAttr)
    assert layout is not None
    printer.write(f"({printer.values(op.operands)}) dim_numbers = {layout.body}, window = {{{entries}}}")
    _finish(printer, op, "dimension_numbers", *WINDOW.values())


def commutative_ops(dialect: str) -> list[str]:
    return [f"{dialect}.{name}" for name in ("add", "and", "maximum", "minimum", "multiply", "or", "xor")]


def lone_op_of(region: Region) -> Operation | None:
    """The op that a region applies to its arguments, in order, if it does nothing else."""
    inner = region.entry.wrapped_op()
    return inner if inner and list(inner.operands) == list(region.entry.arguments) else None


def print_reduce(printer: Printer, op: Operation) -> None:
    count, body = len(op.results), op.regions[0]
    inputs = [printer.values([operand]) for operand in op.operands]
    printer.write(", ".join(f"({inputs[index]} init: {inputs[index + count]})" for index in range(count)))
    inner = lone_op_of(body)
    is_short = inner and inner.name in commutative_ops(op.dialect) and not inner.attributes
    if inner and is_short and op.operands[0].type.element is op.result.type.element:
        printer.write(f" applies {inner.name} across dimensions = {setting(op, 'dimensions')}")
        _finish(printer, op, "dimensions")
        return
    printer.write(f" across dimensions = {setting(op, 'dimensions')}")
    _finish(printer, op, "dimensions")
    printer.name_values(body)
    arguments = list(map(printer.argument, body.entry.arguments))
    pairs = [f"({arguments[index]}, {arguments[index + count]}) " for index in range(count)]
    printer.write(f"\n{printer.indent} reducer", *pairs, " ")
    printer.region(body)


def name_loop_variable(op: Operation) -> str:
    return "iterArg"


def print_while(printer: Printer, op: Operation) -> None:
    condition, body = op.regions
    printer.name_values(condition)
    names = [printer.values([each]) for each in condition.entry.arguments]
    variables = [
        f"{name} = {printer.values([value])}" for name, value in zip(names, op.operands, strict=True)
    ]
    printer.write(f"({', '.join(variables)})", f" : {printer.types(op.operand_types)}" if variables else "")
    printer.write(printer.attributes(op, keyword=" attributes"), f"\n{printer.indent}cond ")
    printer.region(condition)
    printer.write(" do ")
    printer.name_values(body)
    printer.rename(body.entry.arguments, names)
    printer.region(body)


OWN_FORMS: dict[str, Callable[[Printer, Operation], None]] = {
    "composite": print_composite,
    "constant": print_constant,
    "convolution": print_convolution,
    "custom_call": print_custom_call,
    "get_tuple_element": print_tuple_element,
    "optimization_barrier": print_barrier,
    "reduce": print_reduce,
    "return": print_return,
    "while": print_while,
}
"""The ops of both dialects that have no `Notation`."""
