"""Arithmetic, comparisons, casts and choices."""

import math

from tfopt import quirks
from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.ir import BF16, F32, I1, I32, INDEX, IntegerType, TensorType, Value
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import can_broadcast
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.operands import is_complex, is_float, is_unsigned, rank, ranked_shape, static_shape
from tfopt.passes.legalize.tables import NATIVE, PORTABLE


def _by_op(pairs: str) -> dict[str, str]:
    """`Neg:negate` pairs two names, and a bare `Abs` stands for `Abs:abs`."""
    parts = [pair.partition(":") for pair in pairs.split()]
    return {f"tf.{name}": other or name.lower() for name, _, other in parts}


UNARY = _by_op("""
    Abs ComplexAbs:abs Ceil Floor Real Imag Sign Log Sqrt Rsqrt Tan Tanh Neg:negate Cos:cosine Sin:sine
    Exp:exponential Expm1:exponential_minus_one Log1p:log_plus_one Sigmoid:logistic IsFinite:is_finite
    LogicalNot:not Invert:not
""")
SPECIAL = _by_op("Acos Acosh Asin Asinh Atan Atanh Cosh Sinh Conj Digamma Lgamma Erf Erfc IsInf:is_inf")
BINARY = _by_op("""
    AddV2:add RiscAdd:add Sub:subtract Mul:multiply Div:divide RealDiv:divide Mod:remainder Pow:power
    Maximum Minimum Atan2 Complex NextAfter:next_after Polygamma Zeta LogicalAnd:and LogicalOr:or
    BitwiseAnd:and BitwiseOr:or BitwiseXor:xor
    Greater:GT GreaterEqual:GE Less:LT LessEqual:LE
""")


@NATIVE.on(*UNARY)
def unary(op: OpView, hlo: TargetBuilder) -> Value:
    """f(x)  =>  the HLO op for f"""
    (x,) = op.operands
    return x if op.name == "tf.Abs" and is_unsigned(x) else hlo.value(UNARY[op.name], x)


@NATIVE.on(*SPECIAL)
def special_function(op: OpView, hlo: TargetBuilder) -> Value:
    """f(x)  =>  the CHLO op for f"""
    return hlo.chlo.value(SPECIAL[op.name], op.operands[0])


@NATIVE.on(*BINARY)
def binary(op: OpView, hlo: TargetBuilder) -> Value:
    """f(x, y)  =>  the broadcasting CHLO op for f"""
    return hlo.broadcasting(BINARY[op.name], *op.operands)


@NATIVE.on("tf.Equal", "tf.NotEqual")
def equality(op: OpView, hlo: TargetBuilder) -> Value:
    """x == y  =>  compare(x, y), unless shapes that do not fit would be an answer rather than an error"""
    x, y = op.operands
    if not op.flag("incompatible_shape_error"):
        require(can_broadcast(static_shape(x), static_shape(y)), "requires shapes that broadcast")
        require(not quirks.enabled(), "requires incompatible_shape_error")
    return hlo.broadcasting("EQ" if op.name == "tf.Equal" else "NE", x, y)


@NATIVE.on("tf.LeftShift", "tf.RightShift")
def shift(op: OpView, hlo: TargetBuilder) -> Value:
    """x << y  =>  x << clamp(0, y, width - 1), as the CPU kernel has it. A signed x >> y keeps its sign."""
    x, y = op.operands
    right = "shift_right_logical" if is_unsigned(x) else "shift_right_arithmetic"
    if isinstance(element := x.type.element, IntegerType) and not quirks.enabled():
        y = hlo.clamp(0, y, element.width - 1)
    return hlo.broadcasting("shift_left" if op.name == "tf.LeftShift" else right, x, y)


@PORTABLE.on("tf.Pow")
def signed_power(op: OpView, hlo: TargetBuilder) -> Value | None:
    """x ** y  =>  |x| ** y, negated for a negative x and an odd y, and NaN for a negative x and a fraction

    IREE gives NaN for every negative x, unless y is one constant.
    """
    x, y = op.operands
    exponent = op.dense("y")
    if not is_float(x) or (exponent is not None and exponent.is_splat):
        return None
    power = hlo.broadcasting("power", hlo.abs(x), y)
    is_negative = hlo.compare("LT", x, 0)
    has_sign = hlo.or_(is_negative, hlo.compare("LT", hlo.divide(1, x), 0))
    is_odd = hlo.compare("EQ", hlo.abs(hlo.remainder(y, 2)), 1)
    signed = hlo.select(hlo.broadcasting("and", has_sign, is_odd), hlo.negate(power), power)
    is_fraction = hlo.compare("NE", hlo.floor(y), y)
    is_undefined = hlo.broadcasting("and", hlo.and_(is_negative, hlo.is_finite(x)), is_fraction)
    return hlo.select(is_undefined, math.nan, signed)


