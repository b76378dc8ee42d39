"""An island keeps its result types when a fold refines a value that it yields."""

from tfopt.dialects.tf.cast_insertion import restore_operand_types
from tfopt.dialects.tf_executor import TF_EXECUTOR
from tfopt.ir import Operation
from tfopt.rewrite.driver import RESTORE_TYPES


@TF_EXECUTOR.on(RESTORE_TYPES, "yield")
def restore_yielded_types(op: Operation) -> None:
    assert op.parent is not None
    restore_operand_types(op, op.parent.result_types)
