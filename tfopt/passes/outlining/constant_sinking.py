"""Copy into each cluster the constants that it uses, so that the compiler sees their values.

    %c = "tf.Const"()                          "tf_device.cluster"() ({
    "tf_device.cluster"() ({            =>       %c = "tf.Const"()
      "tf.Mul"(%x, %c) ... })                    "tf.Mul"(%x, %c) ... })

An original that is left unused is erased. Launches, and `arith.constant`, are left alone.
"""

from tfopt.dialects.tf_device import CLUSTER
from tfopt.ir import Builder, Operation, Value, clone
from tfopt.rewrite.rewiring import Rewirer


def run(function: Operation) -> bool:
    rewirer = Rewirer()
    changed = False
    for cluster in function.walk(CLUSTER, post_order=True):
        constants = [
            op for value in cluster.regions[0].captured_values() if (op := value.defined_by("tf.Const"))
        ]
        copies: dict[Value, Value] = {
            constant.result: Builder.at_start(cluster.body).insert(clone(constant)).result
            for constant in constants
        }
        rewirer.replace_in(cluster.walk(), copies)
        for constant in constants:
            changed = True
            if not constant.has_uses():
                constant.erase()
    return changed
