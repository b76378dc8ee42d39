"""The arith dialect. All its ops but the constant share one rule of the grammar, and are told apart here."""

from collections.abc import Sequence

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.elementwise import FLOAT_PREDICATES, INTEGER_PREDICATES
from tfopt.errors import suggestion
from tfopt.ir import (
    I1,
    I32,
    UNIT,
    Attribute,
    DictAttr,
    IndexType,
    IntegerAttr,
    OpaqueAttr,
    Operation,
    TensorType,
    Type,
)
from tfopt.ir.types import VectorType
from tfopt.syntax.expectations import unknown_custom_op
from tfopt.syntax.parser import Parser
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name
from tfopt.syntax.value_names import RESULT_NAME

_FAST = "fastmath"
_OVERFLOW = "overflowFlags"
_EXACT = "isExact"
_ROUNDING = "roundingmode"
_NON_NEGATIVE = "nonNeg"

_SAME_TYPE = {
    **dict.fromkeys(["addf", "subf", "mulf", "divf"], (_ROUNDING, _FAST)),
    **dict.fromkeys(["remf", "negf", "maximumf", "minimumf", "maxnumf", "minnumf"], (_FAST,)),
    **dict.fromkeys(["addi", "subi", "muli", "shli"], (_OVERFLOW,)),
    **dict.fromkeys(["divsi", "divui", "shrsi", "shrui"], (_EXACT,)),
    **dict.fromkeys(["ceildivsi", "ceildivui", "floordivsi", "remsi", "remui", "andi", "ori", "xori"], ()),
    **dict.fromkeys(["maxsi", "maxui", "minsi", "minui"], ()),
}
_CASTS = {
    **dict.fromkeys(["extsi", "sitofp", "fptosi", "fptoui", "index_cast", "bitcast"], ()),
    **dict.fromkeys(["extui", "uitofp", "index_castui"], (_NON_NEGATIVE,)),
    "trunci": (_OVERFLOW,),
    "extf": (_FAST,),
    "truncf": (_ROUNDING, _FAST),
}
_FLAGS: dict[str, tuple[str, ...]] = {
    **_SAME_TYPE,
    **_CASTS,
    **dict.fromkeys(["cmpi", "select", "addui_extended", "mulsi_extended", "mului_extended"], ()),
    "cmpf": (_FAST,),
}
"""For each op, the attributes that it spells as keywords after its operands."""

