"""The ops between the members of a cluster that must move after it, and those for which there is no place."""

from collections.abc import Sequence

from tfopt import quirks
from tfopt.analysis.dependencies import Dependencies
from tfopt.ir import Operation


def followers_of(members: Sequence[Operation], dependencies: Dependencies) -> list[Operation]:
    """The ops before the last member that depend on the cluster, in order."""
    dependents = dependencies.dependents_between(members)
    needed = set(members)
    for op in reversed(dependents):
        if not needed.isdisjoint([*op.users(), *dependencies.successors(op)]):
            needed.add(op)
    inside = set(members)
    moved = set(members)
    reached = {later for member in members for later in dependencies.next_ops(member)}
    followers = []
    for op in dependents:
        if op in reached and op in needed:
            _report_cycle(op, inside, moved, dependencies)
        elif op in reached:
            followers.append(op)
            moved.add(op)
            reached.update(dependencies.next_ops(op))
    return followers


def _report_cycle(
    op: Operation, members: set[Operation], moved: set[Operation], dependencies: Dependencies
) -> None:
    """TensorFlow warns, and leaves the op ahead of the cluster, where it comes too early."""
    operands = (operand for inner in op.walk(post_order=True) for operand in inner.operands)
    producer = next((operand.op for operand in operands if operand.op in moved), None)
    predecessor = next((each for each in dependencies.ordering.predecessors(op) if each in moved), None)
    cause = producer or predecessor
    is_direct = cause is None or producer in members or predecessor in members
    lines = [
        "Op has cyclic dependency with a compilation cluster:",
        "The cluster depends on",
        op.name,
        f"which is outside of cluster, but itself depends {'on' if producer else '(via control) on'}",
        cause.name if cause else "an op",
        "which is inside the cluster." if is_direct else "which the cluster depends on.",
    ]
    if not quirks.enabled():
        raise op.error("\n".join(lines))
    op.warn("\n".join(lines) + "\n")
