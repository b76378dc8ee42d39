"""Control flow, lists and variables, and the ops that are lowered by formulas."""

import numpy as np
import tensorflow as tf
from tensorflow import raw_ops as raw

from stablehlo_cases.exporting import case, sample


def _with_gradient(function):
    """Each result, and the gradient that it gives the first input."""

    def both(x, *rest):
        with tf.GradientTape(persistent=True) as tape:
            tape.watch(x)
            results = function(x, *rest)
            totals = [tf.reduce_sum(tf.sin(each)) for each in results]
        return results, [tf.convert_to_tensor(tape.gradient(each, x)) for each in totals]

    return both


@case
def gradients_of_control_flow(module):
    def function(x, flag):
        def branch(a):
            return tf.cond(tf.reduce_sum(a) > 0, lambda: tf.tanh(a) * x, lambda: a * a + 1)

        looped = tf.while_loop(lambda i, _: i < 4, lambda i, a: (i + 1, tf.sin(a) * x), [0, x])[1]
        mixed = tf.while_loop(lambda i, _: i < 3, lambda i, a: (i + 1, branch(a)), [0, x])[1]
        scanned = tf.scan(lambda a, row: tf.tanh(a * row + 1), x)
        return [
            looped,
            tf.cond(flag, lambda: tf.exp(x) * x, lambda: x),
            mixed,
            scanned,
            tf.map_fn(tf.nn.softmax, x),
        ]

    return _with_gradient(function), sample(3, 2), True


@case
def tensor_arrays(module):
    def function(x, count):
        def body(i, items):
            return i + 1, items.write(i, x[i] * tf.cast(i, tf.float32))

        def inner(row):
            return tf.foldl(lambda a, b: a * 0.5 + b, row)

        filled = tf.while_loop(
            lambda i, _: i < count, body, [0, tf.TensorArray(tf.float32, 4, element_shape=[2, 3])]
        )[1]
        scattered = tf.TensorArray(tf.float32, 4).scatter([2, 0, 3, 1], x)
        split = tf.TensorArray(tf.float32, 2).split(x, [2, 2])
        return (
            filled.stack(),
            scattered.gather([3, 0]),
            scattered.concat(),
            split.read(1),
            filled.size(),
            tf.map_fn(inner, x),
        )

    return function, sample(4, 2, 3), np.int32(3)


@case
def written_variables(module):
    module.count, module.rows = tf.Variable(2, name="count"), tf.Variable(sample(4, 3), name="rows")
    module.last, module.fixed = tf.Variable(sample(3), name="last"), tf.Variable(3.0, name="fixed")
    module.maybe = tf.Variable(1.0, name="maybe")

    def function(x, at):
        def body(i):
            module.count.assign_add(i)
            return [i + 1]

        tf.while_loop(lambda i: i < at + 2, body, [0])
        tf.cond(at > 0, lambda: module.maybe.assign_sub(module.fixed), lambda: module.maybe + 0)
        module.rows.scatter_sub(tf.IndexedSlices(x[None], at[None]))
        module.rows.scatter_nd_add([[0, 1]], x[:1])
        module.rows[2:, 0].assign(x[1:])
        module.last.assign(x * module.fixed)
        return module.rows.gather_nd([[1, 1]]), tf.gather(module.rows, at), module.count + 0

    return function, sample(3), np.int32(1)


@case
def special_functions(module):
    def function(wide, unit):
        of_any = [
            tf.math.erf,
            tf.math.erfc,
            tf.math.lgamma,
            tf.math.digamma,
            tf.sinh,
            tf.cosh,
            tf.asinh,
            tf.atan,
        ]
        of_unit = [
            tf.math.erfinv,
            tf.atanh,
            tf.asin,
            lambda x: tf.math.ndtri(x * x),
            lambda x: tf.acosh(1 / x**2),
        ]
        return (
            [each(wide) for each in of_any],
            [each(unit) for each in of_unit],
            tf.math.log(tf.math.erfc(wide)),
        )

    return function, sample(64, low=-6, high=8), np.append(sample(60), np.float32([0.99999, 1e-4, -0.999]))


@case
def random_numbers(module):
    def function(seed):
        by_seed = {"shape": [5], "seed": seed}
        return (
            tf.random.stateless_uniform([3, 3], seed),
            tf.random.stateless_normal([7], seed),
            tf.random.stateless_uniform([6], seed, -5, 1000, tf.int32),
            tf.random.stateless_uniform([3], seed, 0, 1 << 40, tf.int64),
            tf.random.stateless_uniform([4], seed, dtype=tf.float64),
            raw.StatelessRandomUniform(**by_seed),
            raw.StatelessRandomNormal(**by_seed),
        )

    return function, np.int32([-7, 123456])


