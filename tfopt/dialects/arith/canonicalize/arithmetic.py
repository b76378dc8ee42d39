"""Merging constants, and removing negations."""

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.constants import constant_for, is_exactly, number_of, shared_overflow_flags
from tfopt.dialects.arith.elementwise import compute
from tfopt.ir import IntegerAttr, Operation, Result, Type, Value
from tfopt.opdefs import constant_of
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome


def new_splat(rewriter: Rewriter, type: Type, number: int) -> Value:
    """The type must have a static shape, if it has one."""
    value = constant_for(type, number)
    assert value is not None
    return rewriter.create("arith.constant", type=type, attributes={"value": value})


def _scalar(value: Value) -> int | None:
    constant = constant_of(value)
    return constant.value if isinstance(constant, IntegerAttr) else None


def _as_offset(op: Operation | None) -> tuple[int, Value, int] | None:
    """(sign, x, c), if the op is `sign * x + c` for a scalar constant c."""
    if op is None or op.name not in ("arith.addi", "arith.subi"):
        return None
    left, right = op.operands
    if (number := _scalar(right)) is not None:
        return 1, left, number if op.name == "arith.addi" else -number
    if op.name == "arith.subi" and (number := _scalar(left)) is not None:
        return -1, right, number
    return None


@ARITH.rewrite("addi subi")
def merge_offsets(op: Operation, rewriter: Rewriter) -> Outcome:
    """(x + c) + d  =>  x + (c + d), and likewise with subtractions"""
    outer = _as_offset(op)
    inner = _as_offset(outer[1].op) if outer else None
    if outer is None or inner is None or (inner_op := outer[1].op) is None:
        return None
    sign, x, offset = outer[0] * inner[0], inner[1], outer[0] * inner[2] + outer[2]
    flags = shared_overflow_flags(op, inner_op)
    if sign < 0:
        return rewriter.create("arith.subi", new_splat(rewriter, x.type, offset), x, attributes=flags)
    if op.name == inner_op.name == "arith.subi" and outer[0] > 0:
        return rewriter.create("arith.subi", x, new_splat(rewriter, x.type, -offset), attributes=flags)
    return rewriter.create("arith.addi", x, new_splat(rewriter, x.type, offset), attributes=flags)


@ARITH.rewrite("muli andi ori xori")
def merge_constants(op: Operation, rewriter: Rewriter) -> Outcome:
    """(x * c) * d  =>  x * (c * d)"""
    inner = op.operands[0].defined_by(op.name)
    numbers = [_scalar(each.operands[1]) for each in (inner, op) if each is not None]
    if inner is None or None in numbers:
        return None
    merged = new_splat(rewriter, op.result.type, *compute(op, *numbers))
    flags = shared_overflow_flags(op, inner) if op.name == "arith.muli" else {}
    return rewriter.create(op.name, inner.operands[0], merged, attributes=flags)


@ARITH.rewrite("addi")
def add_of_negated_integer(op: Operation, rewriter: Rewriter) -> Outcome:
    """x + y * -1  =>  x - y"""
    for x, other in (op.operands, op.operands[::-1]):
        match other:
            case Result("arith.muli", [y, factor]) if number_of(factor) == -1:
                return rewriter.create("arith.subi", x, y)
    return None


@ARITH.rewrite("subi")
def difference_less_its_start(op: Operation, rewriter: Rewriter) -> Outcome:
    """(x - y) - x  =>  0 - y"""
    match op.operands:
        case [Result("arith.subi", [x, y]) as inner, z] if x is z and constant_for(x.type, 0) is not None:
            zero = new_splat(rewriter, x.type, 0)
            return rewriter.create("arith.subi", zero, y, attributes=shared_overflow_flags(op, inner.op))
    return None


@ARITH.rewrite("addui_extended mulsi_extended mului_extended")
def unused_high_part(op: Operation, rewriter: Rewriter) -> Outcome:
    """An extended op  =>  the plain one, if nothing uses its second result"""
    low, high = op.results
    if high.has_uses():
        return None
    plain = rewriter.create("arith.addi" if "add" in op.name else "arith.muli", *op.operands, type=low.type)
    return [plain, plain]


@ARITH.rewrite("mulf divf")
def cancel_negations(op: Operation, rewriter: Rewriter) -> Outcome:
    """-x * -y  =>  x * y"""
    match op.operands:
        case [Result("arith.negf", [x]), Result("arith.negf", [y])]:
            return rewriter.create(op.name, x, y, attributes=op.attributes.only("fastmath", "roundingmode"))
    return None


@ARITH.rewrite("subf")
def subtraction_from_zero(op: Operation, rewriter: Rewriter) -> Outcome:
    """-0.0 - x  =>  -x"""
    zero, x = op.operands
    if not is_exactly(number_of(zero), -0.0) or op.has_attr("roundingmode"):
        return None
    return rewriter.create("arith.negf", x, attributes=op.attributes.only("fastmath"))


@ARITH.rewrite("addf")
def add_of_negated_float(op: Operation, rewriter: Rewriter) -> Outcome:
    """x + -y  =>  x - y"""
    for x, other in (op.operands, op.operands[::-1]):
        if negation := other.defined_by("arith.negf"):
            attributes = op.attributes.only("fastmath", "roundingmode")
            return rewriter.create("arith.subf", x, *negation.operands, attributes=attributes)
    return None
