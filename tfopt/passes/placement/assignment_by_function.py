"""Put the ops that have no device on the device of their function.

    func.func @f(%x) attributes {tf.device = "/GPU:0"} {
      "tf.Neg"(%x)      =>      "tf.Neg"(%x) {device = "/GPU:0"}

They are the ops that `-tf-simple-device-assignment` would place. A function without a device is left alone.
"""

from tfopt.ir import Operation
from tfopt.passes.placement import simple_assignment


def run(function: Operation) -> bool:
    device = function.string("tf.device", "")
    return bool(device) and simple_assignment.run(function, default_device=device)
