"""Remove the identities that move no tensor between devices.

    %0 = "tf.Abs"(%a) {device = "/CPU:0"}
    %1 = "tf.Identity"(%0) {device = "/CPU:0"}      =>      the users of %1 take %0

An IdentityN goes only if none of its operands moves. Devices are compared as strings. One that changes a
type stays for the users that need that type, such as a return, and so does one that reads a reference.
"""

from tfopt.dialects.tf.identities import is_mere_copy, remove_where_valid
from tfopt.dialects.tf.tpu_names import EXECUTES
from tfopt.ir import Argument, Operation, StringAttr, Value, functions


def run(function: Operation) -> bool:
    identities = function.walk("tf.Identity") + function.walk("tf.IdentityN")
    for op in identities:
        device = op.string("device")
        if is_mere_copy(op) and not any(_is_moved(operand, device, function) for operand in op.operands):
            remove_where_valid(op)
    return bool(identities)


def _is_moved(value: Value, device: str | None, function: Operation) -> bool:
    if (device and "TPU" in device) or value.defined_by(*EXECUTES):
        return False
    if isinstance(value, Argument):
        if value.block.parent is not function:
            return True
        source = functions.argument_attr(function, value.index, "tf.device")
    else:
        source = value.op.attr("device") if value.op else None
    return isinstance(source, StringAttr) and source.value != device
