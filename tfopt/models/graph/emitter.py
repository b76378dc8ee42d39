"""Make a function's body of nodes: one `tf_executor.graph`, with an op for each node.

The emitter wires the ops. Their names, types, attributes and locations are up to the `Route`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tfopt.dialects.tf_executor import FETCH, GRAPH, SINK, SOURCE
from tfopt.ir import CONTROL, TOKEN, Attributes, Block, Builder, Location, Operation, Region, Type, Value
from tfopt.ir.fast_constructors import wrap_in_island
from tfopt.models.graph.nodes import MERGES, Node, Port


class OpPlan(NamedTuple):
    """The op that a node becomes, but for its operands. `types` are those of its tensors."""

    name: str
    types: Sequence[Type]
    attributes: Attributes
    location: Location


class Route(ABC):
    """A way to turn the nodes of one body into ops."""

    @abstractmethod
    def plan(self, node: Node, operands: Sequence[Value]) -> OpPlan:
        """`operands` lacks the inputs that come by back edges."""

    def second_plan(self, node: Node, op: Operation) -> OpPlan | None:
        """What to make in place of `op`, if that turns out not to do."""
        return None

    def is_wired_again(self, merge: Node) -> bool:
        """Whether a Merge gets its operands again once all ops exist, and so its back edges."""
        return True


def emit_body(
    route: Route,
    block: Block,
    arguments: Mapping[Node, Value],
    nodes: Iterable[Node],
    results: Sequence[Port],
    targets: Sequence[Node],
) -> None:
    """Put the graph and a return into a function's block. Each of the `nodes` comes after its inputs."""
    wiring = _Wiring(arguments)
    graph = Operation(GRAPH, regions=[Region([wiring.block])])  # first, as a route may verify its ops
    merges = {}
    for node in nodes:
        op = wiring.add(node, route.plan(node, wiring.tensors(node.inputs)))
        if plan := route.second_plan(node, op):
            op.erase()
            op = wiring.add(node, plan)
        if node.op in MERGES and not op.regions and route.is_wired_again(node):
            merges[node] = op
    for node, op in merges.items():
        op.set_operands(wiring.operands(node))
    values = wiring.tensors(results)
    wiring.block.append(Operation(FETCH, [*values, *wiring.controls(targets)]))
    block.append(graph)
    Builder(block).op("func.return", graph.add_results(value.type for value in values))


class _Wiring:
    """The block of one `tf_executor.graph`, and the values that its nodes have so far."""

    def __init__(self, arguments: Mapping[Node, Value]) -> None:
        self.block = Block()
        self._outputs: dict[Node, Sequence[Value]] = {node: [value] for node, value in arguments.items()}
        self._controls: dict[Node, Value] = {}

    def tensors(self, ports: Sequence[Port]) -> list[Value]:
        """Those that exist by now, which is all but those on back edges."""
        return [self._outputs[node][number] for node, number in ports if node in self._outputs]

    def controls(self, nodes: Sequence[Node]) -> list[Value]:
        """Arguments have no control result, and need none: they are ready from the start."""
        return [self._controls[node] for node in nodes if node in self._controls]

    def operands(self, node: Node) -> list[Value]:
        return [*self.tensors(node.inputs), *self.controls(node.controls)]

    def add(self, node: Node, plan: OpPlan) -> Operation:
        """Make a node's op, and return what gives its results: that op, its island, or its source."""
        name, types, attributes, where = plan
        builder = Builder(self.block, where=where)
        if name == SINK:
            op = Builder.at_start(self.block, where).op(SOURCE, (), [*types, TOKEN, CONTROL], attributes)
            builder.op(SINK, [op.results[1], *self.operands(node)], (), attributes)
        elif name.startswith("tf_executor."):
            op = builder.op(name, self.operands(node), [*types, CONTROL], attributes)
        else:
            wrapped = Operation(name, self.tensors(node.inputs), types, attributes, where)
            op = builder.insert(wrap_in_island(wrapped, self.controls(node.controls)))
        self._outputs[node] = op.results
        self._controls[node] = op.results[-1]
        return op
