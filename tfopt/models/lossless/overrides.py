"""Edits to a GraphDef that flags ask for: other inputs, and only the nodes that some outputs need.

They come before the graph is checked, so a broken node does no harm if they remove it.
"""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from tfopt.dialects.tf.edge_names import CONTROL_PORT, Endpoint, spell_control, split_input
from tfopt.dialects.tf.node_names import Names
from tfopt.ir import Shape, Type
from tfopt.models.graph.edges import needed_nodes
from tfopt.models.graph.feeds import Feed
from tfopt.models.graph.functions import Definitions
from tfopt.models.graph.nodes import Node
from tfopt.models.lossless.bodies import Body
from tfopt.models.lossless.node_attributes import keep_partners, readable_attributes
from tfopt.models.lossless.recorded_shapes import forget_shapes, known_shapes, set_argument_shapes
from tfopt.nearest import nearest_hint
from tfopt.protos.dtypes import dtype_of, set_shape
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError


class Fed(NamedTuple):
    """What `feed` did to a graph."""

    placeholders: dict[Endpoint, Message]
    """The node that now gives each fed tensor."""
    reshaped: set[str]
    """The nodes whose outputs may have other shapes than before."""


def feed(
    graph: Message,
    feeds: Sequence[Feed],
    with_shapes: bool,
    needed: Container[str] = (),
    declared_ops: Sequence[Message] = (),
) -> Fed:
    """Turn these tensors into placeholders, which keep their known shapes unless `with_shapes` is set.

    A node with one output keeps its name. The outputs of any other become `node_0`, `node_1` and so on, and
    it goes if all of them are fed and its name is not `needed`.
    """
    fed = {split_input(each.name): each for each in feeds}
    if len(fed) < len(feeds):
        raise StatusError("-tf-input-arrays names one tensor twice")
    nodes = {node.name: node for node in graph.node}
    definitions = Definitions((each.signature for each in graph.library.function), declared_ops)
    for name, _ in fed:
        if name not in nodes:
            raise StatusError(f"The graph has no node '{name}' to use as an input{nearest_hint(name, nodes)}")
    outputs = {name: output_elements(nodes[name], graph, definitions, fed) for name, _ in fed}
    for (name, port), each in fed.items():
        if not 0 <= port < len(outputs[name]):
            raise StatusError(f"'{each.name}' cannot be an input: its node has no such output")
    old_shapes = known_shapes(graph, fed)

    names = Names()
    for name in nodes:
        names.claim(name)
    placeholders = {}
    for (name, port), each in fed.items():
        node = nodes[name]
        if len(outputs[name]) > 1:
            node = graph.node.add(name=names.claim(f"{name}_{port}", "_"), device=node.device)
        if node.op != "Placeholder":
            node.CopyFrom(new("NodeDef", name=node.name, op="Placeholder", device=node.device))
            if old_shapes[name, port] is not None:
                set_shape(node.attr["shape"].shape, old_shapes[name, port])
        node.attr["dtype"].type = dtype_of(each.element or outputs[name][port])
        if with_shapes:
            node.attr.pop("_output_shapes", None)
            node.attr["shape"].Clear()
            set_shape(node.attr["shape"].shape, each.shape)
        placeholders[name, port] = node
    _bypass(graph, {name: len(each) for name, each in outputs.items() if len(each) > 1}, placeholders, needed)
    if not with_shapes:
        return Fed(placeholders, set())

    changed = [
        placeholders[key].name for key, each in fed.items() if not _refines(each.shape, old_shapes[key])
    ]
    reshaped = forget_shapes(graph, changed)
    set_argument_shapes(graph, {placeholders[key].name: each.shape for key, each in fed.items()})
    return Fed(placeholders, reshaped)


def output_elements(
    node: Message, graph: Message, definitions: Definitions, fed: Mapping[Endpoint, Feed]
) -> Sequence[Type]:
    """An op with no definition has the outputs that the flags give it, or that its consumers expect."""
    if signature := definitions.signature(node.op):
        with suppress(StatusError):
            return Node(node.name, node.op, signature, readable_attributes(node)).outputs
    used = {split_input(text) for each in graph.node for text in each.input} | fed.keys()
    last = max(port for name, port in used if name == node.name)
    given = [each.element for (name, _), each in sorted(fed.items()) if name == node.name and each.element]
    if len(given) == last + 1:
        return given
    return Body(graph.node, definitions).graph[node.name].outputs


def _refines(shape: Shape, old: Shape) -> bool:
    """Whether whatever has this shape has the old one too."""
    if old is None or shape is None:
        return old is None
    return len(shape) == len(old) and all(was in (None, size) for size, was in zip(shape, old, strict=True))


def _bypass(
    graph: Message,
    counts: Mapping[str, int],
    placeholders: Mapping[Endpoint, Message],
    needed: Container[str],
) -> None:
    """Hand the placeholders to the consumers of the nodes that have several outputs."""
    moved = {key: node.name for key, node in placeholders.items() if key[0] in counts}
    if not moved:
        return
    replaced = {name for name, count in counts.items() if all((name, port) in moved for port in range(count))}
    gone = {name for name in replaced if name not in needed}
    moved |= {(name, CONTROL_PORT): spell_control(moved[name, 0]) for name in gone}
    for node in graph.node:
        node.input[:] = [moved.get(split_input(text), text) for text in node.input]
        if node.name in replaced:
            sources = [placeholders[node.name, port] for port in range(counts[node.name])]
            node.CopyFrom(
                new("NodeDef", name=node.name, op="IdentityN", input=[each.name for each in sources])
            )
            node.attr["T"].list.type.extend(each.attr["dtype"].type for each in sources)
    _keep_only(graph, {node.name for node in graph.node} - gone)


def prune(graph: Message, outputs: Iterable[str]) -> None:
    _keep_only(graph, needed_nodes({node.name: node for node in graph.node}, outputs))


def _keep_only(graph: Message, names: Collection[str]) -> None:
    nodes = [node for node in graph.node if node.name in names]
    for node in nodes:
        keep_partners(node, names.__contains__)
    graph.ClearField("node")
    graph.node.extend(nodes)
