"""Route the users of tf.IdentityN to the values it forwards.

    %0:2 = "tf.IdentityN"(%a, %b)
    %1 = "tf.Sub"(%0#0, %0#1)      =>      %1 = "tf.Sub"(%a, %b)

A result typed differently from its operand acts as a cast, so users that need the exact type keep it.
"""

from tfopt.dialects.tf.identities import bypass, is_mere_copy
from tfopt.ir import Operation
from tfopt.passes.definition import Rewired


def run(function: Operation) -> Rewired | bool:
    identities = [op for op in function.walk("tf.IdentityN") if is_mere_copy(op)]
    users = [user for op in identities for user in op.users()]
    for op in identities:
        bypass(op)
    return Rewired(users) if identities else False
