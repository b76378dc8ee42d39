"""Merge the one-op islands of each TPU cluster into one island, ready to be outlined.

    %a, %c0 = island wraps "tf.A"() {cluster "c"}             %b, %c = island { %a = "tf.A"()
    %b, %c1 = island wraps "tf.B"(%a) {cluster "c"}     =>                      %b = "tf.B"(%a) ... }

The cluster takes along the replicated and partitioned inputs and outputs at its border, the identities among
them, and the ops that call functions of the same cluster. The new island waits for all that its members
waited for. Functions under a `tf.TPUPartitionedCall` are marked, and left alone.
"""

from collections.abc import Iterable, Iterator

from tfopt import quirks
from tfopt.analysis.dependencies import in_block_order
from tfopt.dialects.tf.identities import bypass, is_mere_copy, is_no_terminator
from tfopt.dialects.tf_executor import GRAPH, ISLAND, wrapped_op
from tfopt.dialects.tf_executor.anchors import keeping_prerequisites
from tfopt.dialects.tf_executor.islands import merge_islands, producers
from tfopt.ir import TRUE, Operation, functions
from tfopt.ir.diagnostic import attempt_each
from tfopt.ir.functions import functions_in
from tfopt.ir.symbols import SymbolTable, symbol_uses
from tfopt.passes.executor.tpu_clusters import LinkedIsland, cluster_of, find_nodes

_ClustersByFunction = dict[str, list[str]]


def run(module: Operation) -> bool:
    clusters_by_function = _shared_clusters(module)
    skipped = _under_partitioned_calls(module)
    for function in skipped:
        function.set_attr("_skip_island_outlining", TRUE)

    def coarsen(function: Operation) -> None:
        for graph in function.walk(GRAPH, post_order=True):
            _merge_clusters(graph, clusters_by_function)
            with keeping_prerequisites([graph]):
                _remove_identities(graph)

    attempt_each(coarsen, [function for function in functions_in(module) if function not in skipped])
    return True


def _shared_clusters(module: Operation) -> _ClustersByFunction:
    """For the name of each function, its clusters that also have ops in another function."""
    holders: dict[str, list[str]] = {}
    for function in functions_in(module):
        for cluster in dict.fromkeys(map(cluster_of, function.walk())):
            if cluster is not None:
                holders.setdefault(cluster, []).append(functions.name_of(function))
    clusters: _ClustersByFunction = {}
    for cluster, names in holders.items():
        if len(names) > 1:
            for name in names:
                clusters.setdefault(name, []).append(cluster)
    return clusters


def _under_partitioned_calls(module: Operation) -> set[Operation]:
    symbols = SymbolTable(module)
    pending = [name for user, name in symbol_uses(module) if user.name == "tf.TPUPartitionedCall"]
    reached: set[Operation] = set()
    while pending:
        function = symbols.function(pending.pop())
        if function is not None and function not in reached:
            reached.add(function)
            pending += [name for _, name in symbol_uses(function)]
    return reached


def _merge_clusters(graph: Operation, clusters_by_function: _ClustersByFunction) -> None:
    nodes = find_nodes(graph)
    candidates: dict[str, list[LinkedIsland]] = {}
    for node in nodes.values():
        for cluster in dict.fromkeys(_claims(node, clusters_by_function)):
            candidates.setdefault(cluster, []).append(node)
    op = graph.body.first
    while op is not None:
        root = nodes.get(op)
        members = []
        if root and root.cluster is not None:
            members = _members(root, candidates.pop(root.cluster, ()))
        if len(members) < 2:
            op = op.next
            continue
        waiting = [op] if quirks.enabled() else members
        controls = {control: None for each in waiting for control in each.operands}
        island = merge_islands(members, controls, at=op)
        previous = island.previous
        _place_after_producers(graph, island)
        op = previous.next if previous else graph.body.first


def _claims(node: LinkedIsland, clusters_by_function: _ClustersByFunction) -> Iterator[str]:
    """The clusters that a node may be merged into. One with an empty name takes any that has no other."""
    if node.adopter is not None:
        yield node.adopter
    yield node.cluster or ""
    if node.cluster is None:
        for key in node.op.attributes:
            if (callee := node.op.symbol(key)) is not None:
                yield from clusters_by_function.get(callee, ())


def _members(root: LinkedIsland, candidates: Iterable[LinkedIsland]) -> list[Operation]:
    """The candidates not merged yet: those from the root on, and adopted ones wherever they are."""
    members = [
        node.island
        for node in candidates
        if node.island.block and (node.adopter == root.cluster or not node.island.is_before(root.island))
    ]
    return in_block_order(members)


def _place_after_producers(graph: Operation, island: Operation) -> None:
    """Move a merged island, and the ops that need it, just past the last op that it needs."""
    needed = {producer for producer in producers(island) if island.is_before(producer)}
    moving = {island: None}
    op = island
    while needed:
        assert op.next is not None
        op = op.next
        if any(producer in moving for producer in producers(op)):
            if op in needed:
                raise graph.error(
                    "Merging island failed: the TPU cluster likely contains a cycle with non-TPU operations "
                    "or has unsupported ops\n"
                )
            moving[op] = None
        needed.discard(op)
    if op is not island:
        for follower in reversed(moving):
            follower.move_after(op)


def _remove_identities(graph: Operation) -> None:
    for island in graph.body:
        if island.name == ISLAND and wrapped_op(island) is None:
            for op in island.body:
                if op.name == "tf.Identity" and cluster_of(op) is None and is_mere_copy(op):
                    bypass(op, accepts=is_no_terminator)
