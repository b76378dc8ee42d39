"""Route the users of tf.IdentityN to the values it forwards.

    %0:2 = "tf.IdentityN"(%a, %b)
    %1 = "tf.Sub"(%0#0, %0#1)      =>      %1 = "tf.Sub"(%a, %b)

A result typed differently from its operand acts as a cast, so users that need the exact type keep it.
"""

from tfopt.dialects.tf.identities import bypass, is_mere_copy
from tfopt.ir import Operation


def run(function: Operation) -> bool:
    identities = [op for op in function.walk("tf.IdentityN") if is_mere_copy(op)]
    for op in identities:
        bypass(op)
    return bool(identities)
