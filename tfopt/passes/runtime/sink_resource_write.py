"""Move the assignment of a `tf_device.parallel_execute`'s result into the region that gives it.

    %0 = parallel_execute({ return %x }, {...})    =>    parallel_execute({ "tf.AssignVariableOp"(%v, %x) },
    "tf.AssignVariableOp"(%v, %0)                                         {...})

The assignment must be the result's only use, and in the same block. It stays if an op that it would pass, or
an op of another region, may take the variable.
"""

from functools import cache

from tfopt.analysis.resource_aliases import Aliases, aliases_in
from tfopt.ir import Operation, Value
from tfopt.passes.device.launches import PARALLEL_EXECUTE
from tfopt.passes.runtime.frames import ASSIGN, TouchedResources, returned_values, stop_returning


def run(function: Operation) -> bool:
    aliases = cache(aliases_in)
    changed = False
    for parallel in function.walk(PARALLEL_EXECUTE, post_order=True):
        found = {result.index: _assignment(result, parallel) for result in parallel.results}
        writes = {index: assign for index, assign in found.items() if assign}
        if writes and (writes := _safe_writes(parallel, writes, aliases(function))):
            returned, ends = returned_values(parallel), _terminators(parallel)
            for index, assign in writes.items():
                assign.move_before(ends[index])
                assign.set_operand(1, returned[index])
            stop_returning(parallel, writes)
            changed = True
    return changed


def _terminators(parallel: Operation) -> list[Operation]:
    """The one that returns each result."""
    return [region.entry.terminator for region in parallel.regions for _ in region.entry.terminator.operands]


def _assignment(result: Value, parallel: Operation) -> Operation | None:
    match result.uses():
        case [(user, 1)] if user.name == ASSIGN and user.block is parallel.block:
            source = user.operands[0].op
            if source is None or source.block is not parallel.block or source.is_before(parallel):
                return user
    return None


def _safe_writes(parallel: Operation, writes: dict[int, Operation], aliases: Aliases) -> dict[int, Operation]:
    ends = _terminators(parallel)
    regions = {region.entry: TouchedResources(aliases, region.entry) for region in parallel.regions}
    remaining = {assign: index for index, assign in writes.items()}
    safe, passed, op = set(), TouchedResources(aliases), parallel.next
    while remaining and op is not None:
        if (index := remaining.pop(op, None)) is not None:
            beside = (touched for block, touched in regions.items() if block is not ends[index].block)
            if not any(touched.may_include(op.operands[0]) for touched in (passed, *beside)):
                safe.add(index)
        passed.add(op)
        op = op.next
    return {index: assign for index, assign in writes.items() if index in safe}
