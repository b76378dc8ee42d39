"""Random numbers, and the place of a program that runs alone."""

import math
from typing import Any

import numpy as np

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.kernels.arrays import checked_shape
from tfopt.dialects.stablehlo.settings import setting
from tfopt.dialects.tf.kernels import philox
from tfopt.dialects.tf.kernels.numbers import is_integer, precise
from tfopt.interpreter.data import dtype_of
from tfopt.interpreter.kernels import State
from tfopt.interpreter.policy import allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require

_FLOATS = ("bfloat16", "float16", "float32", "float64")


@STABLEHLO.kernel("partition_id replica_id")
def only_one() -> int:
    return 0


@STABLEHLO.kernel("rng")
def rng(op: OpView, state: State, a: Array, b: Array, sizes: Array) -> Any:
    """The op has no seed. All such ops of a run draw from one stream, so a run can be repeated."""
    shape = checked_shape(op, a, b, sizes)
    count, generator = math.prod(shape), state.get(rng, philox.Philox(0, 0))
    state[rng] = generator.skipping(count + 1)
    is_normal = setting(op, "rng_distribution") == "NORMAL"
    if is_integer(a) and not is_normal:
        require(a < b, f"requires a range that is not empty, but got [{a}, {b})")
        offsets = philox.full_integers(generator, count, np.dtype(np.uint64)) % np.uint64(int(b) - int(a))
        return (offsets.astype(a.dtype) + a).reshape(shape)
    require_supported(a.dtype.name in _FLOATS, f"{a.dtype} elements")
    if is_normal:
        return (precise(a) + precise(b) * philox.normal(generator, count, a.dtype)).reshape(shape)
    return (
        precise(a) + (precise(b) - precise(a)) * precise(philox.uniform(generator, count, a.dtype))
    ).reshape(shape)


@STABLEHLO.kernel("rng_bit_generator")
def rng_bit_generator(op: OpView, initial: Array) -> list[Any]:
    """XLA's Philox, whose state is a key and a counter. IREE gives other bits, so this does not fold."""
    require_certain(lambda: False, "random bits")
    shape, dtype = op.results[1].type.static_shape, dtype_of(op.results[1].type.element)
    require_supported(setting(op, "rng_algorithm") != "THREE_FRY", "the algorithm THREE_FRY")
    require_supported(initial.dtype == np.uint64 and initial.shape in ((2,), (3,)), "such a state")
    require_supported(shape is not None and dtype.kind in "iu", "such a result")
    count = math.prod(allowed_shape(shape or ()))
    key, low, high = [*initial.tolist(), int(initial[0])][:3]
    generator = philox.Philox(key, high << 64 | low)
    counter = generator.skipping(-(-count * max(dtype.itemsize // 4, 1) // 4)).counter
    following = np.array([key, counter % (1 << 64), counter >> 64], np.uint64)[: len(initial)]
    return [following, philox.full_integers(generator, count, dtype).astype(dtype).reshape(shape or ())]
