"""Check that a function holds only ops that the `-tf-dialect-to-executor` pipelines can put into a graph.

    "tf_device.cluster_func"(%x) {func = @f}      =>      error: ... cluster_func is not allowed

The accepted dialects are `tf`, `tf_device`, `func` and `builtin`. Clusters must have been lowered.
"""

from tfopt.dialects.tf_device import CLUSTER_FUNC
from tfopt.ir import Operation

_ACCEPTED = ("tf", "tf_device", "func", "builtin")


def run(function: Operation) -> bool:
    for op in function.walk(post_order=True):
        if op.dialect not in _ACCEPTED:
            raise op.error(f"op is in dialect {op.dialect} which is not an accepted dialect")
        if op.name == CLUSTER_FUNC:
            raise op.error(f"failed TF functional to executor validation, op {op.name} is not allowed")
    return False
