"""An op that takes a reference to a v1 variable reads it, so it must run no earlier and no later."""

from tfopt.ir import Operation
from tfopt.opdefs.type_rules import is_ref

_MOST_OPERANDS = 3
"""No rule takes apart an op that has more."""


def follows_a_read(op: Operation) -> bool:
    """Whether joining the op with one that gives an operand could move a read. None joins an Identity."""
    for operand in op.operands:
        source = operand.op
        if source is None or source.name == "tf.Identity" or len(source.operands) > _MOST_OPERANDS:
            continue
        for read in source.operands:
            if is_ref(read._type):
                return True
    return False
