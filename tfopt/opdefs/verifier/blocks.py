"""Checks of blocks, and of the values that ops use."""

from collections.abc import Iterable

from tfopt.ir import Argument, Block, Diagnostic, Operation, Region, Use, Value
from tfopt.opdefs.dialect import lookup
from tfopt.opdefs.queries import needs_terminator
from tfopt.opdefs.traits import Trait


def check_entries(op: Operation) -> None:
    for region in op.regions:
        for block in region.blocks:
            if region.entry in block.successors:
                raise op.error("entry block of region may not have predecessors")


def check_end(block: Block) -> None:
    """A block must end in a terminator. An unknown op may be one, and may need none in its only block."""
    last, region, parent = block.last, block.region, block.parent
    assert region is not None and parent is not None
    if last is not None:
        for successor in last.successors:
            if successor.region is not region:
                raise last.error("branching to block of a different region")
        info = lookup(last.name)
        if info is None or Trait.IsTerminator in info.traits:
            return
    if not needs_terminator(block):
        return
    if last is None:
        raise parent.error("empty block: expect at least a terminator")
    raise last.error(f'block with no terminator, has "{last.name}" as its last op')


def _is_erased(value: Value) -> bool:
    block = value.block
    if block is None or block.region is None or block.region.parent is None:
        return True
    siblings = block.arguments if value.op is None else value.op.results
    return value.index >= len(siblings) or siblings[value.index] is not value


def _check_not_erased(user: Operation, index: int) -> None:
    value = user.operands[index]
    if _is_erased(value):
        what = f"a result of '{value.op.name}'" if value.op else "a block argument"
        raise user.op_error(f"operand #{index} is {what} that has been erased")


def check_isolation(op: Operation, uses: Iterable[Use]) -> None:
    """Of these uses, the ones inside `op` must be of values defined inside it."""
    for user, index in uses:
        _check_not_erased(user, index)
        if not any(region.defines(user.operands[index]) for region in op.regions):
            error = user.op_error("using value defined outside the region")
            raise error.note(op.where, "required by region isolation constraints")


def check_dominance(uses: Iterable[Use]) -> None:
    from tfopt.opdefs.dominance import Dominance

    dominance = Dominance()
    for user, index in uses:
        _check_not_erased(user, index)
        assert user.block is not None
        if dominance.is_reachable(user.block) and not dominance.dominates(user.operands[index], user):
            raise _not_dominated(user, index)


def _not_dominated(user: Operation, index: int) -> Diagnostic:
    error = user.error(f"operand #{index} does not dominate this use")
    value = user.operands[index]
    home = value.block
    assert home is not None and home.region is not None and home.parent is not None
    place = _relation(home, home.region, user)
    if isinstance(value, Argument):
        number = home.region.blocks.index(home)
        return error.note(home.parent.where, f"operand defined as a block argument (block #{number} {place})")
    assert value.op is not None
    return error.note(value.op.where, f"operand defined here (op {place})")


def _relation(home: Block, region: Region, user: Operation) -> str:
    """Where a block stands, seen from an op."""
    assert user.block is not None
    if home is user.block:
        return "in the same block"
    if region is user.block.region:
        return "in the same region"
    if any(op.block and op.block.region is region for op in user.ancestors()):
        return "in a parent region"
    owners = [region.parent, *region.parent.ancestors()] if region.parent else []
    if any(op.block and op.block.region is user.block.region for op in owners):
        return "in a child region"
    return "is neither in a parent nor in a child region"
