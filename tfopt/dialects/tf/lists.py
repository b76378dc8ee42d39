"""Tensor lists."""

from tfopt.dialects.tf import TF
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import may_have_rank


def _check_element_shape(op: OpView, index: int) -> None:
    require(may_have_rank(op.operands[index].type, 0, 1), "requires element_shape operand to be 0D/1D tensor")


@TF.verifier("EmptyTensorList TensorListReserve")
def verify_new_list(op: OpView) -> None:
    require(len(op.result.type.subtypes) == 1, "must have exactly one subtype in the result variant type")
    _check_element_shape(op, 0)
    name = "max_num_elements" if op.name == "tf.EmptyTensorList" else "num_elements"
    require(may_have_rank(op.operands[1].type, 0), f"requires {name} operand to be 0D tensor")


@TF.verifier("TensorListStack")
def verify_stack_list(op: OpView) -> None:
    _check_element_shape(op, 1)