@NATIVE.on("tf.FloorDiv")
def floor_div(op: OpView, hlo: TargetBuilder) -> Value:
    """x // y  =>  floor(x / y); for integers x / y, less 1 if that is inexact and the signs differ"""
    x, y = op.operands
    if x.type.element is BF16:
        return hlo.convert(hlo.floor(hlo.broadcasting("divide", hlo.to(x, F32), hlo.to(y, F32))), BF16)
    quotient = hlo.broadcasting("divide", x, y)
    if is_unsigned(x):
        return quotient
    if not isinstance(x.type.element, IntegerType):
        return hlo.floor(quotient)
    is_inexact = hlo.broadcasting("NE", hlo.broadcasting("multiply", quotient, y), x)
    signs = [hlo.broadcasting("LT", each, 0, with_dimensions=False) for each in (x, y)]
    is_too_high = hlo.broadcasting("and", is_inexact, hlo.broadcasting("NE", *signs), with_dimensions=False)
    return hlo.select(is_too_high, hlo.broadcasting("subtract", quotient, 1, with_dimensions=False), quotient)


@NATIVE.on("tf.FloorMod")
def floor_mod(op: OpView, hlo: TargetBuilder) -> Value:
    """x % y  =>  r = remainder(x, y), plus y if r is not 0 and its sign is not y's"""
    x, y = op.operands
    remainder = hlo.broadcasting("remainder", x, y)
    if is_unsigned(x):
        return remainder
    is_inexact = hlo.broadcasting("NE", remainder, 0, with_dimensions=False)
    zero = hlo.scalar(0, like=y)
    is_negative = hlo.broadcasting("LT", y, zero, with_dimensions=False)
    signs_differ = hlo.broadcasting("NE", is_negative, hlo.broadcasting("LT", remainder, zero))
    is_off = hlo.broadcasting("and", is_inexact, signs_differ, with_dimensions=False)
    return hlo.select(is_off, hlo.broadcasting("add", y, remainder), remainder)


@NATIVE.on("tf.Round", "tf.Rint")
def round_half_to_even(op: OpView, hlo: TargetBuilder) -> Value:
    """round(x)  =>  round_nearest_even(x); an integer stays"""
    x = op["x"]
    return x if isinstance(x.type.element, IntegerType) else hlo.round_nearest_even(x)


@NATIVE.on("tf.Angle")
def angle(op: OpView, hlo: TargetBuilder) -> Value:
    """angle(z)  =>  atan2(imag(z), real(z))"""
    return hlo.atan2(hlo.imag(op["input"]), hlo.real(op["input"]))


@NATIVE.on("tf.Cast")
def cast(op: OpView, hlo: TargetBuilder) -> Value:
    """cast(x)  =>  convert(x)"""
    x, element = op["x"], op.result.type.element
    rounds_floats = not isinstance(x.type.element, IntegerType) and not isinstance(element, IntegerType)
    require(not (op.flag("Truncate") and rounds_floats), "cannot truncate floats")
    return hlo.convert(x, element)


@NATIVE.on("tf.Bitcast")
def bitcast(op: OpView, hlo: TargetBuilder) -> Value:
    """bitcast(x)  =>  bitcast_convert(x)"""
    x = op["input"]
    for each in x, op.result:
        require(not is_complex(each) and each.type.element is not I1, "requires integers or floats")
    return hlo.bitcast_convert(x, element=op.result.type.element)


@NATIVE.on("tf.ClipByValue")
def clip(op: OpView, hlo: TargetBuilder) -> Value:
    """clip(x, low, high)  =>  max(min(x, high), low). TensorFlow's clamp differs where low > high."""
    x, low, high = op.operands
    if not quirks.enabled():
        return hlo.broadcasting("maximum", hlo.broadcasting("minimum", x, high), low)
    shape = hlo.tf.Shape(x, element=I32)
    low, high = (
        each if each.type is x.type else hlo.tf.BroadcastTo(each, shape, type=x.type) for each in (low, high)
    )
    return hlo.clamp(low, x, high)


@NATIVE.on("tf.SelectV2")
def select_broadcasting(op: OpView, hlo: TargetBuilder) -> Value:
    """select_v2(c, x, y)  =>  broadcast_select(c, x, y)"""
    return hlo.chlo.broadcast_select(*op.operands)


@NATIVE.on("tf.Select")
def select_checking_shapes(op: OpView, hlo: TargetBuilder) -> Value:
    """select(c, x, y)  =>  the same, assuming that the shapes fit. A vector c chooses whole rows."""
    condition, x, y = op.operands
    chooses_rows = rank(condition) == 1 and rank(x) > 1
    condition_shape, shape, other_shape = map(hlo.shape.shape_of, op.operands)
    witness = hlo.shape.cstr_eq(shape, other_shape)
    if rank(condition):
        expected = shape
        if chooses_rows:
            types = [TensorType([size], INDEX) for size in (1, rank(x) - 1)]
            expected = hlo.shape.op("split_at", shape, hlo.index(1), types=types).results[0]
        witness = hlo.shape.assuming_all(witness, hlo.shape.cstr_eq(condition_shape, expected))

    def choose(inner: HloBuilder) -> Value:
        if not chooses_rows:
            return inner.select(condition, x, y)
        extents = inner.shape.to_extent_tensor(shape)
        return inner.select(inner.dynamic_broadcast_in_dim(condition, extents, ranked_shape(x), [0]), x, y)

    return hlo.assuming(witness, choose)


@PORTABLE.on("tf.Select")
def select(op: OpView, hlo: TargetBuilder) -> Value:
    """select(c, x, y)  =>  the same. A vector c chooses whole rows."""
    condition, x, y = op.operands
    if rank(condition) == 1 and rank(x) > 1:
        condition = hlo.expanded(condition, hlo.extents(x), [0])
    return hlo.select(condition, x, y)
