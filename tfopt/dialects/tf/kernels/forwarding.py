"""Ops that hand their operands on."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import widened
from tfopt.dialects.tf.kernels.operands import require_rank, require_shape
from tfopt.interpreter.policy import require_certain
from tfopt.ir import Shape
from tfopt.ir.arrays import Array
from tfopt.opdefs import require


@TF.kernel("IdentityN PreventGradient Snapshot StopGradient _ArrayToList _EagerConst _ListToArray")
def forward(*operands: Array) -> list[Array]:
    return list(operands)


@TF.kernel("EnsureShape")
def ensure_shape(x: Array, *, shape: Shape) -> Array:
    if shape is not None:
        require_rank(x, "the input", len(shape))
        wanted = (size if given is None else given for given, size in zip(shape, x.shape, strict=True))
        require_shape(x, "the input", tuple(wanted))
    return x


@TF.kernel("DebugIdentity DebugIdentityV2 DeepCopy GuaranteeConst")
def forward_when_run(*operands: Array) -> list[Array]:
    require_certain(lambda: False, "an op that marks a value for the runtime")
    return list(operands)


@TF.kernel("CheckNumerics CheckNumericsV2")
def check_numerics(x: Array, *, message: str) -> Array:
    numbers = widened(x)
    found = [name for name, test in (("Inf", np.isinf), ("NaN", np.isnan)) if test(numbers).any()]
    require(not found, f"{message} : Tensor had {' and '.join(found)} values")
    return x
