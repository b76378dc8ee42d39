"""Make each function a graph in which every island wraps one op, for a TensorFlow 1 session.

    tf_device.replicate {n = 2} {                  island wraps "tf.Neg"(%x) {device = "/TPU:0"}
      launch "CORE_0" { "tf.Neg"(%x) } }     =>    island wraps "tf.Neg"(%x) {device = "/TPU:1"}

Islands are broken up after each step, so control edges keep the order of side effects throughout.
"""

from tfopt.passes.definition import Stage


def run() -> list[Stage]:
    return [
        "tf-executor-tpu-v1-island-inlining",
        "tf-convert-to-legacy-compile-and-replicate-attributes",
        "tf-region-control-flow-to-functional",
        "tf-functional-to-executor-conversion",
        "tf-executor-break-up-islands",
        "tf-replicate-to-island",
        "tf-executor-break-up-islands",
        "tf-replica-id-to-device-ordinal",
        "tf-executor-break-up-islands",
        "tf-parallel-execute-to-islands",
        "tf-executor-break-up-islands",
        "tf-launch-to-device-attribute",
        "tf-executor-break-up-islands",
        "tf-tpu-device-propagation",
        "tf-tpu-colocate-splits",
        "symbol-dce",
        "tf-verify-for-export",
    ]
