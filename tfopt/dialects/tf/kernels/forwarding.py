"""Ops that hand their operands on."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import require_rank, require_shape
from tfopt.ir import Shape
from tfopt.ir.arrays import Array


@TF.kernel("IdentityN PreventGradient Snapshot StopGradient")
def forward(*operands: Array) -> list[Array]:
    return list(operands)


@TF.kernel("EnsureShape")
def ensure_shape(x: Array, *, shape: Shape) -> Array:
    if shape is not None:
        require_rank(x, "the input", len(shape))
        wanted = (size if given is None else given for given, size in zip(shape, x.shape, strict=True))
        require_shape(x, "the input", tuple(wanted))
    return x
