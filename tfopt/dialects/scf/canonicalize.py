"""Conditionals whose outcome is known or needs no region, and values that loops merely carry along."""

from tfopt.dialects.arith.canonicalize.conditions import negate, negated_condition
from tfopt.dialects.scf import SCF
from tfopt.ir import FALSE, I1, TRUE, Block, IntegerAttr, Operation, Value, bool_attr
from tfopt.opdefs import constant_of
from tfopt.rewrite.dropping_results import drop_results, without
from tfopt.rewrite.rewriter import Rewriter, hoist_block
from tfopt.rewrite.rule_set import EDITED, Outcome


def _blocks(op: Operation) -> list[Block]:
    return [block for region in op.regions for block in region.blocks]


@SCF.rewrite("if")
def scf_if_with_constant_condition(op: Operation, rewriter: Rewriter) -> Outcome:
    """if(c)  =>  the ops of the region that it takes"""
    condition = constant_of(op.operands[0])
    if condition not in (TRUE, FALSE):
        return None
    region = op.regions[condition is FALSE]
    if not region.blocks:
        return ()
    return hoist_block(region.entry, op, rewriter)


@SCF.rewrite("if")
def scf_if_on_negation(op: Operation, rewriter: Rewriter) -> Outcome:
    """if(not(p)) a else b  =>  if(p) b else a"""
    condition = negated_condition(op.operands[0])
    if condition is None or not op.regions[1].blocks:
        return None
    return (
        rewriter.before(op).op(op.name, [condition], op.result_types, op.attributes, op.regions[::-1]).results
    )


@SCF.rewrite("if")
def scf_condition_inside_if(op: Operation, rewriter: Rewriter) -> Outcome:
    """The condition is true in the first region, and false in the second."""
    condition, changed = op.operands[0], False
    for region, is_true in zip(op.regions, (True, False), strict=True):
        users = [user for user in region.walk() if condition in user.operands]
        if users:
            known = rewriter.create("arith.constant", type=I1, attributes={"value": bool_attr(is_true)})
            for user in users:
                user.set_operands([known if each is condition else each for each in user.operands])
                rewriter.modified(user)
            changed = True
    return EDITED if changed else None


@SCF.rewrite("if")
def scf_if_results(op: Operation, rewriter: Rewriter) -> Outcome:
    """Drop results that are unused, and select outside between values that come from there."""
    if not op.results:
        return None
    yields = [block.terminator for block in _blocks(op)]
    dropped: dict[int, Value] = {}
    for result, x, y in zip(op.results, *[each.operands for each in yields], strict=True):
        if x is y or not result.has_uses():
            dropped[result.index] = x
        elif (constant_of(x), constant_of(y)) == (FALSE, TRUE):
            dropped[result.index] = negate(rewriter, op.operands[0])
        elif not op.regions[0].defines(x) and not op.regions[1].defines(y):
            dropped[result.index] = rewriter.create("arith.select", op.operands[0], x, y, type=x.type)
    if not dropped:
        return None
    for each in yields:
        each.set_operands(without(each.operands, dropped))
    return drop_results(op, rewriter, dropped, op.operands)


@SCF.rewrite("if")
def scf_empty_else(op: Operation, rewriter: Rewriter) -> Outcome:
    """if(p) a else {}  =>  if(p) a"""
    otherwise = op.regions[1]
    if op.results or not otherwise.blocks or otherwise.entry.first is not otherwise.entry.last:
        return None
    rewriter.clear(otherwise.take_blocks()[0])
    rewriter.modified(op)
    return EDITED


def trips_of(loop: Operation) -> range | None:
    """The values that the counter of an `scf.for` takes, if they are known."""
    match [constant_of(operand) for operand in loop.operands[:3]]:
        case [IntegerAttr(start), IntegerAttr(limit), IntegerAttr(step)] if step > 0:
            return None if loop.has_attr("unsignedCmp") else range(start, limit, step)
    return None


@SCF.rewrite("for")
def scf_for_with_at_most_one_trip(op: Operation, rewriter: Rewriter) -> Outcome:
    """for(no trip)  =>  its initial values;  for(one trip)  =>  its body"""
    trips = trips_of(op)
    if trips is None or trips[1:]:
        return None
    if not trips:
        return op.operands[3:]
    for argument, value in zip(op.body.arguments, [op.operands[0], *op.operands[3:]], strict=True):
        rewriter.replace_uses(argument, value)
    return hoist_block(op.body, op, rewriter)


@SCF.rewrite("while")
def scf_while_inputs(op: Operation, rewriter: Rewriter) -> Outcome:
    """Stop carrying what the first region ignores, and use the operand for a value that never changes."""
    before, after = _blocks(op)
    passed, step = before.terminator.operands[1:], after.terminator
    dropped = set()
    for argument, first, later in zip(before.arguments, op.operands, step.operands, strict=True):
        source = passed[later.index] if later.op is None and later.block is after else later
        if source in (first, argument) or not argument.has_uses():
            rewriter.replace_uses(argument, first)
            dropped.add(argument.index)
    if not dropped:
        return None
    before.erase_arguments(dropped)
    step.set_operands(without(step.operands, dropped))
    op.set_operands(without(op.operands, dropped))
    rewriter.modified(op)
    return EDITED


@SCF.rewrite("while")
def scf_while_results(op: Operation, rewriter: Rewriter) -> Outcome:
    """Stop passing on a value that nothing uses, or that comes from outside the loop."""
    before, after = _blocks(op)
    test, *passed = before.terminator.operands
    dropped: dict[int, Value] = {}
    for value, argument, result in zip(passed, after.arguments, op.results, strict=True):
        if not op.regions[0].defines(value) or not (argument.has_uses() or result.has_uses()):
            rewriter.replace_uses(argument, value)
            dropped[result.index] = value
    if not dropped:
        return None
    after.erase_arguments(dropped)
    before.terminator.set_operands([test, *without(passed, dropped)])
    return drop_results(op, rewriter, dropped, op.operands)
