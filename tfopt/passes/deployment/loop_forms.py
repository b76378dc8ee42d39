"""Loops and branches as TensorFlow 2 writes them, which converters take for granted."""

from tfopt.dialects.tf import TF
from tfopt.ir import I32, Builder, Operation, clone
from tfopt.opdefs.interfaces import is_region_control_flow
from tfopt.passes.deployment.pruning import only_computes
from tfopt.passes.deployment.rewriting import named_after
from tfopt.rewrite.op_builder import OpBuilder


def give_standard_forms(function: Operation) -> None:
    for op in function.walk(post_order=True):
        if not is_region_control_flow(op):
            continue
        inner = [each for region in op.regions for each in region.entry.ops()[:-1]]
        op.set_attr("is_stateless", all(map(_is_stateless, inner)))
        op.remove_attr("_lower_using_switch_merge")  # or tf2onnx's own run of Grappler makes v1 control flow
        if op.name == "tf.WhileRegion" and len(op.body.terminator.operands) == 1:
            _give_own_lists(op)
            _add_counter_and_limit(op)


def _is_stateless(op: Operation) -> bool:
    return op.flag("is_stateless") or (only_computes(op.name) and TF.family_of(op.name) != "random")


def _give_own_lists(loop: Operation) -> None:
    """tf2onnx takes a new list for the output of the one loop variable that starts as it."""
    for index, operand in enumerate(loop.operands):
        if (reserve := operand.defined_by("tf.TensorListReserve")) and not operand.has_one_use():
            copy = Builder.before(loop).insert(clone(reserve))
            copy.where = named_after(loop, "list")
            loop.set_operand(index, copy.result)


def _add_counter_and_limit(loop: Operation) -> None:
    """Converters take the first two variables for those, whatever they are. These only hold the places."""
    tf = OpBuilder(TF, Builder.before(loop))
    firsts = [
        tf.at(named_after(loop, name)).scalar(number, I32)
        for name, number in (("loop_counter", 0), ("maximum_iterations", -1))
    ]
    for region in loop.regions:
        for index, value in enumerate(firsts):
            region.entry.add_argument(value.type, loop.where, index)
    body = loop.regions[1].entry
    body.terminator.set_operands([*body.arguments[:2], *body.terminator.operands])
    types = [*(value.type for value in firsts), *loop.result_types]
    longer = tf.builder.op(loop.name, [*firsts, *loop.operands], types, loop.attributes, loop.regions)
    loop.replace_with(longer.results[2:])
