"""The HLO builder, kernels and expansions. scripts/differential/diff_jax.py compares many more with XLA."""

import math

import numpy as np
import pytest

import tfopt
from tfopt.dialects.mhlo import MHLO
from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.interpreter.machine import ProgramFailure
from tfopt.ir import F32, I1, I32, Builder, IntegerType, TensorType, Value, functions
from tfopt.models.model import Model
from tfopt.opdefs import OpView, Refusal
from tfopt.passes.hlo.chlo_expansion import EXPANSIONS

ELEMENTS = {"float32": F32, "int32": I32, "bool": I1, "uint8": IntegerType(8, "u")}


def floats(*shape):
    return np.random.default_rng(shape).normal(size=shape).astype(np.float32)


def built(compute, inputs, dialect=STABLEHLO, is_static=True):
    shapes = [x.shape if is_static else [None] * x.ndim for x in inputs]
    types = [TensorType(shape, ELEMENTS[x.dtype.name]) for shape, x in zip(shapes, inputs, strict=True)]
    parameters = ", ".join(f"%x{index}: {type}" for index, type in enumerate(types))
    module = tfopt.parse(f"func.func @main({parameters}) {{ return }}")
    main = module.body.first
    results = compute(HloBuilder(dialect, Builder.before(main.body.last)), *main.body.arguments)
    main.body.last.set_operands(results if isinstance(results, list | tuple) else [results])
    functions.update_type(main)
    return tfopt.parse(tfopt.to_text(module))


def results_of(module, inputs):
    return list(Model(module).run({f"arg{index}": x for index, x in enumerate(inputs)}).values())


@pytest.fixture(params=[STABLEHLO, MHLO], ids=lambda dialect: dialect.name)
def run(request):
    def run(compute, *inputs, is_static=True):
        results = results_of(built(compute, inputs, request.param, is_static), inputs)
        return results[0] if len(results) == 1 else results

    return run


