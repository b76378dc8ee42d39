"""Conditionals whose outcome is known, and values that control flow merely carries along."""

from collections.abc import Sequence

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.boundaries import fixed_operands
from tfopt.dialects.tf.cast_insertion import cast_to
from tfopt.dialects.tf.identities import source_of
from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.ir import Attribute, Operation, SymbolRefAttr, Value
from tfopt.ir.functions import is_declaration
from tfopt.opdefs import constant_of, is_pure
from tfopt.opdefs.view import constant_integer
from tfopt.rewrite.dead_ops import is_mergeable
from tfopt.rewrite.dropping_results import drop_results, without
from tfopt.rewrite.rewriter import Rewriter, hoist_block
from tfopt.rewrite.rule_set import EDITED, Outcome


def _call(op: Operation, rewriter: Rewriter, branch: Attribute, is_stateless: bool) -> Outcome:
    name = "tf.PartitionedCall" if is_stateless else "tf.StatefulPartitionedCall"
    return rewriter.op(name, op.operands[1:], op.result_types, call_attributes(branch), like=op).results


@TF.rewrite("If")
def if_with_constant_condition(op: Operation, rewriter: Rewriter) -> Outcome:
    """if(c)  =>  a call of the branch that it takes. Only a scalar can be false by its value."""
    condition = op.operands[0]
    number = constant_integer(condition)
    if number is None:
        return None
    is_true = number != 0 or bool(getattr(constant_of(condition), "shape", ()))
    branch = op.attributes["then_branch" if is_true else "else_branch"]
    return _call(op, rewriter, branch, op.flag("is_stateless"))


@TF.rewrite("Case")
def case_with_constant_index(op: Operation, rewriter: Rewriter) -> Outcome:
    """case(c)  =>  a call of that branch, or of the last one if there is no such branch"""
    index = constant_integer(op.operands[0])
    branches = op.items("branches", SymbolRefAttr)
    if index is None or not branches:
        return None
    branch = branches[index if 0 <= index < len(branches) else -1]
    is_stateless = op.flag("is_stateless") or not _may_have_state(rewriter.symbols.function(op, branch))
    return _call(op, rewriter, branch, is_stateless)


def _may_have_state(function: Operation | None) -> bool:
    """Whether it could be wrong to erase, merge or reorder calls of the function. Reading counts."""
    if function is None or is_declaration(function):
        return True
    ops = function.regions[0].walk()
    return not all((is_pure(op) and is_mergeable(op)) or op.flag("is_stateless") for op in ops)


@TF.rewrite("If Case")
def drop_output_shapes(op: Operation, rewriter: Rewriter) -> Outcome:
    """Remove `output_shapes`, which the result types make redundant."""
    if not op.has_attr("output_shapes"):
        return None
    op.remove_attr("output_shapes")
    rewriter.modified(op)
    return EDITED


@TF.rewrite("IfRegion")
def if_region_with_constant_condition(op: Operation, rewriter: Rewriter) -> Outcome:
    """if_region(c)  =>  the ops of the region that it takes"""
    number = constant_integer(op.operands[0])
    if number is None:
        return None
    block = op.regions[0 if number else 1].entry
    at_end = rewriter.before(block.terminator)
    values = [cast_to(at_end, *pair) for pair in zip(block.terminator.operands, op.result_types, strict=True)]
    hoist_block(block, op, rewriter)
    return values


@TF.rewrite("IfRegion CaseRegion")
def results_from_outside(op: Operation, rewriter: Rewriter) -> Outcome:
    """Drop the results for which every region yields the same value from outside."""
    yields = [region.entry.terminator for region in op.regions]
    yielded = yields[0].operands if yields else ()
    outer = {index: value for index, value in enumerate(yielded) if not op.regions[0].defines(value)}
    if not outer or any(each.operands[index] is not outer[index] for each in yields for index in outer):
        return None
    for each in yields:
        each.set_operands(without(each.operands, outer))
    return drop_results(op, rewriter, outer, op.operands)


@TF.rewrite("WhileRegion")
def cast_loop_inputs(op: Operation, rewriter: Rewriter) -> Outcome:
    """Cast each operand to the type that both regions take it as."""
    condition, body = (region.entry for region in op.regions)
    changed = False
    for operand, tested, carried in zip(op.operands, condition.arguments, body.arguments, strict=True):
        if tested.type is carried.type and operand.type is not carried.type:
            op.set_operand(carried.index, cast_to(rewriter.before(op), operand, carried.type))
            changed = True
    return EDITED if changed else None


@TF.rewrite("WhileRegion")
def loop_invariants(op: Operation, rewriter: Rewriter) -> Outcome:
    """Use the operand for a value that no iteration changes, and stop carrying values that nothing uses."""
    condition, body = (region.entry for region in op.regions)
    unused: dict[int, Value] = {}
    changed = False
    for index, operand in enumerate(op.operands):
        copies = (body.arguments[index], condition.arguments[index], op.results[index])
        if _is_invariant(op, index):
            for copy in _replaceable_copies(op, copies):
                copy.replace_uses(operand)
                changed = True
        if index >= fixed_operands(op) and not any(copy.has_uses() for copy in copies):
            unused[index] = operand
    if not unused:
        return EDITED if changed else None
    decision, *forwarded = condition.terminator.operands
    condition.terminator.set_operands([decision, *without(forwarded, unused)])
    body.terminator.set_operands(without(body.terminator.operands, unused))
    condition.erase_arguments(unused)
    body.erase_arguments(unused)
    return drop_results(op, rewriter, unused, without(op.operands, unused))


def _is_invariant(loop: Operation, index: int) -> bool:
    """The condition has no say in this: if it forwards values, they are its arguments."""
    body = loop.regions[1].entry
    return source_of(body.terminator.operands[index]) in (body.arguments[index], loop.operands[index])


def _replaceable_copies(loop: Operation, copies: Sequence[Value]) -> list[Value]:
    """Those of an invariant's two arguments and its result that are used, and have the operand's type."""
    condition = loop.regions[0].entry
    used = [copy for copy in copies if copy.has_uses()]
    alike = [copy for copy in used if copy.type is loop.operands[copy.index].type]
    must_forward = len(alike) < len(used) and len(condition.terminator.operands) > 1
    return [copy for copy in alike if not (must_forward and copy.block is condition)]
