"""Branches between blocks."""

from collections.abc import Iterable, Sequence
from itertools import islice

from tfopt.dialects.cf import CF
from tfopt.ir import (
    I1,
    I32,
    Block,
    DenseArrayAttr,
    DenseAttr,
    DictAttr,
    IntegerType,
    Operation,
    StringAttr,
    Type,
    Value,
)
from tfopt.ir.types import VectorType
from tfopt.syntax.actions.words import Number, to_integer
from tfopt.syntax.parser import Parser, TypedUses
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name

_Target = tuple[Block, TypedUses | None]
_SEGMENTS = "operandSegmentSizes"


def _sizes(groups: Iterable[Sequence[Value]]) -> DenseArrayAttr:
    return DenseArrayAttr(map(len, groups), I32)


def _spell_targets(printer: Printer, op: Operation, skipped: int, sizes: Iterable[int]) -> list[str]:
    operands = iter(op.operands[skipped:])
    groups = (printer.typed_values(list(islice(operands, size))).lstrip() for size in sizes)
    return [
        f"{printer.label(block)}({group})" if group else printer.label(block)
        for block, group in zip(op.successors, groups, strict=True)
    ]


@CF.action
def cf_branch(parser: Parser, target: _Target, written: DictAttr | None) -> Operation:
    return parser.create("cf.br", parser.resolve_typed(target[1]), (), written, (), [target[0]])


@CF.printer("br")
def print_branch(printer: Printer, op: Operation) -> None:
    printer.write(" ", *_spell_targets(printer, op, 0, [len(op.operands)]), printer.attributes(op))


@CF.action
def cf_conditional_branch(
    parser: Parser,
    use: Name,
    weights: list[Number] | None,
    yes: _Target,
    no: _Target,
    written: DictAttr | None,
) -> Operation:
    groups = [parser.resolve([use], [I1]), parser.resolve_typed(yes[1]), parser.resolve_typed(no[1])]
    return parser.create(
        "cf.cond_br",
        [operand for group in groups for operand in group],
        written=written,
        successors=[yes[0], no[0]],
        operandSegmentSizes=_sizes(groups),
        branch_weights=DenseArrayAttr([to_integer(parser, w, I32) for w in weights], I32)
        if weights
        else None,
    )


@CF.printer("cond_br")
def print_conditional_branch(printer: Printer, op: Operation) -> None:
    weights = op.integers("branch_weights")
    printer.write(" ", printer.values(op.operands[:1]), f" weights({weights})" if weights else "", ", ")
    printer.write(", ".join(_spell_targets(printer, op, 1, (op.integers(_SEGMENTS) or [])[1:])))
    printer.write(printer.attributes(op, _SEGMENTS, "branch_weights"))


@CF.action
def cf_switch(
    parser: Parser,
    use: Name,
    type: Type,
    default: _Target,
    cases: list[tuple[Number, _Target]],
    written: DictAttr | None,
) -> Operation:
    if not isinstance(type, IntegerType):
        raise parser.custom_error(f"expected an integer type, but found '{type}'")
    values = [to_integer(parser, value, type) for value, _ in cases]
    groups = [parser.resolve_typed(uses) for _, (_, uses) in cases]
    flag = parser.resolve([use], [type])
    to_default = parser.resolve_typed(default[1])
    to_cases = [operand for group in groups for operand in group]
    return parser.create(
        "cf.switch",
        [*flag, *to_default, *to_cases],
        written=written,
        successors=[default[0], *(block for _, (block, _) in cases)],
        operandSegmentSizes=_sizes([flag, to_default, to_cases]),
        case_operand_segments=_sizes(groups),
        case_values=DenseAttr.of(VectorType([len(values)], type), values) if values else None,
    )


@CF.printer("switch")
def print_switch(printer: Printer, op: Operation) -> None:
    values = op.attr("case_values", DenseAttr)
    width = values.type.element.width if values and isinstance(values.type.element, IntegerType) else 0
    keys = ["default", *(value % (1 << width) for value in (values.values() if values else []))]
    sizes = (op.integers(_SEGMENTS) or [])[1:2] + (op.integers("case_operand_segments") or [])
    targets = _spell_targets(printer, op, 1, sizes)
    cases = ",".join(
        f"\n{printer.indent}  {key}: {target}" for key, target in zip(keys, targets, strict=True)
    )
    printer.write(
        printer.typed_values(op.operands[:1]), ", [", cases, f"\n{printer.indent}]" if values else "]"
    )
    printer.write(printer.attributes(op, _SEGMENTS, "case_operand_segments", "case_values"))


@CF.action
def cf_assert(parser: Parser, use: Name, message: str, written: DictAttr | None) -> Operation:
    return parser.create("cf.assert", parser.resolve([use], [I1]), (), written, msg=StringAttr(message))


@CF.printer("assert")
def print_assert(printer: Printer, op: Operation) -> None:
    printer.write(f" {printer.values(op.operands)}, {op.attr('msg')}", printer.attributes(op, "msg"))
