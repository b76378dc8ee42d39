"""Where the resource handles that `tf` ops return come from."""

from collections.abc import Hashable, Sequence

from tfopt.analysis.resource_aliases import ALIASED, RESOURCE_NAME
from tfopt.dialects.tf import TF
from tfopt.dialects.tf.variable_names import ANONYMOUS_NAME
from tfopt.ir import Operation, Value


@TF.on(ALIASED, "Cast TPUReplicatedInput")
def any_operand(op: Operation) -> Sequence[Value]:
    return op.operands


@TF.on(RESOURCE_NAME, "VarHandleOp SummaryWriter")
def shared_name(op: Operation) -> Hashable | None:
    name = op.string("shared_name", "")
    return None if name == ANONYMOUS_NAME else (op.string("container", ""), name, op.string("device", ""))
