"""Reads and writes of variables within one block."""

from tfopt.ir import FALSE, Block, Builder, Operation, Value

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
        earlier = writes.get(op.operands[0]) if op.name in (READ, WRITE) else None
        if op.name not in (READ, WRITE):
            for operand in (operand for inner in (op.walk() if writes else ()) for operand in inner.operands):
                writes.pop(operand, None)
        elif op.name == WRITE:
            writes[op.operands[0]] = op
            if earlier:
                earlier.erase()
        elif earlier:
            value = earlier.operands[1]
            if value.type is not op.result.type:
                value = Builder.after(earlier).value("tf.Cast", [value], op.result.type, {"Truncate": FALSE})
            op.replace_with([value])
