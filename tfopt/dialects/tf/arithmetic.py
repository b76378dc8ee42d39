"""Arithmetic on two or more tensors, element by element."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.sensitivity import shows_sign_of_zero
from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import same_shape
from tfopt.inference.common_rules import broadcasted, same_as_first
from tfopt.interpreter.constants import real_splat
from tfopt.interpreter.folds import Folded, needs_a_constant
from tfopt.ir import Attribute, DenseAttr, FloatType, Shape, TensorType, Type
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import can_broadcast

TF.shape("ClipByValue")(same_as_first)
TF.shape(
    "Add AddV2 Atan2 Div DivNoNan FloorDiv FloorMod Igamma Igammac Maximum Minimum Mod Mul MulNoNan",
    "NextAfter Polygamma Pow RealDiv SquaredDifference Sub TruncateDiv TruncateMod Xdivy Xlog1py Xlogy",
    "Zeta",
)(broadcasted)


@TF.shape(
    "EluGrad LeakyReluGrad ReciprocalGrad Relu6Grad ReluGrad RsqrtGrad SeluGrad SigmoidGrad SoftplusGrad",
    "SoftsignGrad SqrtGrad TanhGrad",
)
def matching_shape(op: ShapeView, x: Shape, y: Shape) -> Shape:
    return same_shape(x, y)


@TF.shape("InvGrad")
def like_left_shape(op: ShapeView, x: Shape, y: Shape) -> Shape:
    return x


@TF.shape("AddN")
def add_n_shape(op: ShapeView, first: Shape, *others: Shape) -> Handle:
    held = [types for index in range(len(others) + 1) if (types := op.held(index))]
    require(len({tuple(type.element for type in types) for types in held}) < 2, "Inputs hold different types")
    columns = zip(*held, strict=True)
    merged = [TensorType(same_shape(*(type.shape for type in each)), each[0].element) for each in columns]
    return Handle(same_shape(first, *others), *merged)


@TF.fold("AddN")
def add_n(op: OpView) -> Folded:
    """add_n(x), add_n(0, x, 0)  =>  x;  add_n(0, 0)  =>  0"""
    if len(op.operands) == 1:
        return op.operands[0]
    type = op.result.type
    if type.size is None or not op.constants():
        return None
    match (
        [x for x, value in zip(op.operands, op.constants(), strict=True) if real_splat(value) != 0],
        op.constant(0),
    ):
        case [], DenseAttr(zeros_type, zero) if zeros_type.element is type.element:
            return DenseAttr(type, zero)
        case [x], _ if x.type is type and not shows_sign_of_zero(op.result):
            return x
    return None


def _is_exactly(constant: Attribute | None, number: int) -> bool:
    """Whether the constant is a splat of the number. -0.0 is not 0."""
    if not isinstance(constant, DenseAttr):
        return False
    return real_splat(constant) == number and (number != 0 or not any(constant.data))


def _surely_broadcasts(constant: Type, other: Type) -> bool:
    if constant.rank == 0:
        return True
    return None not in (constant.size, other.size) and can_broadcast(constant.shape, other.shape)


@TF.fold("AddV2 Sub Mul Div RealDiv")
@needs_a_constant
def neutral_operand(op: OpView) -> Folded:
    """x + 0, 0 + x, x - 0, x * 1, 1 * x, x / 1  =>  x, unless it matters that -0.0 + 0.0 is 0.0"""
    neutral = 0 if op.name in ("tf.AddV2", "tf.Sub") else 1
    constants = op.constants()
    for side in (1, 0) if op.name in ("tf.AddV2", "tf.Mul") else (1,):
        x = op.operands[1 - side]
        if constants[side] is None or x.type is not op.results[0].type:
            continue
        if _is_exactly(constants[side], neutral) and _surely_broadcasts(op.operands[side].type, x.type):
            return None if op.name == "tf.AddV2" and shows_sign_of_zero(op.result) else x
    return None


@TF.fold("Pow")
@needs_a_constant
def power(op: OpView) -> Folded:
    """x ** 0.0  =>  1.0;  x ** 1.0  =>  x"""
    exponent = real_splat(op.constant(1))
    type = op.result.type
    if not isinstance(exponent, float) or not isinstance(type.element, FloatType):
        return None
    if not _surely_broadcasts(op.operands[1].type, op.operands[0].type):
        return None
    if exponent == 0 and type.size is not None:
        return DenseAttr.of(type, [1.0])
    return op.operands[0] if exponent == 1 and op.operands[0].type is type else None
