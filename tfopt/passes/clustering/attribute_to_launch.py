"""Wrap each `tf` op that has a device in a launch on that device.

    %0 = "tf.Relu"(%x) {device = "CPU:0"}      =>      %0 = "tf_device.launch"() <{device = "CPU:0"}> ({
                                                         %1 = "tf.Relu"(%x)
                                                         tf_device.return %1 })

Rewrites then cannot lose the device, or merge ops across devices.
"""

from tfopt.dialects.tf_device.launches import wrap_in_launch
from tfopt.ir import Operation


def run(function: Operation) -> bool:
    changed = False
    for op in function.walk(post_order=True):
        if op.dialect == "tf" and (device := op.string("device")) and op.name != "tf.Yield":
            op.remove_attr("device")
            wrap_in_launch(op, device)
            changed = True
    return changed
