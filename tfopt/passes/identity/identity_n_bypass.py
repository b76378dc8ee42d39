"""Route the users of tf.IdentityN to the values it forwards.

    %0:2 = "tf.IdentityN"(%a, %b)
    %1 = "tf.Sub"(%0#0, %0#1)      =>      %1 = "tf.Sub"(%a, %b)

A result typed differently from its operand acts as a cast, so users that need the exact type keep it.
"""

from tfopt.ir import Operation
from tfopt.passes.definition import SKIP_VERIFIER
from tfopt.rewrite.identity import forward, is_paired


def run(function: Operation) -> object:
    identities = [op for op in function.walk("tf.IdentityN") if is_paired(op)]
    for op in identities:
        for operand, result in zip(op.operands, op.results, strict=True):
            forward(result, to=operand)
        if not op.has_uses():
            op.erase()
    return None if identities else SKIP_VERIFIER
