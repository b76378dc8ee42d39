"""Edits to a GraphDef that flags ask for: other inputs, and only the nodes that some outputs need."""

from collections.abc import Collection, Sequence

from tfopt.models.importing.feeds import Feed
from tfopt.models.importing.graph import ancestors
from tfopt.models.lossless.bodies import Body, Definitions
from tfopt.models.lossless.node_attributes import keep_partners
from tfopt.models.names import split_input
from tfopt.protos.dtypes import dtype_of, set_shape
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError


def _body(graph: Message) -> Body:
    return Body(graph.node, Definitions(each.signature for each in graph.library.function))


def feed(graph: Message, feeds: Sequence[Feed], with_shapes: bool) -> None:
    """Turn each of these nodes into a placeholder of the same name."""
    body = _body(graph)
    for each in feeds:
        name, port = split_input(each.name)
        node = body.graph.get(name)
        if node is None:
            raise StatusError(f"The graph has no node '{name}' to use as an input")
        if port or len(node.outputs) != 1:
            raise StatusError(f"'{each.name}' cannot be an input: its node must have exactly one output")
        proto = body.protos[node]
        if node.op != "Placeholder":
            proto.Clear()
            proto.name = name
            proto.op = "Placeholder"
            proto.device = node.device
        proto.attr["dtype"].type = dtype_of(each.element or node.outputs[0])
        if with_shapes:
            proto.attr.pop("_output_shapes", None)
            proto.attr["shape"].Clear()
            set_shape(proto.attr["shape"].shape, each.shape)


def prune(graph: Message, outputs: Collection[str]) -> None:
    body = _body(graph)
    kept = ancestors(body.graph[name] for name, _ in map(split_input, outputs) if name in body.graph)
    protos = [proto for node, proto in body.protos.items() if node in kept]
    names = {proto.name for proto in protos}
    for proto in protos:
        keep_partners(proto, names.__contains__)
    graph.ClearField("node")
    graph.node.extend(protos)
