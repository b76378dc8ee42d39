"""Replacing an island by several that may run at the same time."""

from collections.abc import Iterable, Sequence

from tfopt.dialects.tf.tpu_names import PARALLEL_IDS
from tfopt.dialects.tf_executor import FETCH, GRAPH, ISLAND, YIELD, is_empty
from tfopt.dialects.tf_executor.islands import control_of, new_island, split
from tfopt.ir import CONTROL, NO_ATTRIBUTES, Builder, Operation, Region, Value


def graph_islands(function: Operation) -> list[Operation]:
    return [op for graph in function.walk(GRAPH, post_order=True) for op in graph.body if op.name == ISLAND]


def make_branches(island: Operation, bodies: Iterable[Region]) -> list[Operation]:
    """Put an island for each body in front of `island`, with the same control operands."""
    branches = []
    for body in bodies:
        last = body.entry.terminator
        yielded = Builder.before(last).op(YIELD, last.operands)
        last.erase()
        types = [*yielded.operand_types, CONTROL]
        branches.append(Builder.before(island).op(ISLAND, island.operands, types, regions=[body]))
    return branches


def mark_parallel(branches: Sequence[Operation], dissolved: Operation, group: str) -> None:
    """Tell the side-effect analysis that ops of different branches need no order."""
    outer = dissolved.string(PARALLEL_IDS)
    prefix = "" if outer is None else f"{outer},"
    for number, branch in enumerate(branches):
        for op in branch.body:
            op.set_attr(PARALLEL_IDS, f"{prefix}{group}:{number}")


def replace_island(island: Operation, branches: Sequence[Operation], results: Iterable[Value]) -> None:
    """Whatever waited for the island now waits for all the branches."""
    control = control_of(island)
    if control.has_uses():
        join = new_island((), (), map(control_of, branches), island.where)
        join.move_before(island)
        control = control_of(join)
    island.replace_with([*results, control])


def fetch_unused(branches: Sequence[Operation]) -> None:
    """Keep the branches that nothing uses from being pruned."""
    for branch in branches:
        if not branch.has_uses() and branch.block is not None:
            branch.block.terminator.add_operands([control_of(branch)])
            branch.block.terminator.attributes = NO_ATTRIBUTES


def split_branches(branches: Iterable[Operation]) -> None:
    split_islands(branch for branch in branches if not is_empty(branch))


def split_islands(islands: Iterable[Operation]) -> None:
    """Give each op an island of its own. Edges into them and into the fetch are for a later pass to add."""
    parts: dict[Value, list[Value]] = {}
    for island in islands:
        if new := split(island):
            parts[control_of(island)] = [*map(control_of, new)]
    for user in dict.fromkeys(user for control in parts for user in control.users()):
        if user.name == FETCH:
            user.set_operands(operand for operand in user.operands if operand not in parts)
        else:
            user.set_operands(part for operand in user.operands for part in parts.get(operand, [operand]))
