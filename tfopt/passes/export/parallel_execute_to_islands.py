"""Replace each island that wraps a `tf_device.parallel_execute` by one island for each region.

    island wraps "tf_device.parallel_execute"(            island wraps "tf.Neg"(%x)
      { "tf.Neg"(%x) }, { "tf.Abs"(%y) })          =>     island wraps "tf.Abs"(%y)

Every island of a graph must wrap one op. The branches are named as the group `p0`, unless the island directly
follows another such: with one name, the effects of the two would count as parallel.
"""

from collections.abc import Sequence

from tfopt.dialects.tf.tpu_names import PARALLEL_IDS
from tfopt.dialects.tf_device import PARALLEL_EXECUTE
from tfopt.dialects.tf_executor import ISLAND, unwrapped, wrapped_op
from tfopt.ir import Operation, Region
from tfopt.ir.diagnostic import attempt_each
from tfopt.passes.export import fanning


def run(function: Operation, *, legacy_graph_export: bool = True) -> bool:
    islands = fanning.graph_islands(function)
    attempt_each(_check_wraps_one, islands)
    found = [island for island in islands if unwrapped(island).name == PARALLEL_EXECUTE]
    groups = _groups(found)
    for island in found:
        parallel = unwrapped(island)
        bodies = [Region(region.take_blocks()) for region in parallel.regions]
        branches = fanning.make_branches(island, bodies)
        results = [result for branch in branches for result in branch.results[:-1]]
        fanning.replace_island(island, branches, results)
        if legacy_graph_export:
            fanning.fetch_unused(branches)
        else:
            fanning.mark_parallel(branches, parallel, f"p{groups[island]}")
            fanning.split_branches(branches)
    return bool(found)


def _groups(islands: Sequence[Operation]) -> dict[Operation, int]:
    groups: dict[Operation, int] = {}
    for island in islands:
        before, outer = island.previous, unwrapped(island).string(PARALLEL_IDS)
        follows = before is not None and before in groups and unwrapped(before).string(PARALLEL_IDS) == outer
        groups[island] = groups[before] + 1 if before and follows else 0
    return groups


def _check_wraps_one(island: Operation) -> None:
    if wrapped_op(island) is None:
        raise island.error(f"{ISLAND} must perfectly wrap a single op")