@case
def resizing(module):
    def function(x):
        smooth = [tf.image.resize(x, [7, 3], method) for method in ("bilinear", "nearest", "bicubic")]
        return [*smooth, raw.ResizeBilinear(images=x, size=[9, 8], align_corners=True)]

    def without_gradient(x):
        return [
            tf.image.resize(x, [3, 9], method, antialias=True) for method in ("area", "lanczos3", "bilinear")
        ]

    return lambda x: (_with_gradient(function)(x), without_gradient(x)), sample(2, 5, 6, 2)


@case
def rearranging(module):
    def function(x, at):
        blocks = tf.space_to_batch(x, [2, 3], [[1, 1], [0, 0]])
        return [
            tf.nn.depth_to_space(x, 2),
            tf.nn.space_to_depth(x, 2),
            blocks,
            tf.batch_to_space(blocks * 2, [3, 2], [[0, 2], [1, 0]]),
            tf.pad(x, [[0, 1], [2, 1], [0, 3], [0, 0]], "REFLECT"),
            tf.pad(x, [[2, 1], [0, 0], [1, 0], [0, 0]], "SYMMETRIC"),
            tf.reverse_sequence(x, [at, 5], 2, 0),
            tf.roll(x, [at, -at], [1, 3]),
            x[..., -at, None, ::-2],
            x[1:, at],
            tf.nn.relu6(x * 9),
            tf.nn.softplus(x),
            tf.math.reciprocal(x + 2),
            tf.nn.local_response_normalization(x, 1, 1.5, 0.3, 0.7),
        ]

    return _with_gradient(function), sample(2, 4, 6, 4), np.int32(2)


@case
def searching(module):
    def function(x, ids):
        return (
            tuple(tf.math.top_k(x, 2)),
            tf.math.in_top_k(ids, x, 2),
            tf.searchsorted(tf.sort(x), x[:, :2], "right"),
            tf.argsort(x),
            raw.Bucketize(input=x, boundaries=[-0.5, 0.1]),
            raw.DenseBincount(input=ids, size=5, weights=x[:, 0]),
            tf.math.unsorted_segment_max(x, ids - 1, 4)[:1],
            raw.SparseToDense(
                sparse_indices=ids[1:], output_shape=[6], sparse_values=x[1:, 0], default_value=7.0
            ),
            tf.math.cumulative_logsumexp(x, 1, reverse=True),
            tf.reduce_mean(tf.cast(x * 100 + 20, tf.int32), 1),
            tf.round(x * 3),
            tf.bitwise.left_shift(ids, 2),
        )

    return function, sample(4, 5), np.int32([0, 0, 1, 4])


@case
def images(module):
    def function(x):
        return (
            tf.image.rgb_to_hsv(x),
            tf.image.hsv_to_rgb(x),
            tf.image.adjust_hue(x, -0.3),
            tf.image.adjust_saturation(x, 1.4),
            tf.image.adjust_contrast(x, 0.6),
            tf.image.extract_patches(x, [1, 2, 3, 1], [1, 2, 1, 1], [1, 1, 2, 1], "SAME"),
            tf.nn.dilation2d(x, sample(2, 2, 3), [1, 1, 2, 1], "SAME", "NHWC", [1, 2, 1, 1]),
            raw.MaxPoolV2(input=x, ksize=[1, 2, 3, 1], strides=[1, 2, 1, 1], padding="SAME"),
            raw.Conv(
                input=x, filter=sample(2, 2, 3, 4), strides=[1, 2, 1, 1], padding="SAME", dilations=[1] * 4
            ),
            tf.quantization.fake_quant_with_min_max_vars_per_channel(x, [-0.1, 0, 0.2], [0.7, 1, 0.9], 4),
            tf.linalg.cross(x, x[::-1]),
        )

    return function, sample(2, 5, 6, 3, low=0)


@case
def matrices(module):
    def function(a, b):
        return (
            tf.linalg.inv(a),
            tf.linalg.solve(a, b, adjoint=True),
            tf.linalg.triangular_solve(a + 2 * tf.eye(4), b),
            tf.linalg.cholesky(tf.matmul(a, a, transpose_b=True) + tf.eye(4)),
            tf.linalg.diag(b, k=(-1, 2), padding_value=5.0),
            tf.linalg.set_diag(a, b[:, :2], k=(1, 2), align="LEFT_RIGHT"),
            tf.linalg.tensor_diag(b[0]),
            raw.MatrixDiagPart(input=b),
            tf.linalg.trace(a),
        )

    return function, sample(2, 4, 4), sample(2, 4, 3)


@case
def spectra(module):
    def function(x):
        spectrum, plane = tf.signal.stft(x, 12, 4, 12), tf.signal.rfft2d(x, [3, 10])
        back = tf.signal.ifft(tf.signal.fft(tf.complex(x, x * x)) * 2)
        return (
            tf.abs(spectrum),
            tf.signal.irfft(spectrum),
            tf.signal.irfft2d(plane),
            tf.math.imag(back),
            tf.signal.dct(x),
        )

    return function, sample(2, 28)
