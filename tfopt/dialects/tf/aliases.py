"""Where the resource handles that `tf` ops return come from."""

from collections.abc import Hashable, Sequence

from tfopt.analysis.resource_aliases import ALIASED, RESOURCE_NAME
from tfopt.dialects.tf import TF
from tfopt.ir import Operation, Value

ANONYMOUS_NAME = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"
"""The `shared_name` of a resource that is shared with nothing."""


@TF.on(ALIASED, "Cast TPUReplicatedInput")
def any_operand(op: Operation) -> Sequence[Value]:
    return op.operands


@TF.on(RESOURCE_NAME, "VarHandleOp SummaryWriter")
def shared_name(op: Operation) -> Hashable | None:
    name = op.string("shared_name", "")
    return None if name == ANONYMOUS_NAME else (op.string("container", ""), name, op.string("device", ""))
