"""The lowerings to HLO keep what seeded random programs compute, in `mhlo` and in `stablehlo`."""

import numpy as np
import pytest
from lowering_programs import Draft

import tfopt
from tfopt.ir import F32, I1, I32, DenseAttr, TensorType
from tfopt.passes.legalize.driver import lower_to_stablehlo
from tfopt.testing.results import assert_keeps_results

PORTABLE = tfopt.Pass("portable", lambda module: lower_to_stablehlo(module) or None, "Lower to stablehlo")
TO_STABLEHLO = "portable,stablehlo-portable-forms"
PIPELINES = TO_STABLEHLO, "xla-legalize-tf{use-tf2xla-fallback=true device-type=XLA_CPU_JIT}"
BUILDERS = {}


def builds(names):
    def add(build):
        BUILDERS.update(dict.fromkeys(names.split(), build))
        return build

    return add


def argument(draft, shape, element=F32):
    return draft.function.body.add_argument(TensorType(shape, element))


def integers(draft, shape, low, high):
    """Known only at run time, and yet within these bounds."""
    tf = draft.tf
    return tf.AddV2(tf.FloorMod(argument(draft, shape, I32), high - low), low)


def finite(draft, shape):
    """For ops where HLO leaves open what a NaN does."""
    return draft.tf.Cast(integers(draft, shape, -9, 9), element=F32)


def matrix(draft, rows):
    return draft.tf.constant(DenseAttr.of(TensorType([len(rows), 2], I32), [n for row in rows for n in row]))


@builds("Erf Sinh Asinh Diag")
@builds("Relu Relu6 Elu LeakyRelu Softplus Softsign Round Sigmoid IsInf ZerosLike Softmax LogSoftmax Selu")
def unary(draft, tf, name):
    return tf.value(name, argument(draft, draft.shape(1)))


@builds("Sub Maximum Pow FloorMod Less NotEqual SquaredDifference")
def binary(draft, tf, name):
    shape = draft.shape()
    return tf.value(name, argument(draft, draft.narrowed(shape)), argument(draft, draft.narrowed(shape)))


@builds("Digamma")
def digamma(draft, tf, name):
    return tf.Digamma(tf.Mul(finite(draft, [40]), 0.5))


@builds("Zeta Polygamma")
def zeta(draft, tf, name):
    """Orders from -1 on, at points on both sides of 0, poles among them."""
    shape = draft.shape()
    order = tf.Cast(integers(draft, shape, -1, 4), element=F32)
    return tf.value(name, order, tf.Mul(finite(draft, draft.narrowed(shape)), 0.375))


@builds("FloorDiv LeftShift RightShift")
def on_integers(draft, tf, name):
    shape = draft.shape()
    odd = tf.AddV2(tf.Mul(integers(draft, draft.narrowed(shape), -20, 20), 2), 1)
    return tf.value(name, argument(draft, shape, I32), odd)


@builds("ClipByValue")
def clip(draft, tf, name):
    shape = draft.shape()
    return tf.ClipByValue(*[argument(draft, each) for each in (shape, [], shape)])


@builds("Select")
def select(draft, tf, name):
    shape = draft.shape(1)
    condition = argument(draft, draft.choice([[], shape[:1], shape]), I1)
    return tf.Select(condition, argument(draft, shape), argument(draft, shape))


@builds("Sum Mean Prod Max Min")
def reduction(draft, tf, name):
    shape = draft.shape(1)
    axes = draft.sample(range(-len(shape), 0), draft.randint(1, len(shape)))
    return tf.value(name, argument(draft, shape), axes, keep_dims=draft.flag())


@builds("ArgMax ArgMin Cumsum Cumprod")
def along_an_axis(draft, tf, name):
    shape = draft.shape(1)
    named = {"element": I32} if "Arg" in name else {"exclusive": draft.flag(), "reverse": draft.flag()}
    return tf.value(name, argument(draft, shape), tf.scalar(draft.randrange(len(shape)), I32), **named)


@builds("TopKV2")
def top_k(draft, tf, name):
    types = [TensorType([2, 3], element) for element in (F32, I32)]
    return tf.op(name, argument(draft, [2, draft.randint(3, 6)]), tf.scalar(3, I32), types=types).results


@builds("BatchMatMulV2")
def batch_product(draft, tf, name):
    batch, (m, k, n), flags = draft.shape(), draft.shape(3), {"adj_x": draft.flag(), "adj_y": draft.flag()}
    x = argument(draft, draft.narrowed(batch) + ([k, m] if flags["adj_x"] else [m, k]))
    y = argument(draft, draft.narrowed(batch) + ([n, k] if flags["adj_y"] else [k, n]))
    return tf.value(name, x, y, **flags)


@builds("Einsum")
def einsum(draft, tf, name):
    equation = draft.choice(["ab,bc->ca", "abc,cd->ad", "ab,ab->", "abc->ca", "ab,cb->acb"])
    sizes = dict(zip("abcd", draft.shape(4, 4), strict=True))
    terms = equation.partition("->")[0].split(",")
    return tf.Einsum(
        *[argument(draft, [sizes[label] for label in term]) for term in terms], equation=equation
    )


