"""Replace each cluster by its ops.

    %0 = "tf_device.cluster"() ({
      %1 = "tf.Relu"(%x)               =>      %0 = "tf.Relu"(%x)
      tf_device.return %1 })

The cluster's attributes are lost. Launches stay.
"""

from tfopt.dialects.tf_device import CLUSTER
from tfopt.dialects.tf_device.launches import inline_body
from tfopt.ir import Operation


def run(module: Operation) -> bool:
    clusters = module.walk(CLUSTER, post_order=True)
    for cluster in clusters:
        inline_body(cluster)
    return bool(clusters)
