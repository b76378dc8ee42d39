"""What the inliner asks of `tf` ops."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.cast_insertion import cast
from tfopt.dialects.tf.device_names import parse_device
from tfopt.dialects.tf.partitioned_calls import PARTITIONED_CALLS
from tfopt.ir import I1, IntegerAttr, Operation, Region, StringAttr
from tfopt.opdefs import is_pure, lookup
from tfopt.rewrite.inlining import ADAPT_BODY, CONVERT, MAY_BE_COPIED, OPTS_OUT

TF.on(CONVERT)(cast)


@TF.on(OPTS_OUT)
def says_noinline(call: Operation, callee: Operation) -> bool:
    return callee.flag("tf._noinline") and not callee.has_attr("tf._XlaMustCompile")


@TF.on(MAY_BE_COPIED)
def may_be_copied(op: Operation) -> bool:
    if is_pure(op):
        return True
    is_stateless = op.attr("is_stateless", IntegerAttr)
    if is_stateless is not None and is_stateless.type is I1:
        return bool(is_stateless.value)
    return lookup(op.name) is not None


@TF.on(ADAPT_BODY)
def inherit_device(call: Operation, body: Region) -> None:
    """The device of a call that may span several completes those of the ops in its callee."""
    device = call.string("device")
    outer = None if device is None else parse_device(device)
    is_multi_device = call.name in PARTITIONED_CALLS or call.flag("_lower_as_multi_device_function")
    if device is None or outer is None or not is_multi_device:
        return
    for op in body.walk():
        if op.dialect != "tf":
            continue
        own = op.string("device", "")
        if not own:
            op.set_attr("device", StringAttr(device))
        elif (inner := parse_device(own)) is not None:
            op.set_attr("device", StringAttr(str(inner.completed_from(outer))))
