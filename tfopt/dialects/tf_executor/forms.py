"""The tf_executor dialect. In its short forms, operands past those that the type speaks for are controls."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from tfopt.dialects.tf_executor import SINK, SOURCE, TF_EXECUTOR
from tfopt.ir import (
    CONTROL,
    I1,
    I32,
    I64,
    NO_ATTRIBUTES,
    TOKEN,
    DictAttr,
    FunctionType,
    IntegerAttr,
    Operation,
    Region,
    StringAttr,
    TensorType,
    Type,
    Value,
    Where,
    bool_attr,
)
from tfopt.ir.fast_constructors import wrap_in_island
from tfopt.opdefs.type_rules import can_flow
from tfopt.syntax.actions.words import Number, to_integer
from tfopt.syntax.parser import Parser, TypedUses
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name

MAX_SWITCH_OUTPUTS = 100_000

_PREDICATE = TensorType((), I1)
_INDEX = TensorType((), I32)
_DEFAULT_ITERATIONS = 10


def _with_controls(parser: Parser, uses: Sequence[Name] | None, *types: Type) -> list[Value]:
    uses = uses or []
    data = [*map(partial(_type_if_defined, parser), uses, types), *types[len(uses) :]]
    return parser.resolve(uses, [*data, *[CONTROL] * (len(uses) - len(types))])


def _type_if_defined(parser: Parser, use: Name, written: Type) -> Type:
    """The short forms have no room for an operand's own type, which need only flow into the written one."""
    value = parser.scopes.values.get(use.text)
    return value.type if value and can_flow(value.type, written) else written


def _only(parser: Parser, types: list[Type]) -> Type:
    if len(types) != 1:
        raise parser.custom_error(" expects only a single data type", parser.after_name())
    return types[0]


def _print_flow(printer: Printer, op: Operation, short_type: Type | None) -> None:
    type = printer.show(short_type) if short_type else printer.function_type(op)
    printer.write(f" {printer.values(op.operands)} : {type}", printer.attributes(op))


# Graphs and islands


@TF_EXECUTOR.action
def executor_graph_body(parser: Parser, body: Region) -> tuple[Region, int]:
    return body, parser.start


@TF_EXECUTOR.action
def executor_graph(parser: Parser, body_at: tuple[Region, int], written: DictAttr | None) -> Operation:
    body, offset = body_at
    if len(body.blocks) > 1:
        raise parser.custom_error("expects a single block region", offset)
    fetch = parser.terminate(body, "tf_executor.fetch")
    if fetch.name != "tf_executor.fetch":
        raise parser.custom_error("expects a tf_executor.fetch terminator", offset)
    types = takewhile(lambda type: type is not CONTROL, fetch.operand_types)
    return parser.create("tf_executor.graph", (), types, written, [body])


@TF_EXECUTOR.printer("graph")
def print_graph(printer: Printer, op: Operation) -> None:
    printer.write(" ")
    printer.region(op.regions[0])
    printer.write(printer.attributes(op))


@TF_EXECUTOR.action
def executor_island(
    parser: Parser, uses: list[Name] | None, body: Region, written: DictAttr | None
) -> Operation:
    types = *parser.terminate(body, "tf_executor.yield").operand_types, CONTROL
    return parser.create("tf_executor.island", _with_controls(parser, uses), types, written, [body])


@TF_EXECUTOR.action
def executor_wrapping_island(
    parser: Parser, uses: list[Name] | None, op: Operation, location: Where | None, written: DictAttr | None
) -> Operation:
    op.where = location or op.where
    island = wrap_in_island(op, _with_controls(parser, uses))
    island.attributes = written or NO_ATTRIBUTES
    return island


@TF_EXECUTOR.printer("island")
def print_island(printer: Printer, op: Operation) -> None:
    """Print the long form. The printer itself deals with `wraps`, as most lines of a graph have it."""
    printer.write(f"({printer.values(op.operands)})" if op.operands else "")
    print_graph(printer, op)


