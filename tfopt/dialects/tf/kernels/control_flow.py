"""The ops of this family that are plain kernels. Branches and loops are in `execution`."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import read_scalar
from tfopt.ir.arrays import Array
from tfopt.opdefs import Refusal


@TF.kernel("NoOp")
def no_op() -> None:
    pass


@TF.kernel("Assert")
def check(condition: Array, *data: Array, summarize: int) -> None:
    if not read_scalar(condition, "the condition"):
        raise Refusal(
            " ".join(["failed:" if data else "failed", *(_summary(each, summarize) for each in data)])
        )


def _summary(array: Array, most: int) -> str:
    shown = array.flat[: most if most >= 0 and array.ndim else None]
    words = [each.decode(errors="replace") if isinstance(each, bytes) else str(each) for each in shown]
    return f"[{' '.join(words)}{'...' * (len(words) < array.size)}]"
