"""Saving and restoring variables."""

from typing import TYPE_CHECKING

from tfopt import quirks
from tfopt.dialects.tf import TF
from tfopt.inference.hooks import REFINE
from tfopt.ir import Operation, TensorType

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver


@TF.on(REFINE, "Restore RestoreV2")
def refine_restore(solver: "Solver", op: Operation) -> bool:
    """A checkpoint may hold any shape. As a quirk, it has that of the variable that it is assigned to."""
    if len(op.results) != 1 or not quirks.enabled():
        return False
    pending = op.users()[::-1]
    seen = set()
    while pending:
        user = pending.pop()
        if user.name == "tf.AssignVariableOp" and (held := user.operands[0].type.subtypes):
            return solver.force(op.result, TensorType(held[0].shape, op.result.type.element))
        if user.name in ("tf.Cast", "tf.Identity") and user not in seen:
            seen.add(user)
            pending += user.users()[::-1]
    return False
