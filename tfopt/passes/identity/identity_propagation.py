"""Route users around identities, so that those do not sway partitioning. Nothing is erased.

    %0 = "tf.Identity"(%a)              %0 = "tf.Identity"(%a)
    %1 = "tf.Neg"(%0)           =>      %1 = "tf.Neg"(%a)

An identity with `_XlaSharding` keeps its users, and so does one that reads a reference. A terminator, or an
op such as `func.call` that needs its exact types, keeps one that changes the type.
"""

from tfopt.dialects.tf.identities import (
    forward,
    is_mere_copy,
    is_no_terminator,
    needs_exact_types,
    reads_reference,
)
from tfopt.ir import Operation


def run(function: Operation) -> bool:
    identities = function.walk("tf.Identity") + function.walk("tf.IdentityN")
    for op in identities:
        if is_mere_copy(op) and not op.has_attr("_XlaSharding") and not reads_reference(op):
            forward(op, accepts=lambda user: is_no_terminator(user) and not needs_exact_types(user))
    return bool(identities)
