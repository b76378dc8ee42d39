"""Check that clustering has left only functional ops, none of them marked for the host.

    tf_executor.graph { ... }      =>      error: op is in dialect tf_executor not in tf functional dialect

Only the first such op of a function is reported, and nothing is changed.
"""

from tfopt.dialects.tf.tpu_names import OUTSIDE_COMPILATION
from tfopt.ir import Operation

_DIALECTS = ("tf", "tf_device", "func", "builtin")


def run(function: Operation) -> bool:
    for op in function.walk(post_order=True):
        if op.dialect not in _DIALECTS:
            raise op.error(f"op is in dialect {op.dialect} not in tf functional dialect")
        if op.has_attr(OUTSIDE_COMPILATION):
            raise op.error(
                f"op has outside compilation attribute {OUTSIDE_COMPILATION} "
                "which is not allowed after clustering"
            )
    return False
