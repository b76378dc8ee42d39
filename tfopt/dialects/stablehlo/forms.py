"""Reading the custom forms of `stablehlo` and `mhlo`. `printers.py` writes them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from tfopt.dialects.stablehlo import STABLEHLO, printers
from tfopt.dialects.stablehlo.notation import NOTATIONS, WINDOW, read_setting, read_settings, spell_value
from tfopt.dialects.stablehlo.settings import make_setting
from tfopt.errors import Error, suggestion
from tfopt.ir import (
    I32,
    I64,
    Attribute,
    Block,
    Builder,
    DictAttr,
    FunctionType,
    IntegerAttr,
    IntegerType,
    Operation,
    Region,
    StringAttr,
    TensorType,
    Type,
    Value,
)
from tfopt.opdefs import lookup
from tfopt.syntax.actions.words import Number, to_integer
from tfopt.syntax.expectations import unknown_custom_op
from tfopt.syntax.parser import Parser, TypedUses
from tfopt.syntax.scopes import Name, NamedArgument
from tfopt.syntax.value_names import REGION_ARGUMENT_NAME, RESULT_NAME

STABLEHLO.printer(*[name for name in NOTATIONS if name != "erf"])(printers.print_by_notation)
STABLEHLO.printer("slice")(printers.print_slice)
for _name, _printer in printers.OWN_FORMS.items():
    STABLEHLO.printer(_name)(_printer)
STABLEHLO.on(REGION_ARGUMENT_NAME, "while")(printers.name_loop_variable)


@STABLEHLO.on(RESULT_NAME, "constant")
def name_constant(op: Operation) -> str:
    return "c" if isinstance(op.result.type.element, IntegerType) else "cst"


class _Setting(NamedTuple):
    word: str
    value: Any


@contextmanager
def _located(parser: Parser) -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise parser.custom_error(str(error)) from None


def _create(
    parser: Parser,
    name: str,
    uses: Sequence[Name] | None,
    type: FunctionType,
    written: DictAttr | None,
    implied: dict[str, Attribute],
    regions: Sequence[Region] = (),
) -> Operation:
    attributes = (written or DictAttr()) | implied
    return parser.create(name, parser.resolve(uses or (), type.inputs), type.results, attributes, regions)


# Values and settings


@STABLEHLO.action
def hlo_integer(parser: Parser, literal: Number) -> int:
    return I64.wrap(to_integer(parser, literal, I64))


@STABLEHLO.action
def hlo_boolean(parser: Parser, literal: Number) -> bool:
    return literal.text == "true"


@STABLEHLO.action
def hlo_pair(parser: Parser, lhs: list[Any], rhs: list[Any]) -> tuple[list[Any], list[Any]]:
    return lhs, rhs


@STABLEHLO.action
def hlo_setting(parser: Parser, word: str, value: Any) -> _Setting:
    return _Setting(word, value)


# Ops without regions


@STABLEHLO.action
def hlo_op(
    parser: Parser, name: str, items: list[Any], written: DictAttr | None, types: list[Type]
) -> Operation:
    dialect, _, mnemonic = name.partition(".")
    notation = NOTATIONS.get(mnemonic)
    if lookup(name) is None:
        raise parser.error(unknown_custom_op(name) + suggestion(mnemonic, NOTATIONS, f"{dialect}.{{}}"))
    if notation is None:
        raise parser.custom_error("has no custom assembly form")
    uses = [item for item in items if isinstance(item, Name)]
    words = [item for item in items if isinstance(item, str)]
    keys = ("comparison_direction", "compare_type") if mnemonic == "compare" else ()
    if len(words) > len(keys):
        raise parser.custom_error(f"does not take '{words[-1]}'")
    with _located(parser):
        implied = read_settings(
            name, notation.settings, [item for item in items if isinstance(item, _Setting)]
        )
        implied |= {key: make_setting(name, key, word) for key, word in zip(keys, words, strict=False)}
    type = types[0]
    if len(types) > 1 or not isinstance(type, FunctionType):
        whole = notation.shorthand(types, len(uses)) if notation.shorthand else ()
        if not whole:
            raise parser.custom_error("expected a function type")
        type = FunctionType(whole[:-1], whole[-1:])
    return _create(parser, name, uses, type, written, implied)


@STABLEHLO.action
def hlo_constant(parser: Parser, name: str, written: DictAttr | None, value: Attribute) -> Operation:
    type = getattr(value, "type", None)
    if not isinstance(type, TensorType):
        raise parser.custom_error("expected a constant tensor")
    return parser.create(name, (), [type], written, value=value)


@STABLEHLO.action
def hlo_return(
    parser: Parser, name: str, uses: list[Name] | None, written: DictAttr | None, types: list[Type] | None
) -> Operation:
    return parser.create(name, parser.resolve(uses or (), types or ()), (), written)


@STABLEHLO.action
def hlo_barrier(
    parser: Parser, name: str, written: DictAttr | None, values: TypedUses | None = None
) -> Operation:
    operands = parser.resolve_typed(values)
    return parser.create(name, operands, [each.type for each in operands], written)


@STABLEHLO.action
def hlo_tuple_element(
    parser: Parser, name: str, use: Name, index: int, written: DictAttr | None, type: FunctionType
) -> Operation:
    return _create(parser, name, [use], type, written, {"index": IntegerAttr(index, I32)})


@STABLEHLO.action
def hlo_top_k(
    parser: Parser, items: list[Any], written: DictAttr | None, type: Type, results: list[Type]
) -> Operation:
    if any(isinstance(item, str) for item in items):
        raise parser.custom_error("expected an operand and 'k = ...'")
    given = [item for item in items if isinstance(item, _Setting)]
    with _located(parser):
        implied = read_settings("mhlo.topk", {"k": "k", "largest": "largest"}, given)
    uses = [item for item in items if isinstance(item, Name)]
    return _create(parser, "mhlo.topk", uses, FunctionType([type], results), written, implied)


@STABLEHLO.action
def hlo_custom_call(
    parser: Parser, name: str, target: str, uses: list[Name], written: DictAttr | None, type: FunctionType
) -> Operation:
    return _create(parser, name, uses, type, written, {"call_target_name": StringAttr(target)})


@STABLEHLO.action
def hlo_composite(
    parser: Parser,
    name: str,
    label: str,
    uses: list[Name] | None,
    written: DictAttr | None,
    type: FunctionType,
) -> Operation:
    return _create(parser, name, uses, type, written, {"name": StringAttr(label)})


@STABLEHLO.action
def hlo_slice(
    parser: Parser, use: Name, ranges: list[list[Any]], written: DictAttr | None, type: FunctionType
) -> Operation:
    lists = {
        "start_indices": [start for start, _, _ in ranges],
        "limit_indices": [limit for _, limit, _ in ranges],
        "strides": [1 if stride is None else stride for _, _, stride in ranges],
    }
    implied = {key: make_setting("stablehlo.slice", key, value) for key, value in lists.items()}
    return _create(parser, "stablehlo.slice", [use], type, written, implied)


@STABLEHLO.action
def hlo_convolution(
    parser: Parser,
    name: str,
    uses: list[Name],
    layout: list[list[Any]],
    window: list[_Setting],
    written: DictAttr | None,
    type: FunctionType,
) -> Operation:
    with _located(parser):
        implied = read_settings(name, WINDOW, window)
        text = "{}x{}->{}".format(*map(spell_value, layout))
        implied["dimension_numbers"] = make_setting(name, "dimension_numbers", text)
    return _create(parser, name, uses, type, written, implied)


# Ops with regions


@STABLEHLO.action
def hlo_reducer_arguments(parser: Parser, *pairs: list[NamedArgument]) -> None:
    parser.entry_parameters = [pair[side] for side in (0, 1) for pair in pairs]


@STABLEHLO.action
def hlo_reducer(parser: Parser, _: None, body: Region) -> Region:
    return body


@STABLEHLO.action
def hlo_reduce(
    parser: Parser,
    name: str,
    pairs: list[list[Name]],
    applied: str | None,
    axes: list[Any],
    written: DictAttr | None,
    type: FunctionType,
    body: Region | None,
) -> Operation:
    dialect = name.partition(".")[0]
    if applied and not body and len(pairs) == 1 and type.inputs:
        if applied not in printers.commutative_ops(dialect):
            raise parser.custom_error(
                f"expected the inner-op to be a commutative binary-op from {dialect} dialect"
            )
        scalar = TensorType((), type.inputs[0].element)
        block = Block([scalar, scalar], parser.here())
        builder = Builder(block, None, parser.here())
        builder.op(f"{dialect}.return", [builder.value(applied, block.arguments, scalar)])
        body = Region([block])
    elif applied or not body:
        raise parser.custom_error("expected a reducer, or else one input and 'applies'")
    with _located(parser):
        implied = {"dimensions": read_setting(name, "dimensions", axes)}
    uses = [pair[side] for side in (0, 1) for pair in pairs]
    return _create(parser, name, uses, type, written, implied, [body])


class _LoopHeader(NamedTuple):
    name: str
    operands: list[Value]
    parameters: list[NamedArgument]
    written: DictAttr | None


@STABLEHLO.action
def hlo_variable(parser: Parser, name: str, use: Name) -> tuple[Name, Name]:
    return Name(name, parser.start), use


@STABLEHLO.action
def hlo_while_header(
    parser: Parser,
    name: str,
    variables: list[tuple[Name, Name]],
    types: list[Type] | None,
    written: DictAttr | None,
) -> _LoopHeader:
    operands = parser.resolve([use for _, use in variables], types or ())
    parser.entry_parameters = parameters = [
        NamedArgument(variable, operand.type, (parser.source, variable.offset))
        for (variable, _), operand in zip(variables, operands, strict=True)
    ]
    return _LoopHeader(name, operands, parameters, written)


@STABLEHLO.action
def hlo_while_condition(parser: Parser, header: _LoopHeader, condition: Region) -> tuple[_LoopHeader, Region]:
    parser.entry_parameters = header.parameters
    return header, condition


@STABLEHLO.action
def hlo_while(parser: Parser, start: tuple[_LoopHeader, Region], body: Region) -> Operation:
    header, condition = start
    types = [operand.type for operand in header.operands]
    return parser.create(header.name, header.operands, types, header.written, [condition, body])
