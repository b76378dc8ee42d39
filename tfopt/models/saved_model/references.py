"""The nodes that the rest of a MetaGraphDef refers to by name."""

from collections.abc import Iterator, Mapping

from tfopt.dialects.tf.edge_names import split_input
from tfopt.dialects.tf.model_marks import CONTEXT
from tfopt.protos import wire
from tfopt.protos.schema import Message
from tfopt.protos.writing import serialize

_DEEPEST = 100
_CONTEXTS = ("cond_context", "while_context")


def needed_names(meta_graph: Message) -> dict[str, dict[str, str]]:
    """For each function, or "" for the graph, those names with their first referrer. Some name nothing."""
    collections = meta_graph.collection_def
    parts = [
        *(("a signature", each) for each in _by_key(meta_graph.signature_def)),
        ("the saver", meta_graph.saver_def),
        *(("an asset", each) for each in meta_graph.asset_file_def),
        *(("a collection", collections[key]) for key in sorted(collections) if key not in _CONTEXTS),
        *((CONTEXT, collections[key]) for key in _CONTEXTS if key in collections),
    ]
    in_graph: dict[str, str] = {}
    for referrer, message in parts:
        for text in _strings(serialize(message), _DEEPEST):
            in_graph.setdefault(split_input(text)[0], referrer)
    needed = {"": in_graph}
    for each in meta_graph.object_graph_def.nodes:
        in_graph.setdefault(each.constant.operation, "the object graph")
        if each.HasField("captured_tensor"):
            captured = each.captured_tensor
            needed.setdefault(captured.concrete_function, {})[split_input(captured.name)[0]] = (
                "the object graph"
            )
    return needed


def drop_stale_contexts(meta_graph: Message, new_graph: Message) -> None:
    """Forget the v1 conditionals and loops if nodes of theirs are gone, or TensorFlow could not load it."""
    keys = [key for key in _CONTEXTS if key in meta_graph.collection_def]
    if not keys:
        return
    gone = {node.name for node in meta_graph.graph_def.node} - {node.name for node in new_graph.node}
    texts = (text for key in keys for text in _strings(serialize(meta_graph.collection_def[key]), _DEEPEST))
    if any(split_input(text)[0] in gone for text in texts):
        for key in keys:
            del meta_graph.collection_def[key]


def _by_key(entries: Mapping[str, Message]) -> list[Message]:
    """Protobuf gives a map in another order in each process."""
    return [entries[key] for key in sorted(entries)]


def _strings(data: bytes, depth: int) -> Iterator[str]:
    """Every string that may be in a message of any type. A collection can hold messages unknown to us."""
    for payload in wire.sized_payloads(data):
        if payload.isascii():
            yield payload.decode()
        if depth:
            yield from _strings(payload, depth - 1)
