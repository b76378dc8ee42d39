"""Inline the TPU islands that `-tf-executor-tpu-v1-island-outlining` moved into a nested module.

    island wraps "tf.PartitionedCall"(%x) {f = @_tpu_v1_compat_outlined::@f}   =>   island { "tf.Neg"(%x) }
    module @_tpu_v1_compat_outlined { func.func @f(%x) { "tf.Neg"(%x) } }

The other functions of that module move to the outer one, unless it has one of the same name.
"""

from collections import Counter

from tfopt.ir import Operation, SymbolRefAttr, functions
from tfopt.ir.symbols import MODULE, SymbolTable
from tfopt.rewrite.inlining import can_inline, inline_call

_NESTED = "_tpu_v1_compat_outlined"


def run(module: Operation) -> bool:
    outer = SymbolTable(module)
    nested = outer.lookup(_NESTED)
    if nested is None:
        return False
    if nested.name != MODULE:
        raise nested.op_error(f"is named '{_NESTED}', but is not a module")
    inner = SymbolTable(nested)
    callees = {}
    for call in module.walk("tf.PartitionedCall"):
        reference = call.attr("f", SymbolRefAttr)
        if reference is not None and reference.name.startswith(_NESTED):
            is_nested = reference.name == _NESTED and len(reference.nested) == 1
            callees[call] = inner.function(reference.nested[0]) if is_nested else outer.function(reference)
    remaining = Counter(callees.values())
    for call, callee in callees.items():
        remaining[callee] -= 1
        is_last = not remaining[callee]
        if callee is None or callee.contains(call) or not can_inline(call, callee, move=is_last):
            raise call.op_error("Failed to inline\n")
        inline_call(call, callee, move=is_last)
        if is_last:
            callee.erase()
    for function in nested.body:
        if function.name == "func.func" and functions.name_of(function) not in outer:
            outer.insert(function)
    nested.erase()
    return True
