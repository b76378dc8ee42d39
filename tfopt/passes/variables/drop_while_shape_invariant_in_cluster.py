"""Do what `-tf-drop-while-shape-invariant` does, but only inside a `tf_device.cluster`.

    "tf_device.cluster"() ({                             "tf_device.cluster"() ({
      "tf.While"(%x) <{..., shape_invariant}>     =>       "tf.While"(%x) <{...}>

Calls are not followed.
"""

from tfopt.dialects.tf_device import CLUSTER
from tfopt.ir import Operation
from tfopt.passes.variables import drop_while_shape_invariant


def run(function: Operation) -> bool:
    changes = [drop_while_shape_invariant.run(cluster) for cluster in function.walk(CLUSTER)]
    return any(changes)
