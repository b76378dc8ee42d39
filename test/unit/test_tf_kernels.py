"""Kernels against their definitions. scripts/differential/diff_kernels.py compares them with TensorFlow's."""

import math

import numpy as np
import pytest

import tfopt
from tfopt.dialects.tf.hashes import sip_hash
from tfopt.dialects.tf.kernels import special
from tfopt.interpreter.data import Variable, handle_to
from tfopt.interpreter.evaluation import FOLDING
from tfopt.interpreter.policy import KernelPolicy, OverBudget, Unsupported
from tfopt.interpreter.running import run_op
from tfopt.opdefs import Refusal
from tfopt.protos.wire import sized_field

ELEMENTS = {"float64": "f64", "float32": "f32", "int32": "i32", "int64": "i64", "object": "!tf_type.string"}
ELEMENTS["bool"] = "i1"
RUNNING = KernelPolicy(most_bytes=1 << 24)


def run(name, *operands, attributes="", results=("f64",), policy=RUNNING):
    types = [
        "tensor<!tf_type.resource>"
        if isinstance(each, Variable)
        else f"tensor<*x{ELEMENTS[each.dtype.name]}>"
        for each in operands
    ]
    names = [f"%a{at}" for at in range(len(operands))]
    module = tfopt.parse(f"""func.func @f({", ".join(map("{}: {}".format, names, types))}) {{
      "tf.{name}"({", ".join(names)}) {{{attributes}}}
        : ({", ".join(types)}) -> ({", ".join(f"tensor<*x{each}>" for each in results)})
      return
    }}""")
    [op] = module.walk(f"tf.{name}")
    arrays = [handle_to(each) if isinstance(each, Variable) else each for each in operands]
    found = run_op(op, arrays, policy, {})
    return found[0] if len(found) == 1 else found


def noise(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).normal(size=shape)


def ints(values):
    return np.array(values, np.int32)


def floats(values):
    return np.array(values, np.float32)


@pytest.mark.parametrize("padding", ["SAME", "VALID"])
@pytest.mark.parametrize(
    ("name", "filter_shape", "steps"),
    [
        ("Conv2D", (3, 2, 4, 5), "strides = [1, 2, 3, 1]"),
        ("Conv2D", (2, 2, 2, 6), "strides = [1, 1, 1, 1], dilations = [1, 2, 3, 1]"),
        ("DepthwiseConv2dNative", (3, 3, 4, 1), "strides = [1, 2, 2, 1]"),
        ("DepthwiseConv2dNative", (2, 3, 4, 2), "strides = [1, 1, 1, 1]"),
    ],
)
def test_convolution_gradients_are_adjoints(name, filter_shape, steps, padding):
    attributes = f'{steps}, padding = "{padding}"'
    x, filter = noise(2, 7, 8, 4), noise(*filter_shape)
    y = run(name, x, filter, attributes=attributes)
    dy = noise(*y.shape, seed=1)
    dx = run(f"{name}BackpropInput", ints(x.shape), filter, dy, attributes=attributes)
    df = run(f"{name}BackpropFilter", x, ints(filter_shape), dy, attributes=attributes)
    assert [np.vdot(dx, x), np.vdot(df, filter)] == pytest.approx([np.vdot(dy, y)] * 2)
    assert run(name, x, filter, attributes=attributes, policy=FOLDING) == pytest.approx(y)


def test_max_pool_gradient_goes_to_the_first_of_equals():
    x, one = np.ones((1, 2, 2, 1)), np.ones((1, 1, 1, 1))
    attributes = 'ksize = [1, 2, 2, 1], strides = [1, 2, 2, 1], padding = "VALID"'
    assert run("MaxPoolGrad", x, one, 5 * one, attributes=attributes).ravel().tolist() == [5, 0, 0, 0]


def test_batch_norm_trains_on_the_moments_of_the_batch_and_never_folds():
    x, ones = floats(noise(4, 3, 3, 2)), floats([1, 1])
    operands, results = (x, 2 * ones, ones, ones, ones), ["f32"] * 6
    y, mean, variance, *_ = run("FusedBatchNormV3", *operands, results=results)
    assert [*y.mean((0, 1, 2)), *y.std((0, 1, 2))] == pytest.approx([1, 1, 2, 2], 1e-3)
    assert [*mean, *variance] == pytest.approx([*x.mean((0, 1, 2)), *x.var((0, 1, 2), ddof=1)], 1e-4)
    with pytest.raises(Unsupported):
        run("FusedBatchNormV3", *operands, results=results, policy=FOLDING)


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ("", [0, 3, 6, 6]),
        ("align_corners = true", [0, 2, 4, 6]),
        ("half_pixel_centers = true", [0, 1.5, 4.5, 6]),
    ],
)
def test_where_a_resize_samples(attributes, expected):
    row = floats([[[[0], [6]]]])
    resized = run("ResizeBilinear", row, ints([1, 4]), attributes=attributes, results=["f32"])
    assert resized.ravel() == pytest.approx(expected)


