"""Report each op that is not lowered to `mhlo`, and the first whose result has unknown sizes.

    %0 = "tf.Unique"(%x)      =>      error: Could not legalize op: tf.Unique

A size with a bound counts as known. Nothing is changed.
"""

import re

from tfopt.ir import Operation, TensorType, Type
from tfopt.ir.diagnostic import attempt_each
from tfopt.passes.legalize.driver import is_legal_in_mhlo


def run(function: Operation, *, legalize_chlo: bool = True) -> bool:
    ops = function.walk(post_order=True)
    last = next((at for at, op in enumerate(ops) if _has_unknown_sizes(op)), len(ops))

    def check(op: Operation) -> None:
        if _has_unknown_sizes(op):
            raise op.error(f"Node `{op.name}` must have compile-time constant inputs and outputs.")
        if not is_legal_in_mhlo(op, not legalize_chlo):
            raise op.error(f"Could not legalize op: {op.name}")

    attempt_each(check, ops[: last + 1])
    return False


def _has_unknown_sizes(op: Operation) -> bool:
    return op.dialect == "mhlo" and op.name != "mhlo.einsum" and not all(map(_is_bounded, op.result_types))


def _is_bounded(type: Type) -> bool:
    if not isinstance(type, TensorType) or type.size is not None:
        return True
    bounds = re.search(r"bounds(?: = \[|<)([^]>]*)", str(type.encoding))
    if type.shape is None or bounds is None:
        return False
    pairs = zip(type.shape, bounds[1].split(","), strict=False)
    return all(size is not None or bound.strip().isdigit() for size, bound in pairs)
