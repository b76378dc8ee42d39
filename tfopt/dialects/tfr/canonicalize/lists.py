"""Lists whose items are known."""

from tfopt.dialects.tfr import BUILD_LIST, TFR
from tfopt.dialects.tfr.types import ATTR
from tfopt.dialects.tfr.values import attribute_value
from tfopt.ir import INDEX, ArrayAttr, IntegerAttr, Operation
from tfopt.opdefs import constant_of
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome


@TFR.rewrite("build_list")
def tfr_list_of_constants(op: Operation, rewriter: Rewriter) -> Outcome:
    """build_list(constants)  =>  the constant array, unless it is a list of tensors"""
    if op.result.type is not ATTR:
        return None
    items = [item for operand in op.operands if (item := constant_of(operand)) is not None]
    return attribute_value(rewriter.before(op), ArrayAttr(items)) if len(items) == len(op.operands) else None


@TFR.rewrite("get_element")
def tfr_element_of_list(op: Operation, rewriter: Rewriter) -> Outcome:
    """build_list(items)[i]  =>  items[i]"""
    building, index = op.operands[0].defined_by(BUILD_LIST), constant_of(op.operands[1])
    if (
        building is None
        or not isinstance(index, IntegerAttr)
        or not 0 <= index.value < len(building.operands)
    ):
        return None
    item = building.operands[index.value]
    return item if item.type is op.result.type else None


@TFR.rewrite("get_length")
def tfr_length_of_list(op: Operation, rewriter: Rewriter) -> Outcome:
    """get_length(build_list(items))  =>  their number"""
    building = op.operands[0].defined_by(BUILD_LIST)
    if building is None:
        return None
    return attribute_value(rewriter.before(op), IntegerAttr(len(building.operands), INDEX))