def assert_close(found, wanted):
    assert np.shape(found) == np.shape(wanted)
    np.testing.assert_allclose(found, wanted, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize("is_static", [True, False])
def test_softmax(run, is_static):
    def softmax(hlo, x):
        powers = hlo.exponential(
            hlo.subtract(x, hlo.broadcast_like(hlo.reduce(x, -math.inf, [1], "maximum"), x, [0]))
        )
        return hlo.multiply(
            hlo.divide(powers, hlo.broadcast_like(hlo.reduce(powers, 0, [1], "add"), x, [0])), 2
        )

    x = floats(3, 4)
    assert_close(run(softmax, x, is_static=is_static), 2 * np.exp(x) / np.exp(x).sum(1, keepdims=True))


def test_the_builder_refuses_what_an_op_cannot_take():
    with pytest.raises(Refusal, match="Dimensions must be equal"):
        built(lambda hlo, x: hlo.dot(x, x), [floats(2, 3)])
    with pytest.raises(Refusal, match="requires ranked operands"):
        built(lambda hlo, x: hlo.negate(hlo.tensor.cast(x, type=TensorType(None, F32))), [floats(2)])


def test_sizes_that_turn_out_not_to_fit_fail_the_run(run):
    with pytest.raises(ProgramFailure, match="Dimensions must be equal, but are 3 and 2"):
        run(lambda hlo, x: hlo.dot(x, x), floats(2, 3), is_static=False)


def test_results_that_the_specification_leaves_open(run):
    x, y = np.int32([7, -7, 7, -(2**31)]), np.int32([2, 2, 0, -1])
    quotients, remainders = run(lambda hlo, x, y: [hlo.divide(x, y), hlo.remainder(x, y)], x, y)
    assert (quotients.tolist(), remainders.tolist()) == ([3, -3, -1, -(2**31)], [1, -1, 7, 0])
    converted = run(lambda hlo, x: hlo.convert(x, ELEMENTS["uint8"]), np.float32([-3, 2.9, 300, np.nan]))
    assert converted.tolist() == [0, 2, 255, 0]


@pytest.mark.parametrize(("groups", "depth", "each"), [(1, 3, 2), (3, 1, 1), (2, 2, 3)])
def test_convolution(run, groups, depth, each):
    x, kernel = floats(2, groups * depth, 5), floats(3, depth, groups * each)
    window = {"window_strides": [2], "padding": [(-1, 2)], "lhs_dilation": [2], "rhs_dilation": [3]}
    layout = "[b, f, 0]x[0, i, o]->[0, b, f]"
    found = run(
        lambda hlo, x, w: hlo.convolution(x, w, layout, feature_group_count=groups, **window), x, kernel
    )
    spaced = np.zeros((2, groups, depth, 11))
    spaced[..., :9:2] = x.reshape(2, groups, depth, 5)
    patches = np.stack([spaced[..., start : start + 7 : 3] for start in (1, 3)])
    assert_close(
        found,
        np.einsum("pbgdk,kdgf->pbgf", patches, kernel.reshape(3, depth, groups, each)).reshape(2, 2, -1),
    )


def test_batched_product(run):
    a, b = floats(4, 2, 3), floats(5, 4, 2)
    found = run(lambda hlo, a, b: hlo.dot_general(a, b, ([0], [1]), ([1], [2])), a, b)
    assert_close(found, np.einsum("kbm,nkb->bmn", a, b))


def test_gather_clamps_and_scatter_skips(run):
    x, rows = floats(3, 2), np.int32([2, 5, 0, 2, -1])
    picking = {"offset_dims": [1], "collapsed_slice_dims": [0], "start_index_map": [0], "index_vector_dim": 1}
    putting = {
        "update_window_dims": [1],
        "inserted_window_dims": [0],
        "scatter_dims_to_operand_dims": [0],
        "index_vector_dim": 1,
    }

    def compute(hlo, x, rows):
        picked = hlo.gather(x, rows, dimension_numbers=picking, slice_sizes=[1, 2])
        return [
            picked,
            *[
                hlo.scatter(x, rows, picked, body, scatter_dimension_numbers=putting)
                for body in ("add", "subtract")
            ],
        ]

    picked, added, subtracted = run(compute, x, rows)
    assert_close(picked, x[[2, 2, 0, 2, 0]])
    assert_close(added, x * [[2], [1], [3]])
    assert_close(subtracted, x * [[0], [1], [-1]])


@pytest.mark.parametrize("count", [0, 1, 2, 7, 33])
def test_sort_is_stable(run, count):
    keys = floats(count, 2).round()
    _, order = run(lambda hlo, x: list(hlo.sort([x, hlo.iota([count, 2], I32, 0)], 0, "GT")), keys)
    assert order.tolist() == np.argsort(-keys, 0, kind="stable").tolist()


def test_reduce_of_two_inputs(run):
    def first_largest(hlo, x, i, y, j):
        keeps = hlo.compare("GE", x, y)
        return [hlo.select(keeps, x, y), hlo.select(keeps, i, j)]

    def compute(hlo, x):
        return list(hlo.reduce_together([x, hlo.iota([3, 11], I32, 1)], [-math.inf, 0], [1], first_largest))

    x = floats(3, 11).round()
    assert_close(run(compute, x), [x.max(1), x.argmax(1)])


def test_a_region_that_cannot_work_on_whole_arrays(run):
    def by_way_of_a_vector(hlo, a, b):
        return hlo.reshape(hlo.add(hlo.reshape(a, [1]), hlo.reshape(b, [1])), [])

    x = floats(2, 5)
    assert_close(run(lambda hlo, x: hlo.reduce(x, 0, [1], by_way_of_a_vector), x), x.sum(1))


@pytest.mark.parametrize("count", [5, 40])
def test_running_sum(run, count):
    x = floats(count)
    found = run(
        lambda hlo, x: hlo.reduce_window(x, 0, "add", window_dimensions=[count], padding=[(count - 1, 0)]), x
    )
    assert_close(found, x.cumsum())


def test_select_and_scatter_takes_the_first_of_equals_and_no_padding(run):
    def compute(hlo, x, source):
        return hlo.select_and_scatter(x, source, 0, "GE", "add", window_dimensions=[2], padding=[(1, 0)])

    assert run(compute, np.float32([-5, -1, -1, -3]), np.float32([1, 2, 4, 8])).tolist() == [1, 6, 8, 0]


def test_loop_and_branch(run):
    def step(hlo, n, count):
        is_odd = hlo.compare("EQ", hlo.and_(n, 1), 1)
        (n,) = hlo.if_(is_odd, lambda hlo: hlo.add(hlo.multiply(n, 3), 1), lambda hlo: hlo.divide(n, 2))
        return [n, hlo.add(count, 1)]

    def collatz(hlo, n):
        return hlo.while_([n, hlo.scalar(0, like=n)], lambda hlo, n, _: hlo.compare("NE", n, 1), step)[1]

    assert run(collatz, np.array(27, np.int32)) == 111


UNARY = "acos asin atan atanh conj erf is_inf is_neg_inf is_pos_inf square tan"
EXPANDED = {
    **{name: lambda hlo, x, y, name=name: hlo.chlo.value(name, x) for name in UNARY.split()},
    "subtract": lambda hlo, x, y: hlo.broadcasting("subtract", y, x),
    "compare": lambda hlo, x, y: hlo.broadcasting("LT", x, y),
    "select": lambda hlo, x, y: hlo.chlo.broadcast_select(hlo.compare("GT", y, 0), x, 2),
    "top_k": lambda hlo, x, y: list(hlo.chlo.op("top_k", x, k=2).results),
}


@pytest.mark.parametrize("is_static", [True, False])
@pytest.mark.parametrize("name", EXPANDED)
def test_expansions_keep_results(name, is_static):
    inputs = [np.float32([[-1, -0.3, 0], [0.999, np.inf, -np.inf]]), np.float32([0.5, -2, 0])]
    module = built(EXPANDED[name], inputs, MHLO, is_static)
    before = results_of(module, inputs)
    while pending := [op for op in module.walk() if op.dialect == "chlo"]:
        for op in pending:
            values = EXPANSIONS[op.name](OpView(op), HloBuilder(MHLO, Builder.before(op)))
            op.replace_with([values] if isinstance(values, Value) else values)
    tfopt.verify(module)
    for found, wanted in zip(results_of(module, inputs), before, strict=True):
        assert_close(found, wanted)


def test_what_is_not_expanded():
    module = tfopt.parse("""
        func.func @f(%u: tensor<*xf32>, %x: tensor<2xf32>, %z: tensor<2xcomplex<f32>>) {
          %0 = chlo.broadcast_add %u, %x : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
          %1 = chlo.acos %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
          %2 = chlo.erf %x : tensor<2xf32> -> tensor<2xf32>
          return
        }""")
    ops = module.body.first.body.ops()
    for op in ops[:-1]:
        assert EXPANSIONS[op.name](OpView(op), HloBuilder(STABLEHLO, Builder.before(op))) is None
    assert module.body.first.body.ops() == ops
