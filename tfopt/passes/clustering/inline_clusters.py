"""Replace each cluster by its ops.

    %0 = "tf_device.cluster"() ({
      %1 = "tf.Relu"(%x)               =>      %0 = "tf.Relu"(%x)
      tf_device.return %1 })

The cluster's attributes are lost. Launches stay.
"""

from tfopt.ir import Operation
from tfopt.passes.device.launches import CLUSTER, inline_body


def run(module: Operation) -> bool:
    clusters = module.walk(CLUSTER, post_order=True)
    for cluster in clusters:
        inline_body(cluster)
    return bool(clusters)