@TF_EXECUTOR.action
def executor_terminator(
    parser: Parser, name: str, values: TypedUses | None, written: DictAttr | None
) -> Operation:
    return parser.create(name, parser.resolve_typed(values), (), written)


@TF_EXECUTOR.printer("fetch yield")
def print_terminator(printer: Printer, op: Operation) -> None:
    printer.write(printer.typed_values(op.operands), printer.attributes(op))


# Conditionals


@TF_EXECUTOR.action
def executor_switch(
    parser: Parser, uses: list[Name] | None, types: list[Type], written: DictAttr | None
) -> Operation:
    type = _only(parser, types)
    if not isinstance(type, FunctionType):
        type = FunctionType([type, _PREDICATE][: len(uses or [])], [type, type, CONTROL])
    if len(type.inputs) < 2:
        raise parser.custom_error(" expects a single data type and a predicate")
    return parser.create(
        "tf_executor.Switch", _with_controls(parser, uses, *type.inputs), type.results, written
    )


@TF_EXECUTOR.printer("Switch")
def print_switch(printer: Printer, op: Operation) -> None:
    data, predicate = op.operand_types[:2]
    is_short = op.result_types[:2] == (data, data) and predicate.shape is not None
    _print_flow(printer, op, data if is_short else None)


@TF_EXECUTOR.action
def executor_switch_n(
    parser: Parser,
    data: Name,
    index: Name,
    number: Number,
    controls: list[Name] | None,
    types: list[Type],
    written: DictAttr | None,
) -> Operation:
    type = _only(parser, types)
    count = to_integer(parser, number, I64)
    if count <= 0:
        raise parser.custom_error(" expects a positive number of outputs")
    if count > MAX_SWITCH_OUTPUTS:
        raise parser.custom_error(f"has more outputs than the limit of {MAX_SWITCH_OUTPUTS:,}")
    operands = _with_controls(parser, [data, index, *(controls or [])], type, _INDEX)
    results = [*[type] * count, CONTROL]
    return parser.create("tf_executor._SwitchN", operands, results, written, num_outs=IntegerAttr(count))


@TF_EXECUTOR.printer("_SwitchN")
def print_switch_n(printer: Printer, op: Operation) -> None:
    printer.write(f" {printer.values(op.operands[:2])} of {len(op.results) - 1}")
    printer.write(f" ({printer.values(op.operands[2:])})" if op.operands[2:] else "")
    printer.write(" : ", printer.show(op.results[0].type), printer.attributes(op, "num_outs"))


@TF_EXECUTOR.action
def executor_merge(
    parser: Parser, uses: list[Name] | None, types: list[Type], written: DictAttr | None
) -> Operation:
    type = _only(parser, types)
    if isinstance(type, FunctionType):
        return parser.create(
            "tf_executor.Merge", parser.resolve(uses or [], type.inputs), type.results, written
        )
    operands = _with_controls(parser, uses, type, type)
    return parser.create("tf_executor.Merge", operands, [type, _INDEX, CONTROL], written)


@TF_EXECUTOR.printer("Merge")
def print_merge(printer: Printer, op: Operation) -> None:
    output = op.results[0].type
    is_short = [type for type in op.operand_types if type is not CONTROL] == [output, output]
    _print_flow(printer, op, output if is_short else None)


# Loops


@TF_EXECUTOR.action
def executor_frame(parser: Parser, name: str, iterations: Number | None, constant: object) -> DictAttr:
    count = _DEFAULT_ITERATIONS if iterations is None else to_integer(parser, iterations, I64)
    return DictAttr(
        {
            "frame_name": StringAttr(name),
            "parallel_iterations": IntegerAttr(count),
            "is_constant": bool_attr(constant is not None),
        }
    )


