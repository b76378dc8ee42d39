"""Passes that give ops a device, or act on the devices that they have."""

from tfopt.passes.definition import FUNCTION, Option, Pass

TITLE = "Placing ops on devices"

PASSES = [
    Pass(
        "tf-simple-device-assignment",
        "placement.simple_assignment",
        "Put the ops that have no device on one device",
        Option("default-device", "cpu", "The device to assign"),
        on=FUNCTION,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-device-assignment-by-func-attr",
        "placement.assignment_by_function",
        "Put the ops that have no device on their function's tf.device",
        on=FUNCTION,
        minds_graph_edges=True,
    ),
    Pass(
        "constant-op-device-assignment",
        "placement.constant_assignment",
        "Copy each constant to the devices of its users",
    ),
    Pass(
        "tf-device-index-selector",
        "placement.device_index_selector",
        "Make each tf.Case on a tf.DeviceIndex take its default branch",
        on=FUNCTION,
    ),
    Pass(
        "cluster-tf-ops-by-host",
        "placement.cluster_by_host",
        "Move the ops of each remote host into a function that runs there",
        takes_models=False,
    ),
]