def sliding(draft):
    return {"strides": [1, *draft.choices([1, 2, 3], k=2), 1], "padding": draft.choice(["SAME", "VALID"])}


@builds("Conv2D DepthwiseConv2dNative")
def convolution_and_gradients(draft, tf, name):
    shape, filter = [2, draft.randint(4, 7), 5, 2], [draft.randint(1, 3), draft.randint(1, 3), 2, 3]
    x, weights, named = finite(draft, shape), finite(draft, filter), sliding(draft)
    if name != "Conv2D":
        named["strides"][2] = named["strides"][1]
    y = tf.value(name, x, weights, **named)
    return [
        y,
        tf.value(f"{name}BackpropInput", tf.vector(shape, I32), weights, y, type=x.type, **named),
        tf.value(f"{name}BackpropFilter", x, tf.vector(filter, I32), y, type=weights.type, **named),
    ]


@builds("MaxPool AvgPool")
def pooling_and_gradient(draft, tf, name):
    shape = [2, draft.randint(4, 7), 5, 2]
    x, named = finite(draft, shape), sliding(draft) | {"ksize": [1, *draft.choices([1, 2, 3], k=2), 1]}
    y = tf.value(name, x, **named)
    operands = [x, y] if name == "MaxPool" else [tf.vector(shape, I32)]
    return [y, tf.value(f"{name}Grad", *operands, argument(draft, y.type.shape), type=x.type, **named)]


@builds("FusedBatchNormV3")
def batch_norm_and_gradient(draft, tf, name):
    x, scale, offset, mean = (argument(draft, shape) for shape in ([2, 3, 2, 4], [4], [4], [4]))
    variance, named = tf.Exp(argument(draft, [4])), {"is_training": draft.flag(), "epsilon": 0.01}
    types = [x.type, *[scale.type] * 4, TensorType(None, F32)]
    results = tf.op(
        name, x, scale, offset, mean, variance, types=types, exponential_avg_factor=0.5, **named
    ).results
    types[3:] = [TensorType([0], F32)] * 2
    operands = argument(draft, x.type.shape), x, scale, results[3], results[4], scale
    return [*results[:3], *tf.op("FusedBatchNormGradV3", *operands, types=types, **named).results[:3]]


@builds("StridedSlice")
def strided_slice_and_gradient(draft, tf, name):
    x = argument(draft, [4, 5, 3])
    begin, end = (tf.vector([draft.randint(-3, 2) for _ in range(3)], I32) for _ in range(2))
    strides = tf.vector([1, *draft.choices([1, 2, -1, -2], k=2)], I32)
    masks = {f"{kind}_mask": draft.randrange(8) for kind in ("begin", "end")}
    masks |= {draft.choice(["shrink_axis_mask", "new_axis_mask", "ellipsis_mask"]): 1}
    y = tf.StridedSlice(x, begin, end, strides, **masks)
    return [y, tf.StridedSliceGrad(tf.vector([4, 5, 3], I32), begin, end, strides, y, type=x.type, **masks)]


@builds("Tile MirrorPad Roll")
def moving(draft, tf, name):
    x = argument(draft, [3, draft.randint(3, 4)])
    if name == "Tile":
        return tf.Tile(x, draft.shape(2, 2))
    if name == "Roll":
        return tf.Roll(x, argument(draft, [2], I32), tf.vector([0, -1], I32))
    amounts = matrix(draft, [draft.choices(range(3), k=2) for _ in range(2)])
    return tf.MirrorPad(x, amounts, mode=draft.choice(["REFLECT", "SYMMETRIC"]))


@builds("GatherV2")
def gather(draft, tf, name):
    shape, batch = draft.shape(3), draft.randint(0, 1)
    axis = draft.randint(batch, 2)
    indices = integers(draft, shape[:batch] + draft.shape(0, 2), 0, shape[axis])
    return tf.GatherV2(argument(draft, shape), indices, tf.scalar(axis, I32), batch_dims=batch)


@builds("GatherNd TensorScatterAdd TensorScatterMax")
def by_coordinates(draft, tf, name):
    x, indices = argument(draft, [3, 3, 2]), integers(draft, [*draft.shape(1, 2), draft.randint(1, 2)], 0, 3)
    found = tf.GatherNd(x, indices)
    return found if name == "GatherNd" else tf.value(name, x, indices, argument(draft, found.type.shape))


@builds("UnsortedSegmentSum UnsortedSegmentProd UnsortedSegmentMax OneHot")
def by_ids(draft, tf, name):
    shape = draft.shape(1)
    ids, count = integers(draft, shape[: draft.randint(1, 2)], -1, 3), tf.scalar(3, I32)
    if name == "OneHot":
        return tf.OneHot(ids, count, argument(draft, []), argument(draft, []), axis=draft.choice([-1, 0]))
    return tf.value(name, argument(draft, shape), ids, count)


