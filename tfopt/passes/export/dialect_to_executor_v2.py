"""Make each function a graph in which every island wraps one op.

    tf_device.replicate {n = 2} {                  island wraps "tf.Neg"(%x) {device = "/TPU:0"}
      launch "CORE_0" { "tf.Neg"(%x) } }     =>    island wraps "tf.Neg"(%x) {device = "/TPU:1"}

Control edges are added once, at the end, where side effects need them. Ops from different replicas or
parallel regions get none between them.
"""

from tfopt.passes.definition import Stage, WithOptions


def run() -> list[Stage]:
    return [
        "tf-region-control-flow-to-functional",
        "tf-functional-to-executor-conversion",
        "tf-executor-split-into-island-per-op",
        WithOptions("tf-replicate-to-island", legacy_graph_export=False),
        "tf-replica-id-to-device-ordinal",
        WithOptions("tf-parallel-execute-to-islands", legacy_graph_export=False),
        WithOptions("tf-launch-to-device-attribute", legacy_graph_export=False),
        "tf-executor-update-control-dependencies",
        "tf-tpu-device-propagation",
        "tf-tpu-colocate-splits",
        "symbol-dce",
        "tf-executor-graph-pruning",
        "tf-verify-for-export",
    ]
