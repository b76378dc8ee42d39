"""Changes to the list of NodeDefs, made before any of them is checked."""

from collections.abc import Sequence

from tfopt.dialects.tf.edge_names import split_input
from tfopt.models.graph.feeds import Boundary, Feed
from tfopt.nearest import nearest_hint
from tfopt.protos.dtypes import dtype_of
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError


def prune(nodes: Sequence[Message], boundary: Boundary) -> list[Message]:
    """The listed nodes and their ancestors, in the reverse of the order in which a search meets them."""
    by_name = {node.name: node for node in nodes}
    senders = {_tensor_name(node): node.name for node in nodes if node.op == "_Send"}
    listed = [*boundary.fetches, *boundary.targets, *(feed.name for feed in boundary.feeds)]
    pending = [split_input(text)[0] for text in listed]
    for name in pending:
        if name not in by_name:
            raise StatusError(
                f"Graph does not contain terminal node {name}{nearest_hint(name, by_name) or '.'}"
            )
    kept: dict[str, Message] = {}
    while pending:
        node = by_name[pending.pop()]
        if node.name in kept:
            continue
        kept[node.name] = node
        for reference in node.input:
            pending.append(split_input(reference)[0])
            if pending[-1] not in by_name:
                raise StatusError(f"Graph does not contain input {pending[-1]} of node {node.name}.")
        if node.op == "_Recv" and _tensor_name(node) in senders:
            pending.append(senders[_tensor_name(node)])
    return list(reversed(kept.values()))


def _tensor_name(node: Message) -> bytes:
    return bytes(node.attr["tensor_name"].s) if "tensor_name" in node.attr else b""


def replace_legacy_fed_inputs(nodes: Sequence[Message], feeds: Sequence[Feed]) -> list[Message]:
    """Put a Placeholder in the place of each LegacyFedInput that is fed."""
    by_name = {feed.name: feed for feed in feeds}
    fed = {node.name for node in nodes if node.op == "LegacyFedInput" and node.name in by_name}
    for name, port in (split_input(reference) for node in nodes for reference in node.input):
        if port > 0 and name in fed:
            raise StatusError(
                f"LegacyFedInput node {name} has non primary output in use and can not be replaced with "
                "Placeholder node"
            )
    return [_placeholder(node, by_name[node.name]) if node.name in fed else node for node in nodes]


def _placeholder(node: Message, feed: Feed) -> Message:
    types = node.attr["output_types"].list.type if "output_types" in node.attr else []
    if feed.element is None and not types:
        raise StatusError(f"LegacyFedInput node {node.name} has no output_types: give its type with the feed")
    placeholder = new("NodeDef", name=node.name, op="Placeholder", device=node.device)
    placeholder.attr["dtype"].type = types[0] if feed.element is None else dtype_of(feed.element)
    return placeholder