@builds("Qr")
def factors(draft, tf, name):
    return [tf.Abs(each) for each in tf.op(name, argument(draft, draft.shape(2))).results]


@builds("Cholesky MatrixInverse")
def of_a_definite_matrix(draft, tf, name):
    x = finite(draft, [2, 3, 3])
    return tf.value(name, tf.AddV2(tf.BatchMatMulV2(x, x, adj_y=True), tf.Diag(tf.vector([99] * 3, F32))))


@builds("ResizeBilinear ResizeNearestNeighbor")
def resize(draft, tf, name):
    flags = {draft.choice(["align_corners", "half_pixel_centers"]): draft.flag()}
    return tf.value(
        name, finite(draft, [1, 3, 4, 2]), tf.vector(draft.choices(range(1, 8), k=2), I32), **flags
    )


@builds("SpaceToDepth DepthToSpace")
def between_depth_and_space(draft, tf, name):
    return tf.value(name, argument(draft, [2, 4, 2, 8]), block_size=2)


@builds("ExtractImagePatches")
def patches(draft, tf, name):
    window = {"ksizes": [1, 2, 3, 1], "rates": [1, draft.randint(1, 2), 1, 1]}
    return tf.value(name, argument(draft, [2, 5, 4, 2]), **window, **sliding(draft))


@builds("FakeQuantWithMinMaxVarsPerChannel FakeQuantWithMinMaxVarsPerChannelGradient")
def fake_quantization(draft, tf, name):
    tensors = [finite(draft, [4, 3]) for _ in range(1 + name.endswith("Gradient"))]
    bounds = tf.vector([-2, 1, 4], F32), tf.vector([5, 4, -3], F32)  # the last are crossed
    return tf.op(name, *tensors, *bounds, num_bits=3, narrow_range=draft.flag()).results


@builds("QuantizeAndDequantizeV2")
def quantization(draft, tf, name):
    bounds = tf.scalar(-4, F32), tf.scalar(7, F32)
    return tf.value(name, finite(draft, [4, 2]), *bounds, range_given=draft.flag(), num_bits=4)


@pytest.mark.parametrize("name", BUILDERS)
def test_results_are_kept(name):
    for seed in range(4):
        draft = Draft(f"{name} {seed}")
        text = draft.finish(BUILDERS[name](draft, draft.tf, name))
        for pipeline in PIPELINES:
            module = assert_keeps_results(text, pipeline, passes=[PORTABLE], seed=seed)
            left = {op.dialect for op in module.walk()} - {"builtin", "func"}
            assert left <= {"stablehlo"} if pipeline == TO_STABLEHLO else "tf" not in left


@pytest.mark.parametrize(
    ("low", "high", "mean"), [(-1, 3, 1), (1, 99, 2.596), (11, 13, 11.37), (-99, -9, -9.373)]
)
def test_truncated_normals_have_their_distribution(low, high, mean):
    draft = Draft(0)
    parameters = [draft.tf.scalar(each, F32) for each in (1, 2, low, high)]
    drawn = draft.tf.StatelessParameterizedTruncatedNormal(
        draft.tf.vector([4000], I32), argument(draft, [2], I32), *parameters
    )
    module = tfopt.parse(draft.finish(drawn))
    assert not lower_to_stablehlo(module)
    (numbers,) = tfopt.Model(module).run({"arg0": np.array([1, 2], np.int32)}).values()
    assert low <= numbers.min() < numbers.max() <= high
    assert numbers.mean() == pytest.approx(mean, abs=0.05)


LOOP = """
func.func @main(%x: tensor<3xf32>, %n: tensor<i32>) -> tensor<3xf32> {
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.WhileRegion"(%zero, %x) ({
  ^bb0(%i: tensor<i32>, %y: tensor<3xf32>):
    %more = "tf.Less"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %y: tensor<3xf32>):
    %branch = "tf.Sub"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %z = "tf.CaseRegion"(%branch) ({
      %1 = "tf.Tanh"(%y) : (tensor<3xf32>) -> tensor<3xf32>
      "tf.Yield"(%1) : (tensor<3xf32>) -> ()
    }, {
      %1 = "tf.AddV2"(%y, %x) : (tensor<3xf32>, tensor<3xf32>) -> tensor<?xf32>
      "tf.Yield"(%1) : (tensor<?xf32>) -> ()
    }) {is_stateless = true} : (tensor<i32>) -> tensor<3xf32>
    %next = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%next, %z) : (tensor<i32>, tensor<3xf32>) -> ()
  }) {is_stateless = true} : (tensor<i32>, tensor<3xf32>) -> (tensor<i32>, tensor<3xf32>)
  return %0#1 : tensor<3xf32>
}
"""


@pytest.mark.parametrize("pipeline", [*PIPELINES, "tf-to-hlo-pipeline", "tf-lower-to-mlprogram-and-hlo"])
def test_loops_and_branches_are_kept(pipeline):
    module = assert_keeps_results(LOOP, pipeline, passes=[PORTABLE])
    assert module.walk("mhlo.while", "stablehlo.while")
    assert "tf" not in {op.dialect for op in module.walk()}
