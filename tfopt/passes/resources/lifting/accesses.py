"""Reads and writes of variables within one block."""

from tfopt.ir import Block, Builder, Operation, Value
from tfopt.rewrite.casts import cast_to

READ = "tf.ReadVariableOp"
WRITE = "tf.AssignVariableOp"


def is_access(user: Operation, operand: int) -> bool:
    """Whether this use of a handle reads or writes its variable. Storing the handle elsewhere does not."""
    return user.name in (READ, WRITE) and operand == 0


def forward_stores(block: Block) -> None:
    """Replace each read after a write by what was written, and keep only the last write to each handle.

    Any other use of the handle in between may see or change the variable, so nothing crosses that.
    """
    writes: dict[Value, Operation] = {}
    for op in block:
        if op.name == WRITE:
            if earlier := writes.get(op.operands[0]):
                earlier.erase()
            writes[op.operands[0]] = op
        elif op.name == READ:
            if earlier := writes.get(op.operands[0]):
                op.replace_with([cast_to(Builder.after(earlier), earlier.operands[1], op.result.type)])
        elif writes:
            for inner in op.walk():
                for operand in inner.operands:
                    writes.pop(operand, None)
