"""Replace the reads of immutable global tensors by constants, and erase the tensors.

    func.func @f(%v {tf_saved_model.bound_input = @v})            func.func @f()
      %0 = "tf.ReadVariableOp"(%v)                         =>       %0 = "tf.Const"() {value = ...}

A handle is followed through identities, islands, calls, branches and loops, which all lose it. A function
whose callers pass different tensors is copied. Any other use of the handle is an error, and so is a tensor
that is mutable, unbound or without a value, unless `allow-mutable-tensors` leaves those alone.
"""

from tfopt.dialects.tf_saved_model import SEMANTICS
from tfopt.ir import ElementsAttr, Operation, Value
from tfopt.passes.saved_model.bindings import global_bindings, global_tensors
from tfopt.passes.saved_model.freezing import freeze_resources


def run(module: Operation, *, allow_mutable_tensors: bool = False) -> bool:
    if not module.has_attr(SEMANTICS):
        return False
    for tensor in global_tensors(module):
        if tensor.has_attr("is_mutable") and not allow_mutable_tensors:
            raise tensor.error(
                "is not immutable, try removing mutable variables in your model since mutable variables are "
                "currently not supported through this converter"
            )
    roots: dict[Value, ElementsAttr] = {}
    frozen = set()
    for argument, tensor in global_bindings(module):
        value = tensor.attr("value", ElementsAttr)
        if value is not None and not tensor.has_attr("is_mutable"):
            roots[argument] = value
            frozen.add(tensor)
    freeze_resources(module, roots)
    for tensor in frozen:
        tensor.erase()
    if global_tensors(module) and not allow_mutable_tensors:
        raise module.error("could not freeze all global tensors in the module")
    return bool(roots)
