"""Seeded random programs for the lowerings, the fusions and the layout passes.

test_lowering_results.py runs them, and scripts/differential/diff_lowering.py compares them with TensorFlow.
"""

import math
import random

import tfopt
from tfopt.dialects.tf import TF
from tfopt.ir import (
    F32,
    F64,
    I1,
    I32,
    I64,
    Builder,
    ComplexType,
    DenseAttr,
    TensorType,
    TfType,
    Value,
    functions,
)
from tfopt.rewrite.op_builder import OpBuilder

LOWER = "test-tf-lower-tf"
COMPLEX = ComplexType(F32)

CASES = {}
"""For the name of each case: its pipeline, the function that builds it, and the op that should go or come."""


def case(pipeline, *names):
    def add(build):
        CASES.update({f"{pipeline} {name}": (pipeline, build, name) for name in names})
        return build

    return add


def program(key, seed):
    _, build, name = CASES[key]
    draft = Draft(f"{key} {seed}")
    return draft.finish(build(draft, draft.tf, name))


class Draft(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.module = tfopt.parse("func.func @main() {\n  return\n}")
        (self.function,) = self.module.walk("func.func")
        self.tf = OpBuilder(TF, Builder.before(self.function.body.terminator))

    def finish(self, results):
        body = self.function.body
        body.terminator.set_operands([results] if isinstance(results, Value) else results)
        functions.set_type(self.function, body.argument_types, body.terminator.operand_types)
        return tfopt.to_text(self.module)

    def flag(self):
        return self.random() < 0.5

    def shape(self, least=0, most=3):
        return [self.randint(1, 4) for _ in range(self.randint(least, most))]

    def narrowed(self, shape):
        """A shape that broadcasts to this one."""
        return [self.choice([size, size, 1]) for size in shape[self.randint(0, len(shape)) :]]

    def permutation(self, count):
        return self.sample(range(count), count)

    def input(self, shape, element=F32):
        return self.function.body.add_argument(TensorType(shape, element))

    def halves(self, shape):
        """Multiples of a half, so that there are zeros of both signs and ties."""
        tf = self.tf
        return tf.Mul(tf.Ceil(tf.Mul(self.input(shape), 3)), 0.5)

    def blurred(self, x):
        """The value, with some of its sizes unknown."""
        sizes = [self.choice([size, None]) for size in x.type.shape]
        return x if self.flag() else self.tf.Identity(x, type=TensorType(sizes, x.type.element))

    def numbers(self, values, shape=None, element=I32):
        return self.tf.constant(
            DenseAttr.of(TensorType([len(values)] if shape is None else shape, element), values)
        )


# From tf to simpler tf


@case(LOWER, "Square", "Inv", "Reciprocal", "Expm1", "Selu", "L2Loss", "ZerosLike", "OnesLike", "Lgamma")
def unary(draft, tf, name):
    return tf.value(name, draft.blurred(draft.input(draft.shape(), draft.choice([F32, F64]))))


@case(LOWER, "Round", "Rint")
def rounding(draft, tf, name):
    rounded = tf.value(name, draft.blurred(tf.Mul(draft.halves([16]), draft.choice([1, 0.7]))))
    return rounded, tf.Div(1, rounded)  # the quotient shows the sign of a zero


@case(LOWER, "IsNan", "IsInf", "IsFinite")
def float_class(draft, tf, name):
    return tf.value(name, draft.blurred(tf.RealDiv(draft.halves([6, 1]), draft.halves([6]))))


@case(LOWER, "Add", "SquaredDifference", "DivNoNan", "MulNoNan", "Xdivy", "Xlogy", "Xlog1py", "TruncateDiv")
def binary(draft, tf, name):
    shape = draft.shape(1)
    return tf.value(name, draft.blurred(draft.halves(draft.narrowed(shape))), draft.halves(shape))


@case(LOWER, "TanhGrad", "SqrtGrad", "RsqrtGrad")
def gradient(draft, tf, name):
    shape, element = draft.shape(), draft.choice([F32, COMPLEX])
    ordinary = tf.value(name, draft.input(shape, element), draft.input(shape, element))
    return ordinary, tf.value(name, draft.halves([6, 6]), draft.halves([6, 6]))


@case(LOWER, "SeluGrad")
def selu_gradient(draft, tf, name):
    return tf.SeluGrad(draft.input([4, 5]), draft.halves([4, 5]))


@case(LOWER, "AddN", "Pack")
def many(draft, tf, name):
    shape = draft.shape()
    values = [draft.blurred(draft.input(shape)) for _ in range(draft.randint(2, 7))]
    return (
        tf.AddN(*values)
        if name == "AddN"
        else tf.Pack(*values, axis=draft.randint(-len(shape) - 1, len(shape)))
    )


@case(LOWER, "Softmax", "LogSoftmax")
def softmax(draft, tf, name):
    return tf.value(name, draft.blurred(draft.input(draft.shape(1))))


@case(LOWER, "SoftmaxCrossEntropyWithLogits", "SparseSoftmaxCrossEntropyWithLogits")
def cross_entropy(draft, tf, name):
    shape = draft.shape(2, 2)
    is_sparse = name.startswith("Sparse")
    labels = tf.FloorMod(draft.input(shape[:1], I64), shape[1]) if is_sparse else draft.halves(shape)
    return tf.op(
        name, draft.input(shape), labels, types=[TensorType(shape[:1], F32), TensorType(shape, F32)]
    ).results


@case(LOWER, "BiasAddGrad")
def bias_gradient(draft, tf, name):
    return tf.BiasAddGrad(draft.input(draft.shape(3, 4)), data_format=draft.choice(["NHWC", "NCHW"]))


@case(LOWER, "Size", "Fill")
def sizes(draft, tf, name):
    x = tf.Identity(draft.input(draft.shape()), type=TensorType(None, F32))
    element = draft.choice([I32, I64])
    return (
        tf.Size(x, element=element)
        if name == "Size"
        else tf.Fill(tf.Shape(x, element=element), draft.input([]))
    )


@case(LOWER, "Empty")
def empty(draft, tf, name):
    sizes = tf.FloorMod(draft.input([2], I32), 4)
    return tf.Empty(sizes, init=True, element=draft.choice([F32, I64]))


@case(LOWER, "_UnaryOpsComposition")
def composition(draft, tf, name):
    return tf.value(
        name, draft.input(draft.shape()), op_names=draft.sample(["Abs", "Neg", "Sin", "Square"], 3)
    )


@case(LOWER, "Pad")
def pad(draft, tf, name):
    shape = draft.shape(1)
    return tf.Pad(
        draft.input(shape), draft.numbers([draft.randint(0, 2) for _ in shape * 2], [len(shape), 2])
    )


@case(LOWER, "MatrixBandPart")
def band(draft, tf, name):
    shape, element = draft.shape(2, 4), draft.choice([I32, I64])
    bounds = [tf.scalar(draft.randint(-1, size), element) for size in shape[-2:]]
    return tf.MatrixBandPart(draft.blurred(draft.input(shape)), *bounds)


@case(LOWER, "ScatterNd", "TensorScatterUpdate")
def scatter(draft, tf, name):
    shape, count = draft.shape(1), draft.randint(1, 4)
    indices = draft.numbers([draft.randrange(shape[0]) for _ in range(count)], [count, 1])
    if name == "ScatterNd":
        return tf.ScatterNd(indices, draft.input([count, *shape[1:]]), draft.numbers(shape))
    return tf.TensorScatterUpdate(draft.input(shape, I1), indices, draft.input([count, *shape[1:]], I1))


@case(LOWER, "InvertPermutation")
def invert_permutation(draft, tf, name):
    order = draft.numbers(draft.permutation(draft.randint(1, 6)), element=draft.choice([I32, I64]))
    return tf.InvertPermutation(tf.SelectV2(draft.input([], I1), order, tf.ReverseV2(order, [0])))


@case(LOWER, "DynamicStitch")
def stitch(draft, tf, name):
    item, rows = draft.shape(0, 2), [*draft.permutation(5), draft.randrange(5), draft.randrange(5)]
    indices = [draft.numbers(rows[:4], [2, 2]), draft.numbers(rows[4:5], []), draft.numbers(rows[5:])]
    data = [draft.input([*each.type.shape, *item]) for each in indices]
    return tf.DynamicStitch(*indices, *data, type=TensorType([5, *item], F32))


@case(LOWER, "Roll")
def roll(draft, tf, name):
    shape, element = draft.shape(1), draft.choice([I32, I64])
    axes = [draft.randrange(-len(shape), len(shape)) for _ in range(3)]
    shifts = [draft.randint(-7, 7) for _ in axes]
    return tf.Roll(draft.input(shape), tf.vector(shifts, element), tf.vector(axes, element))


@case(LOWER, "SpaceToBatchND", "BatchToSpaceND")
def blocks(draft, tf, name):
    block, rest = [draft.randint(2, 3) for _ in range(draft.randint(1, 2))], draft.shape(0, 1)
    counts, margins = [draft.randint(2, 3) for _ in block], [draft.randint(0, 1) for _ in block * 2]
    space = [
        size * count - sum(margins[2 * axis : 2 * axis + 2])
        for axis, (size, count) in enumerate(zip(block, counts, strict=True))
    ]
    shapes = [[2, *space, *rest], [2 * math.prod(block), *counts, *rest]]
    source, target = shapes if name == "SpaceToBatchND" else shapes[::-1]
    parameters = draft.numbers(block), draft.numbers(margins, [len(block), 2])
    return tf.value(name, draft.input(source), *parameters, type=TensorType(target, F32))


@case(LOWER, "ResizeNearestNeighbor")
def resize(draft, tf, name):
    size = draft.numbers([draft.randint(1, 9), draft.randint(1, 9)])
    return tf.ResizeNearestNeighbor(draft.blurred(draft.input(draft.shape(4, 4))), size)


@case(LOWER, "FakeQuantWithMinMaxArgs", "FakeQuantWithMinMaxVars")
def fake_quantization(draft, tf, name):
    x, low, high = draft.input([12]), draft.uniform(-2, 0.2), draft.uniform(0.3, 2)
    settings = {"num_bits": draft.randint(2, 8), "narrow_range": draft.flag()}
    if name.endswith("Args"):
        return tf.value(name, x, min=low, max=high, **settings)
    return tf.value(name, x, *draft.choice([(low, high), (low, high), (0, 0)]), **settings)


@case(LOWER, "SparseMatMul")
def sparse_product(draft, tf, name):
    return tf.SparseMatMul(
        draft.input([3, 3]), draft.input([3, 3]), transpose_a=draft.flag(), transpose_b=draft.flag()
    )


@case("tf-lower-quantized", "Dequantize")
def dequantize(draft, tf, name):
    x = draft.input(draft.shape(), TfType(draft.choice(["qint8", "quint8"])))
    low = draft.input([])
    return tf.Dequantize(x, low, tf.AddV2(low, draft.uniform(1, 5)), type=TensorType(x.type.shape, F32))


# Products


@case("tf-einsum", "Einsum")
def einsum(draft, tf, name):
    sizes = {label: draft.randint(1, 3) for label in "abcdefgh"}
    batch, rows, inner, columns = (list(pair[: draft.randint(0, 2)]) for pair in ("ab", "cd", "ef", "gh"))
    dots = draft.shape(1, 2) if draft.random() < 0.3 else []
    terms = [batch + rows + inner, batch + inner + columns, batch + rows + columns]
    if not all(terms):
        terms = [list("abcd"), draft.sample("abcd", draft.randint(1, 3))]
    *inputs, output = ["..." * bool(dots) + "".join(draft.sample(term, len(term))) for term in terms]
    shapes = [[*draft.narrowed(dots), *(sizes[label] for label in term.strip("."))] for term in inputs]
    operands = [draft.blurred(draft.input(shape)) for shape in shapes]
    return tf.Einsum(*operands, equation=f"{','.join(inputs)}->{output}")


def _matrices(draft, batch):
    m, k, n = draft.shape(3, 3)
    adjoints = {"adj_x": draft.flag(), "adj_y": draft.flag()}
    left = [*draft.narrowed(batch), *((k, m) if adjoints["adj_x"] else (m, k))]
    return left, [*draft.narrowed(batch), *((n, k) if adjoints["adj_y"] else (k, n))], adjoints


@case("tf-batch-matmul-to-tf-einsum", "BatchMatMulV2")
@case("tf-unroll-batch-matmul", "BatchMatMulV2", "BatchMatMulV3")
def batched_product(draft, tf, name):
    left, right, adjoints = _matrices(draft, draft.shape(1))
    return tf.value(name, draft.input(left), draft.input(right), **adjoints)


# Fusions


@case("tf-broadcast-fold", "BroadcastTo")
def broadcasts(draft, tf, name):
    user = draft.choice(["Mul", "Sub", "Equal", "Less", "BatchMatMulV2"])
    shape = draft.shape(1)
    *shapes, attributes = _matrices(draft, shape) if user == "BatchMatMulV2" else (shape, shape, {})
    return tf.value(
        user, *[tf.BroadcastTo(draft.input(draft.narrowed(each)), each) for each in shapes], **attributes
    )


def _in_format(data_format, batch, height, width, channels):
    return [batch, height, width, channels] if data_format == "NHWC" else [batch, channels, height, width]


def _channels(x, data_format):
    return x.type.shape[3 if data_format == "NHWC" else 1]


def _window(draft, data_format):
    padding = draft.choice(["SAME", "EXPLICIT"])
    margins = _in_format(data_format, [0, 0], [1, 0], [draft.randint(0, 1), 1], [0, 0])
    return {
        "data_format": data_format,
        "strides": _in_format(data_format, 1, draft.randint(1, 2), draft.randint(1, 2), 1),
        "padding": padding,
        "explicit_paddings": [amount for pair in margins for amount in pair] if padding == "EXPLICIT" else [],
    }


def _convolution(draft, x, data_format):
    weights = draft.input(
        [draft.randint(1, 2), draft.randint(1, 2), _channels(x, data_format), draft.randint(1, 3)]
    )
    return draft.tf.Conv2D(x, weights, **_window(draft, data_format))


def _bias(draft, x, data_format):
    return draft.tf.BiasAdd(x, draft.input([_channels(x, data_format)]), data_format=data_format)


def _pool(draft, x, data_format):
    return draft.tf.MaxPool(x, ksize=_in_format(data_format, 1, 2, 2, 1), **_window(draft, data_format))


def _batch_norm(draft, x, data_format):
    statistics = [draft.tf.Exp(draft.input([_channels(x, data_format)])) for _ in range(4)]
    return draft.tf.op(
        "FusedBatchNormV3", x, *statistics, data_format=data_format, is_training=False
    ).results[0]


@case("tf-fused-kernel-matcher", "BiasAdd")
def biased(draft, tf, name):
    if draft.flag():
        x = _bias(draft, _convolution(draft, draft.input(draft.shape(4, 4)), "NHWC"), "NHWC")
    else:
        factors = draft.input([3, 3]), draft.input([3, 3])
        x = tf.BiasAdd(
            tf.MatMul(*factors, transpose_a=draft.flag(), transpose_b=draft.flag()), draft.input([3])
        )
    activated = tf.value(draft.choice(["Relu", "Relu6", "Elu", "Tanh"]), x)
    return [activated, x][: draft.randint(1, 2)]


@case("tf-gpu-op-fusion", "FusedBatchNormV3")
def normalized(draft, tf, name):
    x = _batch_norm(draft, draft.input(draft.shape(4, 4)), draft.choice(["NHWC", "NCHW"]))
    if draft.flag():
        x = tf.AddV2(*draft.sample([x, draft.input(x.type.shape)], 2))
    return [tf.Relu(x), x][: draft.randint(1, 2)]


# Layout


@case("tf-layout-assignment{force-data-format=NCHW}", "NHWC")
@case("tf-layout-optimization{force-data-format=NCHW}", "NHWC")
@case("tf-layout-optimization{force-data-format=NHWC}", "NCHW")
def network(draft, tf, data_format):
    x = draft.input([2, 3, 4, 5])
    for _ in range(draft.randint(2, 5)):
        x = draft.choice([_convolution, _bias, _pool, _batch_norm])(draft, x, data_format)
        x = draft.choice([x, tf.AddV2(tf.Tanh(x), x) if draft.flag() else tf.Relu(x)])
    return x


@case("tf-layout-assignment{force-data-format=NCHW}", "Conv2DBackpropInput", "Conv2DBackpropFilter")
def convolution_gradient(draft, tf, name):
    forward = _convolution(draft, draft.input([2, 3, 4, 5]), "NHWC").op
    operands = list(forward.operands)
    position = int(name == "Conv2DBackpropFilter")
    wanted = operands[position].type
    operands[position] = draft.numbers(wanted.shape)
    return tf.value(name, *operands, forward.result, attributes=forward.attributes, type=wanted)


@case("tf-move-transposes", "Transpose")
@case("tf-move-transposes{direction=end}", "Transpose")
def transposes(draft, tf, name):
    orders = [draft.numbers(order) for order in ([0, 2, 3, 1], [0, 3, 1, 2], draft.permutation(4))]
    values = [draft.input([2, 3, 4, 5]), draft.input([2, 3, 4, 5])]
    results = []
    for _ in range(draft.randint(4, 12)):
        x = draft.choice(values[-3:])
        match draft.choice(["Transpose"] * 5 + ["Relu", "Tanh", "AddV2", "AddV2", "Pad", "Mean", "MaxPool"]):
            case "Transpose":
                values.append(tf.Transpose(x, draft.choice(orders)))
            case "AddV2":
                values.append(tf.AddV2(x, draft.choice([each for each in values if each.type is x.type])))
            case "Pad":
                values.append(tf.Pad(x, draft.numbers([draft.randint(0, 2) for _ in range(8)], [4, 2])))
            case "Mean":
                axes = draft.numbers(draft.sample(range(-2, 2), draft.randint(1, 3)))
                results.append(tf.Mean(x, axes, keep_dims=draft.random() < 0.2))
            case "MaxPool":
                values.append(_pool(draft, x, draft.choice(["NHWC", "NCHW"])))
            case activation:
                values.append(tf.value(activation, x))
    return [*results, *(each for each in values if not each.has_uses())]
