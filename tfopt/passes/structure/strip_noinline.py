"""Let the functions of a module be inlined, whatever they asked for.

    func.func @f() attributes {tf._noinline = true}      =>      func.func @f()

Functions in nested modules keep the attribute.
"""

from tfopt.ir import Operation

_NO_INLINE = "tf._noinline"


def run(module: Operation) -> bool:
    marked = [op for op in module.body if op.name == "func.func" and op.has_attr(_NO_INLINE)]
    for function in marked:
        function.remove_attr(_NO_INLINE)
    return bool(marked)