_PREDICATES = {"cmpi": INTEGER_PREDICATES, "cmpf": FLOAT_PREDICATES}
_ROUNDINGS = ("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")
_KEYWORDS = {_EXACT: "exact", _NON_NEGATIVE: "nneg"}
_BIT_SETS = {
    _FAST: ("fastmath", ",", ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")),
    _OVERFLOW: ("overflow", ", ", ("nsw", "nuw")),
}


@ARITH.action
def arith_constant(parser: Parser, written: DictAttr | None, value: Attribute) -> Operation:
    type = getattr(value, "type", None)
    if type is None:
        raise parser.custom_error("expected a value that has a type")
    return parser.create("arith.constant", (), [type], written, value=value)


@ARITH.printer("constant")
def print_constant(printer: Printer, op: Operation) -> None:
    printer.write(printer.attributes(op, "value"), " ", printer.show(op.attributes["value"]))


@ARITH.on(RESULT_NAME, "constant")
def name_constant(op: Operation) -> str:
    """An integer is named for its value."""
    value = op.attr("value", IntegerAttr)
    if value is None:
        return "cst"
    suffix = "" if isinstance(value.type, IndexType) else f"_{value.type}"
    return str(value) if value.type is I1 else f"c{value.value}{suffix}"


@ARITH.action
def arith_op(
    parser: Parser,
    name: str,
    predicate: str | None,
    uses: list[Name],
    flags: list[list[str]],
    written: DictAttr | None,
    types: list[Type],
    target: Type | None,
) -> Operation:
    kind = name.removeprefix("arith.")
    if kind not in _FLAGS:
        raise parser.error(unknown_custom_op(name) + suggestion(kind, _FLAGS, "arith.{}"))
    implied = dict(_read_flag(parser, _FLAGS[kind], *flag) for flag in flags)
    if predicate not in _PREDICATES.get(kind, [None]):
        raise parser.custom_error(f"expected {' or '.join(_PREDICATES.get(kind, ['no predicate']))}")
    if predicate is not None:
        implied["predicate"] = IntegerAttr(_PREDICATES[kind].index(predicate))
    counts = {"select": (1, 2), "addui_extended": (2,)}.get(kind, (1,))
    if (target is not None) != (kind in _CASTS) or len(types) not in counts:
        raise parser.custom_error("expected ': type to type'" if kind in _CASTS else "has the wrong types")
    operand_types, result_types = _implied_types(kind, types, target)
    return parser.create(name, parser.resolve(uses, operand_types), result_types, written, (), (), **implied)


def _read_flag(parser: Parser, allowed: Sequence[str], word: str, *bits: str) -> tuple[str, Attribute]:
    for key in allowed:
        if key == _ROUNDING and word in _ROUNDINGS and not bits:
            return key, IntegerAttr(_ROUNDINGS.index(word), I32)
        if _KEYWORDS.get(key) == word and not bits:
            return key, UNIT
        if key in _BIT_SETS and _BIT_SETS[key][0] == word and bits:
            _, separator, known = _BIT_SETS[key]
            given = {*known} if key == _FAST and "fast" in bits else {*bits} - {"none"}
            if given <= {*known}:
                is_all = key == _FAST and len(given) == len(known)
                text = "fast" if is_all else separator.join(bit for bit in known if bit in given)
                return key, OpaqueAttr(f"#arith.{word}<{text or 'none'}>")
    raise parser.custom_error(f"does not take '{word}{'<' + ', '.join(bits) + '>' if bits else ''}'")


def _implied_types(kind: str, types: list[Type], target: Type | None) -> tuple[list[Type], list[Type]]:
    type = types[0]
    if target is not None:
        return [type], [target]
    if kind == "select":
        return [type if len(types) == 2 else I1, types[-1], types[-1]], [types[-1]]
    if kind in _PREDICATES:
        return [type, type], [_booleans_like(type)]
    if kind.endswith("_extended"):
        return [type, type], [type, types[-1]]
    return [type] * (1 if kind == "negf" else 2), [type]


def _booleans_like(type: Type) -> Type:
    if isinstance(type, TensorType):
        return TensorType(type.shape, I1, type.encoding)
    return VectorType(type.static_shape or (), I1, type.scalable) if isinstance(type, VectorType) else I1


@ARITH.printer(*_FLAGS)
def print_op(printer: Printer, op: Operation) -> None:
    kind = op.name.removeprefix("arith.")
    spelled = list(_FLAGS[kind])
    if kind in _PREDICATES:
        printer.write(f" {_PREDICATES[kind][op.integer('predicate', 0)]},")
        spelled.append("predicate")
    printer.write(" ", printer.values(op.operands), *(_spell_flag(op, key) for key in _FLAGS[kind]))
    printer.write(printer.attributes(op, *spelled), " : ")
    first = op.operands[0].type
    result = op.results[-1].type
    if kind in _CASTS:
        printer.write(f"{printer.show(first)} to {printer.show(result)}")
    elif kind == "addui_extended" or (kind == "select" and first is not I1):
        printer.write(printer.types([first, result]))
    else:
        printer.write(printer.show(op.operands[-1].type))


def _spell_flag(op: Operation, key: str) -> str:
    value = op.attr(key)
    if value is None or str(value).endswith("<none>"):
        return ""
    if isinstance(value, IntegerAttr):
        return f" {_ROUNDINGS[value.value % len(_ROUNDINGS)]}"
    return f" {_KEYWORDS.get(key) or str(value).removeprefix('#arith.')}"
