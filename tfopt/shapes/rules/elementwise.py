"""Ops that work element by element."""

from itertools import zip_longest

from tfopt.ir import Shape, TensorType
from tfopt.opdefs.by_op import tf_ops
from tfopt.shapes.algebra import (
    SCALAR,
    broadcast,
    length,
    require,
    same_shape,
    same_size,
    scalars,
    size_at,
)
from tfopt.shapes.node import Handle, Node, RuleTable

SHAPES = RuleTable()

_UNARY = """
    Abs Acos Acosh Angle AsString Asin Asinh Atan Atanh BesselI0 BesselI0e BesselI1 BesselI1e BesselJ0
    BesselJ1 Bucketize Cast Ceil CheckNumerics CheckNumericsV2 ComplexAbs Cos Cosh Digamma Elu Erf Erfc
    Erfinv Exp Expm1 FakeQuantWithMinMaxArgs Floor Imag Inv Invert IsFinite IsInf IsNan LeakyRelu Lgamma Log
    Log1p LogicalNot Ndtri Neg OnesLike PopulationCount RandomShuffle Real Reciprocal Relu Relu6 Rint Round
    Rsqrt Selu Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Square StaticRegexFullMatch StaticRegexReplace
    StringLength StringLower StringStrip StringToHashBucketFast StringToNumber StringUpper Tan Tanh
"""
_FORWARDING = """
    Conj DebugIdentity DeepCopy GuaranteeConst Identity PreventGradient RefIdentity Snapshot StopGradient
    XlaSharding ZerosLike
"""
_BROADCASTING = """
    Add AddV2 Atan2 BitwiseAnd BitwiseOr BitwiseXor Complex Div DivNoNan FloorDiv FloorMod Greater
    GreaterEqual Igamma Igammac LeftShift Less LessEqual LogicalAnd LogicalOr Maximum Minimum Mod Mul
    MulNoNan NextAfter Polygamma Pow RealDiv RightShift SquaredDifference Sub TruncateDiv TruncateMod Xdivy
    Xlog1py Xlogy Zeta
"""
_GRADIENTS = """
    EluGrad LeakyReluGrad ReciprocalGrad Relu6Grad ReluGrad RsqrtGrad SeluGrad
    SigmoidGrad SoftplusGrad SoftsignGrad SqrtGrad TanhGrad
"""


@SHAPES.on(*tf_ops(_UNARY))
def unary(op: Node, x: Shape) -> Shape:
    return x


@SHAPES.on(*tf_ops(_FORWARDING))
def forwarding(op: Node, x: Shape) -> Handle:
    """The operand, with whatever it holds."""
    return Handle(x, *op.held(0))


@SHAPES.on("tf.IdentityN")
def identity_n(op: Node, *inputs: Shape) -> list[Handle]:
    return [Handle(x, *op.held(index)) for index, x in enumerate(inputs)]


@SHAPES.on(
    *tf_ops("ClipByValue Cumprod Cumsum MatrixBandPart UniformDequantize UniformQuantize UniformRequantize")
)
def like_first(op: Node, x: Shape, *parameters: Shape) -> Shape:
    return x


@SHAPES.on(*tf_ops(_BROADCASTING))
def binary(op: Node, x: Shape, y: Shape) -> Shape:
    return broadcast(x, y)


@SHAPES.on(*tf_ops(_GRADIENTS))
def matching(op: Node, x: Shape, y: Shape) -> Shape:
    return same_shape(x, y)


@SHAPES.on("tf.ApproximateEqual")
def approximate_equal(op: Node, x: Shape, y: Shape) -> Shape:
    """The shapes must agree, but TensorFlow takes no sizes from the second."""
    same_shape(x, y)
    return x


@SHAPES.on("tf.InvGrad")
def like_left(op: Node, x: Shape, y: Shape) -> Shape:
    return x


@SHAPES.on("tf.Equal", "tf.NotEqual")
def equality(op: Node, x: Shape, y: Shape) -> Shape:
    """Without `incompatible_shape_error`, operands that do not broadcast give a scalar."""
    if op.flag("incompatible_shape_error") or x is None or y is None:
        return broadcast(x, y)
    for a, b in zip_longest(reversed(x), reversed(y), fillvalue=1):
        if a is None or b is None:
            if 1 not in (a, b):
                return None
        elif a != b and 1 not in (a, b):
            return SCALAR
    return broadcast(x, y)


@SHAPES.on("tf.AddN")
def add_n(op: Node, first: Shape, *others: Shape) -> Handle:
    held = [types for index in range(len(others) + 1) if (types := op.held(index))]
    require(len({tuple(type.element for type in types) for types in held}) < 2, "Inputs hold different types")
    columns = zip(*held, strict=True)
    merged = [TensorType(same_shape(*(type.shape for type in each)), each[0].element) for each in columns]
    return Handle(same_shape(first, *others), *merged)


@SHAPES.on("tf.Select")
def select(op: Node, condition: Shape, x: Shape, y: Shape) -> Shape:
    """The condition is a scalar, picks rows, or has the shape of the data."""
    data = same_shape(x, y)
    if not condition or data is None:
        return data
    if len(condition) == 1 and data:
        same_shape(condition, data[:1])
        return data
    return same_shape(data, condition)


@SHAPES.on("tf.SelectV2")
def select_v2(op: Node, condition: Shape, x: Shape, y: Shape) -> Shape:
    return broadcast(condition, broadcast(x, y))


@SHAPES.on("tf.FakeQuantWithMinMaxVars")
def fake_quant(op: Node, x: Shape, low: Shape, high: Shape) -> Shape:
    scalars(low, high)
    return x


@SHAPES.on("tf.FakeQuantWithMinMaxVarsPerChannel")
def fake_quant_per_channel(op: Node, x: Shape, low: Shape, high: Shape) -> Shape:
    same_size(size_at(x, -1), length(low), length(high))
    return x