def test_suppression_drops_only_boxes_that_overlap_a_kept_one():
    boxes = floats([[0, 0, 1, 2], [0, 1, 1, 3], [1, 4, 0, 2]])
    kept = run(
        "NonMaxSuppressionV3", boxes, floats([3, 2, 1]), ints(3), floats(0.3), floats(0), results=["i32"]
    )
    assert kept.tolist() == [0, 2]


def test_special_functions():
    x = np.array([0.1, 1, 5, 30])
    with np.errstate(all="ignore"):
        assert special.incomplete_gammas(np.array(1.0), x)[1] == pytest.approx(np.exp(-x))
        assert special.digamma(x + 1) - special.digamma(x) == pytest.approx(1 / x)
        assert special.scaled_bessel(0, x) == pytest.approx(np.i0(x) * np.exp(-x))
        assert special.zeta(np.array(2.0), np.array(1.0)) == pytest.approx(math.pi**2 / 6)
        assert special.digamma(np.array(0.0)) == -np.inf
        assert np.isnan(special.polygamma(np.array(0.0), np.array(0.0)))


def test_sip_hash_gives_the_example_of_its_paper():
    assert sip_hash(bytes(range(15)), [0x0706050403020100, 0x0F0E0D0C0B0A0908]) == 0xA129CA6149BE45E5


def test_an_example_without_a_feature_takes_the_default():
    feature = sized_field(1, b"n") + sized_field(2, sized_field(3, sized_field(1, b"\x07")))
    examples, nothing = np.array([sized_field(1, sized_field(1, feature)), b""], object), np.zeros(0, object)
    attributes = (
        "dense_shapes = [#tf_type.shape<>], num_sparse = 0, resultSegmentSizes = array<i32: 0, 0, 0, 1, 0, 0>"
    )
    operands = examples, nothing, nothing, np.array([b"n"], object), nothing
    assert run("ParseExampleV2", *operands, np.array(3), attributes=attributes, results=["i64"]).tolist() == [
        7,
        3,
    ]
    with pytest.raises(Refusal, match="no default"):
        run("ParseExampleV2", *operands, np.zeros(0, np.int64), attributes=attributes, results=["i64"])


def test_an_update_leaves_earlier_reads_alone_and_repeats_rows():
    weights, squares = Variable("w", before := np.zeros(2)), Variable("a", np.zeros(2))
    run(
        "ResourceSparseApplyAdagrad",
        weights,
        squares,
        np.array(1.0),
        np.array([3.0, 4]),
        ints([1, 1]),
        results=[],
    )
    assert (before.tolist(), squares.value.tolist()) == ([0, 0], [0, 25])
    assert weights.value == pytest.approx([0, -1.8])


@pytest.mark.parametrize(
    ("name", "operands", "error"),
    [
        ("SegmentSum", (np.ones(2), ints([1, 0])), Refusal),
        ("TensorScatterAdd", (np.ones(2), ints([[-1]]), np.ones(1)), Refusal),
        ("MatrixInverse", (np.ones((2, 2)),), Refusal),
        ("Add", (np.full(1000, b"a", object), np.array(b"b" * 20000, object)), OverBudget),
        ("SegmentSum", (np.ones(1), ints([1 << 30])), OverBudget),
        ("ResizeNearestNeighbor", (np.ones((1, 1, 1, 1)), ints([1 << 20, 1 << 20])), OverBudget),
    ],
)
def test_bad_operands_are_declined(name, operands, error):
    with pytest.raises(error):
        run(name, *operands, results=[ELEMENTS[operands[0].dtype.name]])


@pytest.mark.parametrize("name", ["ReciprocalGrad", "InvGrad"])
def test_a_zero_gradient_of_a_reciprocal_stays_zero(name):
    found = run(name, floats([np.inf, np.nan, 2]), floats([0, 0, 3]), attributes="T = f32", results=("f32",))
    assert found.tolist() == [0, 0, -12]


def test_reverse_refuses_an_empty_first_dimension():
    with pytest.raises(Refusal, match="first dimension"):
        run("Reverse", np.zeros((0, 2)), np.array([True, False]))


@pytest.mark.parametrize("name", ["MaxPool3D", "AvgPool3D"])
def test_windows_that_the_cpu_kernels_shift_do_not_fold(name):
    def pooled(size, policy):
        steps = 'ksize = [1, 1, 1, 1, 1], strides = [1, 1, 1, 3, 1], padding = "SAME"'
        x = floats(range(size)).reshape(1, 1, 1, -1, 1)
        return run(name, x, attributes=steps, results=("f32",), policy=policy).ravel().tolist()

    assert pooled(9, RUNNING) == pooled(8, FOLDING) == [0, 3, 6]
    with pytest.raises(Unsupported):
        pooled(9, FOLDING)


def test_an_average_of_infinities_in_3d_does_not_fold():
    steps = 'ksize = [1, 1, 1, 2, 1], strides = [1, 1, 1, 1, 1], padding = "VALID"'
    x = floats([-np.inf, 1]).reshape(1, 1, 1, 2, 1)
    with pytest.raises(Unsupported):
        run("AvgPool3D", x, attributes=steps, results=("f32",), policy=FOLDING)
