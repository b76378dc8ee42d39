"""The element-wise ops that TensorFlow's optimizer fuses into a product, a convolution or a batch norm."""

from collections.abc import Sequence

import numpy as np

from tfopt.dialects.tf.kernels.numbers import widened
from tfopt.dialects.tf.kernels.operands import require_shape
from tfopt.dialects.tf.kernels.unary import apply_named, leaky_relu
from tfopt.interpreter.policy import require_certain
from tfopt.ir import StringAttr
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


def _real(op: OpView, name: str, default: float) -> float:
    return op.real(name) if op.has(name) else default


def apply_fused_ops(op: OpView, x: Array, arguments: Sequence[Array]) -> Array:
    """Each of the op's `fused_ops` in turn, which takes the arguments that it needs. Channels are last."""
    require_certain(lambda: False, "fused ops")
    names = [name.value for name in op.items("fused_ops", StringAttr)] if op.has("fused_ops") else []
    counts = [{"BiasAdd": 1, "Add": 1, "FusedBatchNorm": 4}.get(name, 0) for name in names]
    require(sum(counts) == len(arguments), f"requires {sum(counts)} arguments for {names}")
    remaining = map(widened, arguments)
    for name, count in zip(names, counts, strict=True):
        taken = [next(remaining) for _ in range(count)]
        for each in taken:
            require_shape(each, f"an argument of {name}", x.shape if name == "Add" else x.shape[-1:])
        if name == "FusedBatchNorm":
            scale, offset, mean, variance = taken
            x = (x - mean) * (scale / np.sqrt(variance + _real(op, "epsilon", 1e-4))) + offset
        elif taken:
            x = x + taken[0]
        elif name == "LeakyRelu":
            x = leaky_relu(x, alpha=_real(op, "leakyrelu_alpha", 0.2))
        else:
            x = apply_named(name, x)
    return x