@TF_EXECUTOR.action
def executor_enter(
    parser: Parser, uses: list[Name] | None, frame: DictAttr, types: list[Type], written: DictAttr | None
) -> Operation:
    if not uses:
        raise parser.custom_error(" expects at least one data operand", parser.after_name())
    type = _only(parser, types)
    if not isinstance(type, FunctionType):
        type = FunctionType([type], [type, CONTROL])
    if not type.inputs:
        raise parser.custom_error(" expects a data input")
    operands = _with_controls(parser, uses, *type.inputs)
    return parser.create("tf_executor.Enter", operands, type.results, (written or NO_ATTRIBUTES) | frame)


@TF_EXECUTOR.printer("Enter")
def print_enter(printer: Printer, op: Operation) -> None:
    iterations = op.integer("parallel_iterations", _DEFAULT_ITERATIONS)
    printer.write(f" {printer.values(op.operands)} frame {op.attr('frame_name')}")
    printer.write("" if iterations == _DEFAULT_ITERATIONS else f" parallel_iterations {iterations}")
    printer.write(" constant  : " if op.flag("is_constant") else " : ")
    output = op.results[0].type
    printer.write(printer.show(output) if op.operands[0].type is output else printer.function_type(op))
    printer.write(printer.attributes(op, "frame_name", "parallel_iterations", "is_constant"))


@TF_EXECUTOR.action
def executor_exit(parser: Parser, uses: list[Name], types: list[Type], written: DictAttr | None) -> Operation:
    type = _only(parser, types)
    return parser.create("tf_executor.Exit", _with_controls(parser, uses, type), [type, CONTROL], written)


@TF_EXECUTOR.printer("Exit")
def print_exit(printer: Printer, op: Operation) -> None:
    _print_flow(printer, op, op.results[0].type)


@TF_EXECUTOR.action
def executor_loop_cond(
    parser: Parser, uses: list[Name] | None, types: list[Type], written: DictAttr | None
) -> Operation:
    if not uses:
        raise parser.custom_error("expects at least one operand")
    type = types[0] if isinstance(types[0], FunctionType) else FunctionType(types, [*types, CONTROL])
    if len(types) != 1 or sum(input is not CONTROL for input in type.inputs) != 1:
        raise parser.custom_error(" expects a single data type")
    operands = _with_controls(parser, uses, *type.inputs)
    return parser.create("tf_executor.LoopCond", operands, type.results, written)


@TF_EXECUTOR.printer("LoopCond")
def print_loop_cond(printer: Printer, op: Operation) -> None:
    output = op.results[0].type
    _print_flow(printer, op, output if op.operands[0].type is output else None)


@TF_EXECUTOR.action
def executor_source(parser: Parser, type: Type, written: DictAttr | None) -> Operation:
    return parser.create(SOURCE, (), [type, TOKEN, CONTROL], written)


@TF_EXECUTOR.printer("NextIteration.Source")
def print_source(printer: Printer, op: Operation) -> None:
    printer.write(" : ", printer.show(op.results[0].type), printer.attributes(op))


@TF_EXECUTOR.action
def executor_sink(
    parser: Parser, token: Name, uses: list[Name], type: Type, written: DictAttr | None
) -> Operation:
    operands = _with_controls(parser, [token, *uses], TOKEN, type)
    return parser.create(SINK, operands, (), written)


@TF_EXECUTOR.printer("NextIteration.Sink")
def print_sink(printer: Printer, op: Operation) -> None:
    token, *rest = op.operands
    printer.write(f"[{printer.values([token])}] {printer.values(rest)} : {printer.show(rest[0].type)}")
    printer.write(printer.attributes(op))


@TF_EXECUTOR.action
def executor_control_trigger(parser: Parser, uses: list[Name] | None, written: DictAttr | None) -> Operation:
    return parser.create("tf_executor.ControlTrigger", _with_controls(parser, uses), [CONTROL], written)


@TF_EXECUTOR.action
def executor_lone_trigger(parser: Parser, token: str) -> Operation:
    return executor_control_trigger(parser, None, None)


@TF_EXECUTOR.printer("ControlTrigger")
def print_control_trigger(printer: Printer, op: Operation) -> None:
    printer.write(" ", printer.values(op.operands), printer.attributes(op))
