"""The custom forms of the shape dialect."""

from collections.abc import Sequence

from tfopt.dialects.func.forms import print_return
from tfopt.dialects.shape import SHAPE_DIALECT, WITNESS
from tfopt.ir import INDEX, DenseAttr, DictAttr, Operation, Region, TensorType, Type, bool_attr
from tfopt.opdefs.view import integers_of
from tfopt.syntax.actions.words import Number, to_integer
from tfopt.syntax.parser import Parser, TypedUses
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name


@SHAPE_DIALECT.action
def shape_computation(
    parser: Parser, name: str, uses: list[Name], written: DictAttr | None, types: list[Type], result: Type
) -> Operation:
    return parser.create(name, parser.resolve(uses, types), [result], written)


@SHAPE_DIALECT.printer("broadcast concat get_extent num_elements shape_of to_extent_tensor")
def print_computation(printer: Printer, op: Operation) -> None:
    print_constraint(printer, op)
    printer.write(" -> ", printer.types(op.result_types))


@SHAPE_DIALECT.action
def shape_constraint(
    parser: Parser, name: str, uses: list[Name], written: DictAttr | None, types: list[Type]
) -> Operation:
    return parser.create(name, parser.resolve(uses, types), [WITNESS], written)


@SHAPE_DIALECT.printer("cstr_broadcastable cstr_eq")
def print_constraint(printer: Printer, op: Operation) -> None:
    printer.write(
        " ", printer.values(op.operands), printer.attributes(op), " : ", printer.types(op.operand_types)
    )


@SHAPE_DIALECT.action
def shape_assuming(
    parser: Parser, use: Name, types: Sequence[Type] | None, body: Region, written: DictAttr | None
) -> Operation:
    parser.terminate(body, "shape.assuming_yield")
    return parser.create("shape.assuming", parser.resolve([use], [WITNESS]), types or (), written, [body])


@SHAPE_DIALECT.printer("assuming")
def print_assuming(printer: Printer, op: Operation) -> None:
    printer.write(
        " ", printer.values(op.operands), f" -> ({printer.types(op.result_types)}) " if op.results else " "
    )
    printer.region(op.regions[0], with_terminators=bool(op.results))
    printer.write(printer.attributes(op))


@SHAPE_DIALECT.action
def shape_assuming_all(parser: Parser, uses: list[Name], written: DictAttr | None) -> Operation:
    return parser.create(
        "shape.assuming_all", parser.resolve(uses, [WITNESS] * len(uses)), [WITNESS], written
    )


@SHAPE_DIALECT.printer("assuming_all")
def print_assuming_all(printer: Printer, op: Operation) -> None:
    printer.write(" ", printer.values(op.operands), printer.attributes(op))


@SHAPE_DIALECT.action
def shape_yield(parser: Parser, written: DictAttr | None, values: TypedUses | None) -> Operation:
    return parser.create("shape.assuming_yield", parser.resolve_typed(values), (), written)


SHAPE_DIALECT.printer("assuming_yield")(print_return)


@SHAPE_DIALECT.action
def shape_constant(parser: Parser, written: DictAttr | None, extents: list[Number], type: Type) -> Operation:
    value = DenseAttr.of(
        TensorType([len(extents)], INDEX), [to_integer(parser, each, INDEX) for each in extents]
    )
    return parser.create("shape.const_shape", (), [type], written, shape=value)


@SHAPE_DIALECT.printer("const_shape")
def print_constant(printer: Printer, op: Operation) -> None:
    printer.write(
        printer.attributes(op, "shape"),
        f" {integers_of(op.attr('shape'))} : {printer.types(op.result_types)}",
    )


@SHAPE_DIALECT.action
def shape_witness(parser: Parser, literal: Number, written: DictAttr | None) -> Operation:
    return parser.create(
        "shape.const_witness", (), [WITNESS], written, passing=bool_attr(literal.text == "true")
    )


@SHAPE_DIALECT.printer("const_witness")
def print_witness(printer: Printer, op: Operation) -> None:
    printer.write(" ", printer.show(op.attributes["passing"]), printer.attributes(op, "passing"))
