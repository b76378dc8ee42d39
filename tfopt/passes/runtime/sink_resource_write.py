"""Move the assignment of a `tf_device.parallel_execute`'s result into the region that gives it.

    %0 = parallel_execute({ return %x }, {...})    =>    parallel_execute({ "tf.AssignVariableOp"(%v, %x) },
    "tf.AssignVariableOp"(%v, %0)                                         {...})

The assignment must be the result's only use, and in the same block. It stays if an op that it would pass, or
an op of another region, may take the variable.
"""

from functools import cache

from tfopt.analysis.resource_aliases import aliases_in
from tfopt.dialects.tf.variable_names import WRITE
from tfopt.dialects.tf_device import PARALLEL_EXECUTE
from tfopt.dialects.tf_device.launches import returned_values, stop_returning
from tfopt.ir import Operation, Value
from tfopt.ir.block import ops_in
from tfopt.passes.runtime.accesses import FunctionAccesses


def run(function: Operation) -> bool:
    accesses = cache(lambda: FunctionAccesses(aliases_in(function)))
    changed = False
    for parallel in function.walk(PARALLEL_EXECUTE, post_order=True):
        found = {result.index: _assignment(result, parallel) for result in parallel.results}
        writes = {index: assign for index, assign in found.items() if assign}
        if writes and (writes := _safe_writes(parallel, writes, accesses())):
            returned, ends = returned_values(parallel), _terminators(parallel)
            block = accesses().around(parallel)
            for index, assign in writes.items():
                block.forget(assign)
                block.merge(assign.operands[0], into=parallel)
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
        case [(user, 1)] if user.name == WRITE and user.block is parallel.block:
            source = user.operands[0].op
            if source is None or source.block is not parallel.block or source.is_before(parallel):
                return user
    return None


def _safe_writes(
    parallel: Operation, writes: dict[int, Operation], accesses: FunctionAccesses
) -> dict[int, Operation]:
    block, regions = accesses.around(parallel), accesses.among(ops_in(parallel.regions))
    ends, safe = _terminators(parallel), {}
    for index, assign in writes.items():
        resource, own = assign.operands[0], ends[index].block
        assert own is not None
        if not (
            block.may_take(resource, after=parallel, before=assign)
            or regions.may_take(resource, before=next(iter(own)))
            or regions.may_take(resource, after=ends[index])
        ):
            safe[index] = assign
    return safe
