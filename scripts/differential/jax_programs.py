"""The programs that `diff_jax.py` compares on. This needs JAX, and not tfopt.

Each comes with its inputs. `PROGRAMS` are whole ones, `drawn_cases` single ops with seeded random attributes,
and `WRITTEN` has the ops that JAX does not emit.
"""

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.scipy import special

jax.config.update("jax_enable_x64", True)
RANDOM = np.random.default_rng(0)
PROGRAMS = {}


def floats(*shape):
    return RANDOM.normal(size=shape).astype(np.float32)


def integers(low, high, *shape):
    return RANDOM.integers(low, high, size=shape, dtype=np.int32)


def program(*inputs):
    def add(function):
        PROGRAMS[function.__name__] = function, inputs

    return add


@program(floats(4, 8), floats(8, 16), floats(16, 3), integers(0, 3, 4))
def perceptron_step(x, first, second, labels):
    def loss(weights):
        logits = jax.nn.gelu(x @ weights[0], approximate=False) @ weights[1]
        return -jnp.take_along_axis(jax.nn.log_softmax(logits), labels[:, None], 1).mean()

    return jax.value_and_grad(loss)((first, second))


@program(floats(2, 9, 9, 4), floats(3, 3, 4, 6), floats(3, 3, 1, 12))
def convolutional_step(x, full, depthwise):
    def loss(x, full, depthwise):
        layout = "NHWC", "HWIO", "NHWC"
        x = jax.nn.relu(lax.conv_general_dilated(x, full, (2, 2), "SAME", dimension_numbers=layout))
        x = lax.conv_general_dilated(x, depthwise, (1, 1), "SAME", None, None, layout, feature_group_count=6)
        return lax.reduce_window(x, -np.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), "SAME").var()

    return jax.grad(loss, (0, 1, 2))(x, full, depthwise)


@program(floats(2, 5, 2, 4), floats(2, 5, 2, 4), floats(2, 5, 2, 4))
def attention(queries, keys, values):
    return jax.nn.standardize(jax.nn.dot_product_attention(queries, keys, values, is_causal=True))


@program(floats(6, 2, 3), floats(7, 16))
def recurrent_step(steps, weights):
    def loss(weights):
        def cell(state, x):
            i, f, g, o = jnp.split(jnp.concatenate([x, state[0]], 1) @ weights, 4, 1)
            memory = jax.nn.sigmoid(f) * state[1] + jax.nn.sigmoid(i) * jnp.tanh(g)
            return (jax.nn.sigmoid(o) * jnp.tanh(memory), memory), memory

        return lax.scan(cell, (jnp.zeros((2, 4), np.float32),) * 2, steps)[1].sum()

    return jax.grad(loss)(weights)


