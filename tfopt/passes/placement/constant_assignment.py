"""Copy each `tf.Const` that has no device to the devices of its users.

    %c = "tf.Const"()                            %c = "tf.Const"() {device = "/GPU:0"}
    "tf.Neg"(%c) {device = "/GPU:0"}      =>     "tf.Neg"(%c) {device = "/GPU:0"}

There is one copy for each device. The original stays for users without a `device`, and otherwise goes. An
empty string counts as a device.
"""

from tfopt.ir import Builder, Operation, StringAttr, clone


def run(module: Operation) -> bool:
    unplaced = [op for op in module.walk("tf.Const") if op.string("device") is None]
    for constant in unplaced:
        copies: dict[str, Operation] = {}
        for user, index in constant.result.uses():
            if (device := user.string("device")) is None:
                continue
            if device not in copies:
                copies[device] = Builder.before(constant).insert(clone(constant))
                copies[device].set_attr("device", StringAttr(device))
            user.set_operand(index, copies[device].result)
        if not constant.has_uses():
            constant.erase()
    return bool(unplaced)
