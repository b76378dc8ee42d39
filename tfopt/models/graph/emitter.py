"""Putting the ops of nodes into a graph, and connecting them."""

from collections.abc import Mapping, Sequence

from tfopt.dialects.tf_executor import SINK, SOURCE
from tfopt.ir import CONTROL, TOKEN, Attributes, Block, Builder, Location, Operation, Type, Value
from tfopt.ir.fast_constructors import wrap_in_island
from tfopt.models.graph.nodes import Node, Port


class Wiring:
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

    def add(
        self, node: Node, name: str, types: Sequence[Type], attributes: Attributes, where: Location
    ) -> Operation:
        """Make a node's op, and return what gives its results: that op, its island, or its source."""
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
