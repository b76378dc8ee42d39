"""Ops that work on each element by itself. None of them broadcasts, but for a scalar bound or predicate."""

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.ops import one_shape
from tfopt.dialects.stablehlo.settings import setting
from tfopt.inference.algebra import Sizes
from tfopt.inference.hooks import RESULT_ELEMENTS
from tfopt.ir import I1, ComplexType, FloatType, IntegerType, Type
from tfopt.opdefs import OpView, Refusal, require

UNARY = (
    "cbrt ceil cosine count_leading_zeros exponential exponential_minus_one floor log log_plus_one logistic "
    "negate not popcnt round_nearest_afz round_nearest_even rsqrt sign sine sqrt tan tanh "
    "abs real imag convert uniform_quantize uniform_dequantize"
)
BINARY = (
    "add and atan2 divide maximum minimum multiply or power remainder "
    "shift_left shift_right_arithmetic shift_right_logical subtract xor"
)


@STABLEHLO.shape(UNARY, BINARY, "compare complex is_finite")
def elementwise_shape(op: OpView, *shapes: Sizes) -> Sizes:
    return one_shape(*shapes)


@STABLEHLO.shape("reduce_precision")
def reduce_precision_shape(op: OpView, operand: Sizes) -> Sizes:
    require(setting(op, "exponent_bits") >= 1, "requires at least 1 exponent bit")
    require(setting(op, "mantissa_bits") >= 0, "requires at least 0 mantissa bits")
    return operand


@STABLEHLO.shape("select")
def select_shape(op: OpView, pred: Sizes, on_true: Sizes, on_false: Sizes) -> Sizes:
    return one_shape(on_true, on_false, pred or on_true)


@STABLEHLO.shape("clamp")
def clamp_shape(op: OpView, least: Sizes, operand: Sizes, most: Sizes) -> Sizes:
    return one_shape(operand, least or operand, most or operand)


@STABLEHLO.shape("bitcast_convert")
def bitcast_shape(op: OpView, operand: Sizes) -> Sizes:
    """Narrower elements take a new last axis, and wider ones use up the last."""
    source, target = _width(op.element(0)), _width(op.result.type.element)
    require(
        max(source, target) % min(source, target) == 0, "requires one width to be a multiple of the other"
    )
    if source >= target:
        return operand if source == target else (*operand, source // target)
    require(
        operand[-1:] in ((target // source,), (None,)), f"requires a last axis of size {target // source}"
    )
    return operand[:-1]


def _width(element: Type) -> int:
    if isinstance(element, ComplexType):
        return 2 * _width(element.part)
    if not isinstance(element, IntegerType | FloatType) or not element.width:
        raise Refusal(f"requires numbers, but got '{element}'")
    return element.width


def common_element(op: OpView) -> Type:
    """That of the last two operands."""
    first, second = op.element(-2), op.element(-1)
    require(first is second, f"requires operands of one element type, but got '{first}' and '{second}'")
    return first


@STABLEHLO.on(RESULT_ELEMENTS, "abs real imag")
def real_element(op: OpView) -> list[Type]:
    element = op.element(0)
    return [element.part if isinstance(element, ComplexType) else element]


@STABLEHLO.on(RESULT_ELEMENTS, "complex")
def complex_element(op: OpView) -> list[Type]:
    return [ComplexType(common_element(op))]


@STABLEHLO.on(RESULT_ELEMENTS, "compare")
def compared_element(op: OpView) -> list[Type]:
    common_element(op)
    return [I1]


@STABLEHLO.on(RESULT_ELEMENTS, "select")
def selected_element(op: OpView) -> list[Type]:
    return [common_element(op)]
