"""Settle what depends on the device: on a CPU or a GPU, the random number algorithm is Philox.

    %0 = "tf.StatelessRandomGetAlg"()      =>      %0 = "tf.Const"() {value = dense<1> : tensor<i32>}

For any other device, or for none, nothing changes.
"""

from tfopt.dialects.tf.rewriting import scalar
from tfopt.ir import Builder, Operation

_PHILOX = 1


def run(function: Operation, *, device_type: str = "") -> bool:
    ops = function.walk("tf.StatelessRandomGetAlg") if device_type in ("XLA_CPU_JIT", "XLA_GPU_JIT") else []
    for op in ops:
        op.replace_with([Builder.before(op).const(scalar(_PHILOX), op.result.type)])
    return bool(ops)
