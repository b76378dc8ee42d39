"""Checking that IR is well formed."""

from tfopt.dialects import CLOSED_DIALECTS, lookup
from tfopt.ir import Operation


def verify(op: Operation, recursive: bool = True) -> None:
    """Raise a `Diagnostic` for the first fault in `op`, or in the ops inside it."""
    for each in op.walk() if recursive else [op]:
        if lookup(each.name) is None and each.dialect in CLOSED_DIALECTS:
            where = f"dialect ('{each.dialect}') that does not allow unknown operations"
            raise each.error(f"unregistered operation '{each.name}' found in {where}")
