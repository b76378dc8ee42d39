"""Launches and clusters that hand on values from outside."""

from tfopt.dialects.tf_device import TF_DEVICE
from tfopt.dialects.tf_executor import is_empty
from tfopt.ir import STRING, Operation, Value
from tfopt.rewrite.dropping_results import drop_results, without
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome


@TF_DEVICE.rewrite("launch")
def empty_launch(op: Operation, rewriter: Rewriter) -> Outcome:
    """launch { return x }  =>  x"""
    returned = op.body.terminator.operands
    return list(returned) if is_empty(op) and len(returned) == len(op.results) else None


@TF_DEVICE.rewrite("cluster")
def strings_through_cluster(op: Operation, rewriter: Rewriter) -> Outcome:
    """Drop the results that are strings from outside, unless they are assigned to a variable."""
    terminator = op.body.terminator
    if len(terminator.operands) != len(op.results):
        return None
    outer: dict[int, Value] = {
        result.index: value
        for result, value in zip(op.results, terminator.operands, strict=True)
        if result.type.element is STRING
        and not op.regions[0].defines(value)
        and all(user.name != "tf.AssignVariableOp" for user in result.users())
    }
    if not outer:
        return None
    terminator.set_operands(without(terminator.operands, outer))
    terminator.attributes = {}
    return drop_results(op, rewriter, outer, ())