@program(np.int32(27), floats(3))
def control_flow(n, x):
    def step(state):
        return lax.cond(state[0] % 2 == 0, lambda n: n // 2, lambda n: 3 * n + 1, state[0]), state[1] + 1

    _, count = lax.while_loop(lambda state: state[0] != 1, step, (n, 0))
    nested = lax.fori_loop(0, 3, lambda i, x: lax.fori_loop(0, i, lambda j, x: x * 2 + j, x), x)
    return count, lax.switch(count % 3, [jnp.sin, jnp.cos, jnp.exp], nested / 50)


@program(np.array([[3, np.nan, -0.0, 0, 3, -np.inf, 1]] * 2, np.float32), integers(0, 4, 3, 37))
def sorting(x, keys):
    ordered = jnp.sort(x), jnp.argsort(-x), jnp.argsort(keys), jnp.sort(keys, 0), jnp.lexsort(keys)
    return (
        ordered,
        lax.top_k(keys, 5),
        x.argmax(1),
        keys.argmin(0),
        jnp.searchsorted(jnp.sort(keys[0]), keys[1]),
    )


@program(floats(6, 4), integers(-8, 8, 9), floats(9, 4))
def indexing(x, rows, updates):
    at = x.at[rows]
    batched = jax.vmap(lambda row, i: row.at[i].add(row[i // 2]))(x, rows[:6])
    moved = lax.dynamic_update_slice(x, lax.dynamic_slice(x, rows[:2], (2, 3)), rows[2:4])
    return x[rows], at.add(updates), at.max(updates), at.mul(updates), at.set(updates), batched, moved


@program(floats(3, 8, 6))
def spectra(x):
    half = jnp.fft.rfft2(x)
    whole = jnp.fft.ifft(jnp.fft.fftn(x) * 1j)
    return jnp.fft.irfft2(half.conj()), abs(half), whole.real, whole.imag, jnp.exp(whole), jnp.sign(half)


@program(np.array([1, 2], np.uint32))
def sampling(key):
    first, second = jax.random.split(key)
    return (
        jax.random.normal(first, (5,), np.float32),
        jax.random.permutation(second, 9),
        jax.random.bits(key, (3,)),
    )


@program(abs(floats(7)) % 0.9 + 0.05)
def special_functions(x):
    trigonometric = jnp.arccos, jnp.arcsin, jnp.arctan, jnp.tan, jnp.sinh, jnp.cosh, jnp.arcsinh, jnp.arctanh
    others = (
        special.erf,
        special.erfc,
        special.erfinv,
        special.gammaln,
        special.digamma,
        special.i1e,
        jnp.cbrt,
    )
    plain = jnp.expm1, jnp.log1p, lax.rsqrt, jnp.square, lax.logistic
    binary = special.zeta(x + 2, x), special.polygamma(2, x), jnp.nextafter(x, 0), x**x, jnp.arctan2(x, -x)
    return [function(x) for function in (*trigonometric, *others, *plain)], binary, jnp.arccosh(x + 1)


EDGES = np.array([-(2**31), -33, -7, -1, 0, 1, 2, 31, 32, 2**31 - 1], np.int32)


@program(*np.meshgrid(EDGES, EDGES))
def integer_edges(x, y):
    binary = lax.div, lax.rem, lax.shift_left, lax.shift_right_logical, lax.shift_right_arithmetic, lax.mul
    pairs = (x, y), (x.astype(np.uint8), y.astype(np.uint8))
    unary = (
        lax.clz(x),
        lax.population_count(x),
        abs(x),
        lax.sign(x),
        ~x,
        lax.bitcast_convert_type(x, np.uint8),
    )
    return (
        [function(*pair) for function in binary for pair in pairs],
        unary,
        (x > y).any(0),
        lax.clamp(y, x, -y),
    )


@program(
    np.array([-np.inf, -1e30, -2.5, -0.5, -0.0, 1e-6, 0.49999997, 1.5, 3, 6, 300.7, 7e4, np.nan], np.float32)
)
def float_edges(x):
    converted = [x.astype(dtype) for dtype in (np.int32, np.uint8, np.int64, np.uint64, bool, np.float16)]
    reduced = [lax.reduce_precision(x, *bits) for bits in ((5, 10), (8, 7), (3, 2), (8, 0))]
    rounded = lax.round(x), jnp.rint(x), jnp.floor(x), jnp.ceil(x), lax.sign(x), lax.rem(x, np.float32(2))
    return (
        converted,
        reduced,
        rounded,
        jnp.maximum(x, x[::-1]),
        jnp.isfinite(x),
        jnp.signbit(lax.sign(x[:-1])),
    )


@program(floats(4, 20))
def scans_and_moves(x):
    moved = jnp.pad(x, 2, "reflect"), jnp.roll(x, 3), jnp.tile(x.T[::-2], 2), jnp.tril(x)
    custom = lax.reduce(x, np.float32(0), lambda a, b: jnp.where(abs(a) > abs(b), a, b), (1,))
    sums = jnp.cumsum(x, 1), lax.cummax(x, 0, reverse=True), lax.cumlogsumexp(x, 1)
    return moved, custom, sums, lax.optimization_barrier((x, x + 1)), jnp.dot(x, x.T, precision="highest")


def only_printed():
    """Programs that call LAPACK, Python or XLA's own code, or are in types that an `.npz` file lacks."""
    x = floats(4, 4)
    mesh = jax.make_mesh((1,), ("rows",), axis_types=(jax.sharding.AxisType.Auto,))
    narrow = jnp.bfloat16, jnp.float8_e4m3fn, jnp.float8_e5m2, jnp.int4
    functions = {
        "linear_algebra": lambda x: (jnp.linalg.qr(x), jnp.linalg.eigh(x), jnp.linalg.solve(x, x)),
        "narrow_types": lambda x: [x.astype(each) * jnp.arange(4).astype(each) for each in narrow],
        "dot_algorithm": lambda x: lax.dot(x, x, precision=lax.DotAlgorithmPreset.BF16_BF16_F32),
        "accuracy": lambda x: lax.exp(x, accuracy=lax.Tolerance(atol=1e-3, ulps=2)),
        "callback": lambda x: jax.debug.print("{}", x, ordered=True),
        "approximate_top": lambda x: lax.approx_max_k(x, 2),
        "checkpointed": jax.grad(lambda x: jax.checkpoint(lambda y: jnp.sin(y @ y))(x).sum()),
        "collective": jax.shard_map(
            lambda x: lax.psum(x, "rows"), mesh=mesh, in_specs=jax.P("rows"), out_specs=jax.P()
        ),
    }
    return {name: jax.jit(function).lower(x).as_text() for name, function in functions.items()}


def drawn_cases(count):
    for number in range(count):
        for draw in _convolution, _window, _pooling_gradient, _pad, _product, _gather_and_scatter:
            yield f"{draw.__name__[1:]}_{number}", draw()


def _sizes(low, high, count):
    return tuple(integers(low, high + 1, count).tolist())


def _order(rank):
    return tuple(RANDOM.permutation(rank).tolist())


def _edges(low, high, count):
    return list(zip(_sizes(low, high, count), _sizes(low, high, count), strict=True))


def _convolution():
    (count, depth, batch, each), groups = _sizes(1, 2, 4), _sizes(1, 3, 1)[0]
    feature_groups, batch_groups = (groups, 1) if RANDOM.random() < 0.6 else (1, groups)
    layout = lax.ConvDimensionNumbers(*[_order(count + 2) for _ in range(3)])
    x = floats(batch * batch_groups, depth * feature_groups, *_sizes(4, 7, count))
    kernel = floats(groups * each, depth, *_sizes(1, 3, count))
    window = _sizes(1, 3, count), _edges(-1, 2, count), _sizes(1, 2, count), _sizes(1, 2, count)
    inputs = x.transpose(np.argsort(layout[0])), kernel.transpose(np.argsort(layout[1]))
    return lambda x, w: lax.conv_general_dilated(x, w, *window, layout, feature_groups, batch_groups), inputs


def _window():
    window = _sizes(1, 3, 3), _sizes(1, 2, 3), _edges(0, 2, 3), _sizes(1, 2, 3), _sizes(1, 2, 3)
    bodies = (0.0, lax.add), (-np.inf, lax.max), (0.0, lambda a, b: jnp.maximum(abs(a), abs(b)))
    return lambda x: [lax.reduce_window(x, np.float32(a), body, *window) for a, body in bodies], [
        floats(5, 4, 6)
    ]


def _pooling_gradient():
    window = _sizes(2, 3, 2), _sizes(1, 3, 2), _edges(0, 1, 2)
    ties = floats(6, 7).round()
    return jax.grad(lambda x: jnp.sin(lax.reduce_window(x, -np.inf, lax.max, *window)).sum()), [ties]


def _pad():
    amounts = [(*pair, gap) for pair, gap in zip(_edges(-2, 3, 3), _sizes(0, 2, 3), strict=True)]
    return lambda x: lax.pad(x, np.float32(9), amounts), [floats(4, 5, 6)]


def _product():
    left, right, (batch, summed) = _order(4), _order(4), _sizes(0, 2, 2)
    numbers = (left[batch : batch + summed], right[batch : batch + summed]), (left[:batch], right[:batch])
    shape = _sizes(1, 4, 4)
    inputs = [integers(-99, 99, *shape).astype(np.int8).transpose(np.argsort(each)) for each in (left, right)]
    return lambda a, b: lax.dot_general(a, b, numbers, preferred_element_type=np.int32), inputs


def _gather_and_scatter():
    collapsed, *_ = indexed = _order(3)[: _sizes(1, 3, 1)[0]]
    window = tuple(1 if axis == collapsed else size for axis, size in enumerate(_sizes(1, 3, 3)))
    numbers = tuple(sorted(_order(4)[:2])), (collapsed,), indexed

    def both(x, indices):
        slices = lax.gather(
            x, indices, lax.GatherDimensionNumbers(*numbers), window, mode="promise_in_bounds"
        )
        layout = lax.ScatterDimensionNumbers(*numbers)
        return (
            slices,
            lax.scatter_add(x, indices, slices, layout),
            lax.scatter(x, indices, slices * 2, layout),
        )

    return both, [floats(4, 5, 3), integers(-1, 5, 3, 4, len(indexed))]


WRITTEN = {
    "products": (
        """
func.func @main(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %x: tensor<2x5x3xf32>)
    -> (tensor<2xf32>, tensor<5x2xf32>, tensor<2x4x3xf32>, tensor<1x4x1xf32>) {
  %0 = stablehlo.dot %a, %v : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  %1 = stablehlo.einsum %a, %x, config = "ac,abc->ba"
      : (tensor<2x3xf32>, tensor<2x5x3xf32>) -> tensor<5x2xf32>
  %i = stablehlo.constant dense<[[4, 0, 1, 1], [2, 3, 0, 4]]> : tensor<2x4xi32>
  %2 = "stablehlo.torch_index_select"(%x, %i) <{dim = 1, batch_dims = 1}>
      : (tensor<2x5x3xf32>, tensor<2x4xi32>) -> tensor<2x4x3xf32>
  %w = stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<2x3x1xf32>
  %y = stablehlo.slice %x [0:1, 0:5, 0:3] : (tensor<2x5x3xf32>) -> tensor<1x5x3xf32>
  %3 = stablehlo.convolution(%y, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {reverse = [true]}
      {batch_group_count = 1, feature_group_count = 1}
      : (tensor<1x5x3xf32>, tensor<2x3x1xf32>) -> tensor<1x4x1xf32>
  return %0, %1, %2, %3 : tensor<2xf32>, tensor<5x2xf32>, tensor<2x4x3xf32>, tensor<1x4x1xf32>
}""",
        [floats(2, 3), floats(3), floats(2, 5, 3)],
    ),
    "batch_norms": (
        """
!X = tensor<2x3x4xf32>
!V = tensor<3xf32>
func.func @main(%x: !X, %g: !X, %scale: !V, %offset: !V) -> (!X, !V, !V, !X, !X, !V, !V) {
  %0:3 = "stablehlo.batch_norm_training"(%x, %scale, %offset) <{epsilon = 0.01 : f32, feature_index = 1}>
      : (!X, !V, !V) -> (!X, !V, !V)
  %1 = "stablehlo.batch_norm_inference"(%g, %scale, %offset, %0#1, %0#2)
      <{epsilon = 0.01 : f32, feature_index = 1}> : (!X, !V, !V, !V, !V) -> !X
  %2:3 = "stablehlo.batch_norm_grad"(%x, %scale, %0#1, %0#2, %g) <{epsilon = 0.01 : f32, feature_index = 1}>
      : (!X, !V, !V, !V, !X) -> (!X, !V, !V)
  return %0#0, %0#1, %0#2, %1, %2#0, %2#1, %2#2 : !X, !V, !V, !X, !X, !V, !V
}""",
        [floats(2, 3, 4), floats(2, 3, 4), floats(3), floats(3)],
    ),
    "random_bits": (
        """
!S = tensor<2xui64>
!L = tensor<3xui64>
func.func @main(%short: !S, %long: !L) -> (!S, tensor<2x3xui32>, !L, tensor<5xui64>) {
  %0:2 = stablehlo.rng_bit_generator %short, algorithm = PHILOX : (!S) -> (!S, tensor<2x3xui32>)
  %1:2 = stablehlo.rng_bit_generator %long, algorithm = DEFAULT : (!L) -> (!L, tensor<5xui64>)
  return %0#0, %0#1, %1#0, %1#1 : !S, tensor<2x3xui32>, !L, tensor<5xui64>
}""",
        [np.array([3, 4], np.uint64), np.array([5, 2**64 - 1, 7], np.uint64)],
    ),
    "triangles": (
        """
!M = tensor<2x3x3xf32>
func.func @main(%a: !M, %b: !M) -> (!M, !M, !M, tensor<2x3xf32>) {
  %0 = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false,
      transpose_a = #stablehlo<transpose TRANSPOSE>}> : (!M, !M) -> !M
  %1 = "stablehlo.triangular_solve"(%a, %b) <{left_side = false, lower = false, unit_diagonal = true,
      transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (!M, !M) -> !M
  %2 = "stablehlo.triangular_solve"(%a, %b) <{left_side = false, lower = false, unit_diagonal = false,
      transpose_a = #stablehlo<transpose ADJOINT>}> : (!M, !M) -> !M
  %square = stablehlo.dot_general %a, %a, batching_dims = [0] x [0], contracting_dims = [1] x [1]
      : (!M, !M) -> !M
  %root = stablehlo.cholesky %square, lower = true : !M
  %row = stablehlo.slice %root [0:2, 2:3, 0:3] : (!M) -> tensor<2x1x3xf32>
  %3 = stablehlo.reshape %row : (tensor<2x1x3xf32>) -> tensor<2x3xf32>
  return %0, %1, %2, %3 : !M, !M, !M, tensor<2x3xf32>
}""",
        [floats(2, 3, 3) + 3 * np.eye(3, dtype=np.float32), floats(2, 3, 3)],
    ),
}


def polymorphic(x):
    return jnp.concatenate([x, x.sum(0, keepdims=True)]).reshape(-1) * jnp.arange(3 * x.shape[0] + 3)


def exported_with_any_batch():
    """The export of a function of a symbolic size, an input for it, and the result."""
    signature = jax.ShapeDtypeStruct(jax.export.symbolic_shape("n, 3"), np.float32)
    x = floats(4, 3)
    return jax.export.export(jax.jit(polymorphic))(signature).mlir_module(), [x], [polymorphic(x)]
