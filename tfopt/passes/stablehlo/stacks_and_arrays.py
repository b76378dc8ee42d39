"""The sizes of the stacks and tensor arrays of TensorFlow 1, which the gradient of a loop keeps values in."""

from tfopt.dialects.tf import TF
from tfopt.ir import I32, Builder, Operation, ShapeAttr, TensorType
from tfopt.opdefs.type_rules import shapes_compatible
from tfopt.opdefs.view import constant_integer
from tfopt.passes.deployment.fold import simplify
from tfopt.passes.deployment.trip_counts import most_runs
from tfopt.passes.stablehlo.obstacles import note_obstacle
from tfopt.rewrite.op_builder import OpBuilder

STACK, ARRAY = "tf.StackV2", "tf.TensorArrayV3"
_PUSH, _POP = "tf.StackPushV2", "tf.StackPopV2"
_GRADIENT = "tf.TensorArrayGradV3"


def settle_sizes(function: Operation) -> bool:
    """Give what is taken out the shape of what is put in. Return whether each stack has a capacity."""
    while sum(map(_settle_items, function.walk(STACK, ARRAY))):
        simplify(function)
    unbounded = [op for op in function.walk(STACK) if not _bound(op)]
    for op in unbounded:
        note_obstacle(
            op,
            "keeps values for the gradient of a TensorFlow 1 loop, and grows without a known bound; "
            "give the loop a constant maximum_iterations",
        )
    return not unbounded


def make_gradients_early(function: Operation) -> None:
    """Ask for each gradient beside its array: one that a loop asks for first must outlive the trip."""
    for array in function.walk(ARRAY):
        asking = {op.attr("source"): op for op in array.results[0].users() if op.name == _GRADIENT}
        for op in asking.values():
            Builder.after(array).op(_GRADIENT, array.results, op.result_types, op.attributes)


def _settle_items(maker: Operation) -> bool:
    """The gradient of an array has items of the same shape."""
    users = maker.results[0].users()
    for op in users:
        users += op.results[0].users() if op.name == _GRADIENT else ()
    declared = maker.attr("element_shape", ShapeAttr)
    offered = [declared.shape if declared else None]
    for op in users:
        if op.name in (_PUSH, "tf.TensorArrayWriteV3"):
            offered.append(op.operands[1 if op.name == _PUSH else 2].type.shape)
        elif op.name == "tf.TensorArrayScatterV3" and (rows := op.operands[2].type.shape):
            offered.append(rows[1:])
    item = next((each for each in offered if each is not None and None not in each), None)
    if item is None or not all(shapes_compatible(each, item) for each in offered):
        return False
    changed = False
    for op in users:
        count = op.operands[1].type.static_shape if op.name == "tf.TensorArrayGatherV3" else ()
        if op.name in (_POP, "tf.TensorArrayReadV3", "tf.TensorArrayGatherV3") and count is not None:
            type, shape = op.result.type, (*count, *item)
            if type.size is None and shapes_compatible(type.shape, shape):
                op.result.type, changed = TensorType(shape, type.element), True
    return changed


def _bound(stack: Operation) -> bool:
    """Give a stack without a limit the capacity that its loops need. Return whether it has one."""
    limit, users = constant_integer(stack.operands[0]), stack.users()
    if limit is not None and limit >= 0:
        return True
    is_direct = all(op.name in (_PUSH, _POP, "tf.StackCloseV2") for op in users)
    bound = most_runs(op for op in users if op.name == _PUSH) if is_direct else None
    if bound is None or bound >= 1 << 31:
        return False
    stack.set_operand(0, OpBuilder(TF, Builder.before(stack)).scalar(max(bound, 1), I32))
    return True
