"""The TPU clusters of a graph of one-op islands, and the ops at their borders that should go with them."""

from collections import deque
from collections.abc import Callable, Collection

from tfopt.dialects.tf_executor import ISLAND, wrapped_op
from tfopt.ir import Operation

_INPUT_BORDER = ("tf.TPUReplicatedInput", "tf.TPUPartitionedInput", "tf.Identity")
_OUTPUT_BORDER = ("tf.TPUReplicatedOutput", "tf.TPUPartitionedOutput", "tf.Identity")


def cluster_of(op: Operation) -> str | None:
    if (name := op.string("_tpu_compilation_status")) is not None:
        return name
    if op.string("_xla_compile_device_type") == "TPU":
        return op.string("_replication_info", "__no_replication_cluster")
    return None


class Side:
    """The inputs of a node, or its users, and the clusters that they are in."""

    __slots__ = ("clusters", "nodes")

    def __init__(self) -> None:
        self.nodes: list[LinkedIsland] = []
        self.clusters: set[str] = set()

    def add(self, node: "LinkedIsland") -> None:
        self.nodes.append(node)
        if node.cluster is not None:
            self.clusters.add(node.cluster)


class LinkedIsland:
    """An island that wraps one op. Only that op's own operands link nodes."""

    __slots__ = ("adopter", "cluster", "inputs", "island", "op", "users")

    def __init__(self, island: Operation, op: Operation) -> None:
        self.island = island
        self.op = op
        self.cluster = cluster_of(op)
        self.adopter: str | None = None
        self.inputs = Side()
        self.users = Side()

    def is_foreign_to(self, cluster: str | None) -> bool:
        return (self.adopter if self.cluster is None else self.cluster) != cluster


_Direction = Callable[[LinkedIsland], Side]


def _inputs(node: LinkedIsland) -> Side:
    return node.inputs


def _users(node: LinkedIsland) -> Side:
    return node.users


def find_nodes(graph: Operation) -> dict[Operation, LinkedIsland]:
    """The nodes of a graph by island, with their adopters. Raises if a border op is between two clusters."""
    nodes: dict[Operation, LinkedIsland] = {}
    for island in graph.body:
        if island.name == ISLAND and (op := wrapped_op(island)):
            node = nodes[island] = LinkedIsland(island, op)
            for producer in (nodes[operand.op] for operand in op.operands if operand.op in nodes):
                node.inputs.add(producer)
                producer.users.add(node)
    visited: set[LinkedIsland] = set()
    for node in nodes.values():
        if node.cluster is not None and node not in visited:
            visited.add(node)
            _adopt(graph, node, _INPUT_BORDER, _inputs, _users, visited)
            _adopt(graph, node, _OUTPUT_BORDER, _users, _inputs, visited)
    _release_identities(nodes.values())
    return nodes


def _adopt(
    graph: Operation,
    start: LinkedIsland,
    names: Collection[str],
    ahead: _Direction,
    behind: _Direction,
    visited: set[LinkedIsland],
) -> None:
    """Give the cluster of `start` the border ops that lead to it, or from it, and that no one has claimed."""
    pending = deque([start])
    while pending:
        for node in ahead(pending.popleft()).nodes:
            if node.op.name not in names:
                continue
            if not behind(node).clusters <= {start.cluster}:
                raise graph.error(
                    "Collect special Tpu ops failed: Graph contains op with inconsistent cluster info\n"
                )
            if node not in visited and node.op.string("_replication_info") is None:
                visited.add(node)
                node.adopter = start.cluster
                pending.append(node)


def _release_identities(nodes: Collection[LinkedIsland]) -> None:
    """Give up the adopted identities that do not lie wholly within their cluster."""
    unused = [node for node in _adopted_identities(nodes) if not node.island.results[0].has_uses()]
    _release(unused + _touching_foreigners(nodes, _users), _inputs)
    _release(_touching_foreigners(nodes, _inputs), _users)


def _adopted_identities(nodes: Collection[LinkedIsland]) -> list[LinkedIsland]:
    return [node for node in nodes if node.adopter is not None and node.op.name == "tf.Identity"]


def _touching_foreigners(nodes: Collection[LinkedIsland], side: _Direction) -> list[LinkedIsland]:
    return [
        node
        for node in _adopted_identities(nodes)
        if any(neighbour.is_foreign_to(node.adopter) for neighbour in side(node).nodes)
    ]


def _release(pending: list[LinkedIsland], onward: _Direction) -> None:
    """A released node without a cluster is foreign to all, so the identities next to it are released too."""
    while pending:
        node = pending.pop()
        if node.adopter is not None:
            node.adopter = None
            if node.cluster is None:
                pending += _adopted_identities(onward(node).nodes)
