"""Mark for the host the casts and identities at the head of a cluster that only feed marked ops.

    %0 = "tf.Cast"(%x)                                      %0 = "tf.Cast"(%x) {_xla_outside_compilation = ""}
    "tf.Print"(%0) {_xla_outside_compilation = "0"}  =>     "tf.Print"(%0) {_xla_outside_compilation = "0"}

Their values then need not visit the device.
"""

from tfopt.dialects.tf.tpu_names import OUTSIDE_COMPILATION
from tfopt.dialects.tf_device import CLUSTER
from tfopt.ir import Operation
from tfopt.passes.outside_compilation.marks import is_marked, producers_beside


def run(function: Operation) -> bool:
    changed = False
    for cluster in function.walk(CLUSTER, post_order=True):
        head: dict[Operation, None] = {}
        for op in cluster.body:
            may_lead = op.name in ("tf.Cast", "tf.Identity") or is_marked(op)
            if may_lead and all(producer in head for producer in producers_beside(op)):
                head[op] = None
        for op in reversed(head):
            if not is_marked(op) and op.has_uses() and all(map(is_marked, op.users())):
                op.set_attr(OUTSIDE_COMPILATION, "")
                changed = True
    return changed
