"""A function keeps its result types when a fold refines a value that it returns."""

from tfopt.dialects.func import FUNC
from tfopt.dialects.tf.cast_insertion import restore_operand_types
from tfopt.ir import Operation, functions
from tfopt.rewrite.driver import RESTORE_TYPES


@FUNC.on(RESTORE_TYPES, "return")
def restore_returned_types(op: Operation) -> None:
    assert op.parent is not None
    restore_operand_types(op, functions.type_of(op.parent).results)
