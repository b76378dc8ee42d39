"""Passes for devices, TPUs and variables."""

from tfopt.passes.definition import FUNCTION, Pass

TITLE = "Devices and TPUs"

PASSES = [
    Pass(
        "tf-readonly-references-to-resources",
        "device.readonly_references_to_resources",
        "Turn reference variables that are only read into resource variables",
        on=FUNCTION,
    ),
    Pass(
        "tf-annotate-parameter-replication",
        "device.annotate_parameter_replication",
        "Mark the parameters of TPU functions that are equal on all replicas",
    ),
    Pass(
        "tf-replicate-invariant-op-hoisting",
        "device.replicate_invariant_op_hoisting",
        "Move ops that are the same for all replicas out of a replicate",
        on=FUNCTION,
    ),
    Pass(
        "tf-resource-device-inference",
        "device.resource_device_inference",
        "Spread the device of each resource to its identities and to callees",
    ),
    Pass(
        "tf-tpu-colocate-composite-resource-ops",
        "device.tpu_colocate_composite_resource_ops",
        "Pin accesses to packed variables to the first core of the replica",
        on=FUNCTION,
    ),
    Pass(
        "tf-tpu-device-propagation",
        "device.tpu_device_propagation",
        "Push TPU devices forward through an executor graph",
        on=FUNCTION,
    ),
    Pass(
        "tf-tpu-sharding-identification",
        "device.sharding",
        "Give each input and output of a TPU function a sharding",
    ),
    Pass(
        "tf-tpu-variable-runtime-reformatting",
        "device.tpu_variable_runtime_reformatting",
        "Keep a training loop's variables in the layout that the TPU program prefers",
    ),
]
