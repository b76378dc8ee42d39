"""Branches between blocks: those that are decided, and those that are detours."""

from collections.abc import Sequence
from itertools import compress

from tfopt.dialects.cf import CF
from tfopt.dialects.cf.edges import case_values, taken_edge
from tfopt.ir import I1, TRUE, Block, DenseAttr, IntegerAttr, IntegerType, Operation, Region, Value, bool_attr
from tfopt.ir.types import VectorType
from tfopt.opdefs import constant_of
from tfopt.rewrite.block_edges import Edge, edges_of, has_known_edges, incoming, reverse_post_order, set_edges
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome


@CF.rewrite("assert")
def assertion_that_holds(op: Operation, rewriter: Rewriter) -> Outcome:
    """assert true  =>  nothing"""
    return () if constant_of(op.operands[0]) is TRUE else None


@CF.rewrite("cond_br")
def decided_branch(op: Operation, rewriter: Rewriter) -> Outcome:
    """cond_br  =>  br, when the condition is constant or both edges are the same"""
    condition = constant_of(op.operands[0])
    if_true, if_false = edges_of(op)
    if not isinstance(condition, IntegerAttr) and if_true != if_false:
        return None
    _replace_by_jump(op, if_true if condition is TRUE else if_false, rewriter)
    return EDITED


def _replace_by_jump(branch: Operation, edge: Edge, rewriter: Rewriter) -> None:
    rewriter.before(branch).insert(
        Operation("cf.br", edge.values, where=branch.where, successors=[edge.target])
    )
    rewriter.erase(branch)


@CF.rewrite("switch")
def decided_switch(op: Operation, rewriter: Rewriter) -> Outcome:
    """switch  =>  br, when the flag is constant. Cases that do what the default does are dropped."""
    default, *cases = edges_of(op)
    if edge := taken_edge(op, constant_of(op.operands[0])) if cases else default:
        _replace_by_jump(op, edge, rewriter)
        return EDITED
    return EDITED if _keep_cases(op, [edge != default for edge in cases], rewriter) else None


def _keep_cases(switch: Operation, are_kept: Sequence[bool], rewriter: Rewriter) -> bool:
    """Return whether any case went."""
    if all(are_kept):
        return False
    default, *cases = edges_of(switch)
    values = list(compress(case_values(switch), are_kept))
    if not values:
        _replace_by_jump(switch, default, rewriter)
        return True
    switch.set_attr("case_values", DenseAttr.of(VectorType([len(values)], switch.operands[0].type), values))
    set_edges(switch, [default, *compress(cases, are_kept)])
    rewriter.modified(switch)
    return True


@CF.rewrite("br cond_br switch")
def straighten_branches(op: Operation, rewriter: Rewriter) -> Outcome:
    """Join each block to its only predecessor, and skip blocks that just jump on.

    Blocks do not list their predecessors, so the entry block's branch does this for its whole region.
    """
    region = op.block.region if op.block else None
    if region is None or op.block is not region.entry:
        return None
    steps = (_select_arguments, _join_blocks, _skip_detours, _use_known_conditions)
    return EDITED if sum(step(region, rewriter) for step in steps) else None


def _select_arguments(region: Region, rewriter: Rewriter) -> bool:
    """A `cond_br` with both of a block's edges becomes a `br` that passes selected values."""
    changed = False
    for target, sources in incoming(region).items():
        if len(sources) != 2 or (branch := sources[0][0]) is not sources[1][0] or branch.name != "cf.cond_br":
            continue
        builder = rewriter.before(branch, branch.where)
        condition = branch.operands[0]
        pairs = zip(*[edge.values for edge in edges_of(branch)], strict=True)
        values = [a if a is b else builder.value("arith.select", [condition, a, b], a.type) for a, b in pairs]
        builder.insert(Operation("cf.br", values, where=branch.where, successors=[target]))
        rewriter.erase(branch)
        changed = True
    return changed


def _join_blocks(region: Region, rewriter: Rewriter) -> bool:
    sources = incoming(region)
    joined: set[Block] = set()
    for block in reverse_post_order(region):
        while (jump := block.last) is not None and jump.name == "cf.br":
            (target,) = jump.successors
            if target is block or len(sources[target]) != 1:
                break
            for argument, value in zip(target.arguments, jump.operands, strict=True):
                rewriter.replace_uses(argument, value)
            builder = rewriter.before(jump)
            for inner in target:
                builder.insert(inner)
            rewriter.erase(jump)
            joined.add(target)
    region.set_blocks([block for block in region.blocks if block not in joined])
    return bool(joined)


def _skip_detours(region: Region, rewriter: Rewriter) -> bool:
    changed = False
    for block in reversed(reverse_post_order(region)):  # so that a run of detours is skipped in one step
        if (branch := block.last) is not None and has_known_edges(branch):
            edges = edges_of(branch)
            shorter = [_past_detour(edge) for edge in edges]
            if shorter != edges:
                set_edges(branch, shorter)
                rewriter.modified(branch)
                changed = True
    return changed


def _past_detour(edge: Edge) -> Edge:
    """Where an edge leads if its target does nothing but jump to a block that does more."""
    block = edge.target
    if not _only_jumps(block) or _only_jumps(block.terminator.successors[0]):
        return edge
    jump = block.terminator
    if any(user is not jump for argument in block.arguments for user in argument.users()):
        return edge
    passed: dict[Value, Value] = dict(zip(block.arguments, edge.values, strict=True))
    return Edge(jump.successors[0], [passed.get(value, value) for value in jump.operands])


def _only_jumps(block: Block) -> bool:
    return block.first is not None and block.first.name == "cf.br"


def _use_known_conditions(region: Region, rewriter: Rewriter) -> bool:
    """In a block with one way in, the value that the branch there tested is known."""
    changed = False
    for block, sources in incoming(region).items():
        if len(sources) != 1:
            continue
        branch, edge = sources[0]
        if branch.block is None or branch.block is block:
            continue
        if branch.name == "cf.cond_br":
            changed |= _assume_condition(block, branch, is_true=edge == 0, rewriter=rewriter)
        elif branch.name == "cf.switch" and block.terminator.name == "cf.switch":
            changed |= _assume_case(block, branch, rewriter)
    return changed


def _assume_condition(block: Block, branch: Operation, is_true: bool, rewriter: Rewriter) -> bool:
    condition = branch.operands[0]
    uses = [(op, index) for op in block for index, operand in enumerate(op.operands) if operand is condition]
    if not uses or constant_of(condition) is not None:
        return False
    known = rewriter.before(branch, branch.where).value(
        "arith.constant", (), I1, {"value": bool_attr(is_true)}
    )
    for user, index in uses:
        user.set_operand(index, known)
        rewriter.modified(user)
    return True


def _assume_case(block: Block, first: Operation, rewriter: Rewriter) -> bool:
    second, flag = block.terminator, first.operands[0]
    if second.operands[0] is not flag or block not in first.successors:
        return False
    if block is first.successors[0]:
        excluded = set(case_values(first))
        return _keep_cases(second, [value not in excluded for value in case_values(second)], rewriter)
    assert isinstance(flag.type, IntegerType)
    edge = taken_edge(second, IntegerAttr(case_values(first)[first.successors.index(block) - 1], flag.type))
    assert edge is not None
    _replace_by_jump(second, edge, rewriter)
    return True
