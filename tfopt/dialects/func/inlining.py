"""What the inliner asks of `func.call` and `func.return`."""

from tfopt.dialects.func import FUNC
from tfopt.dialects.tf.cast_insertion import cast
from tfopt.ir import Block, Operation
from tfopt.rewrite.inlining import CONVERT, JUMP, OPTS_OUT

# The types of a call are its callee's, but a rule for `tf` ops may have made a value more specific since.
FUNC.on(CONVERT, "call")(cast)


@FUNC.on(OPTS_OUT, "call")
def says_no_inline(call: Operation, callee: Operation) -> bool:
    return call.has_attr("no_inline") or callee.has_attr("no_inline")


@FUNC.on(JUMP, "return")
def jump(op: Operation, target: Block) -> Operation:
    return Operation("cf.br", op.operands, where=op.where, successors=[target])
