"""Checking that IR is well formed, with MLIR's messages and in MLIR's order."""

from collections.abc import Iterable

from tfopt.ir import Diagnostic, Operation
from tfopt.ir.nesting import room_to_recurse
from tfopt.opdefs.verifier.walk import Verifier


@room_to_recurse()
def verify(op: Operation, recursive: bool = True) -> None:
    """Raise a `Diagnostic` for the first fault. If several functions have one, the others are reported.

    Without `recursive`, the ops inside `op` are taken to be valid, but for what they say of its symbols.
    """
    Verifier().verify(op, recursive)


def verify_rewired(root: Operation, users: Iterable[Operation]) -> None:
    """Like `verify`, for valid IR in which these ops have since got other operands that dominate them."""
    try:
        Verifier().verify_users(users)
    except Diagnostic:
        verify(root)  # which finds the first fault, and those in other functions
        raise
