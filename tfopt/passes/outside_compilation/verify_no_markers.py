"""Check that outside compilation has left no marked op, and no launch inside a cluster.

    "tf.Print"(%x) {_xla_outside_compilation = "0"}      =>      error: Node `tf.Print` has ...

Only the first such op of a function is reported, and nothing is changed.
"""

from tfopt.dialects.tf.tpu_names import OUTSIDE_COMPILATION
from tfopt.dialects.tf_device import CLUSTER, LAUNCH
from tfopt.ir import Operation
from tfopt.passes.outside_compilation.marks import is_marked

_TOO_LATE = "which should have been removed by outside compilation"


def run(function: Operation) -> bool:
    for op in function.walk(post_order=True):
        if op.name == CLUSTER and op.walk(LAUNCH):
            raise op.error(f"Node `{op.name}` is a launch op {_TOO_LATE}")
        if is_marked(op):
            raise op.error(f"Node `{op.name}` has {OUTSIDE_COMPILATION} set {_TOO_LATE}")
    return False
