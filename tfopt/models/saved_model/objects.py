"""The graph of Python objects that TensorFlow 2 saves: their names, and their variables' values."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator

from google.protobuf.message import DecodeError

from tfopt.ir import Attribute, DenseStringAttr
from tfopt.models.saved_model.checkpoint import Checkpoint
from tfopt.models.saved_model.folder import CHECKPOINT_PREFIX
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError

MOST_PATH_STEPS = 1_000_000

_NAMED_KINDS = ("function", "variable", "constant")
_OBJECT_GRAPH_KEY = b"_CHECKPOINTABLE_OBJECT_GRAPH"


def unmet(message: str) -> StatusError:
    return StatusError(message, "FAILED_PRECONDITION")


def object_at(graph: Message, node_id: int) -> Message:
    if not 0 <= node_id < len(graph.nodes):
        raise StatusError(f"The object graph refers to node {node_id}, but has {len(graph.nodes)} nodes")
    return graph.nodes[node_id]


class ObjectNames:
    """An object is named by each path of attributes that leads to it. No `wanted` names means all."""

    def __init__(self, graph: Message, wanted: Collection[str]) -> None:
        self._wanted = set(wanted)
        self._paths: dict[int, list[str]] = defaultdict(list)
        for node_id, path in _paths(graph):
            if graph.nodes[node_id].WhichOneof("kind") in _NAMED_KINDS:
                self._paths[node_id].append(path)
        for paths in self._paths.values():
            paths.sort(key=lambda path: (path.encode()[-1:].isdigit(), len(path.encode()), path.encode()))

    def exported(self, node_id: int) -> list[str]:
        return [path for path in self._paths[node_id] if path in self._wanted or not self._wanted]

    def symbol(self, node_id: int) -> str:
        return "__".join([f"__sm_node{node_id}", *(self.exported(node_id) or self._paths[node_id])[:1]])


def _paths(graph: Message) -> Iterator[tuple[int, str]]:
    """All paths that enter no node twice. There can be exponentially many."""
    entered: dict[int, str] = {}
    pending = [iter(object_at(graph, 0).children)]
    for _ in range(2 * MOST_PATH_STEPS):
        child = next(pending[-1], None)
        if child is None:
            pending.pop()
            if not pending:
                return
            entered.popitem()
        elif child.node_id not in entered:
            pending.append(iter(object_at(graph, child.node_id).children))
            entered[child.node_id] = child.local_name
            yield child.node_id, ".".join(entered.values())
    raise StatusError(f"The object graph has more than {MOST_PATH_STEPS:,} paths", "RESOURCE_EXHAUSTED")


class SavedValues:
    """The checkpoint, which has an object graph of its own. Nodes of the two are paired by their paths."""

    def __init__(self, folder: str) -> None:
        prefix = os.path.join(folder, CHECKPOINT_PREFIX)
        self._checkpoint = Checkpoint(prefix) if os.path.isdir(os.path.dirname(prefix)) else None
        self._trackables = _read_trackables(self._checkpoint) if self._checkpoint else None
        self._partners: dict[int, Message] = {}

    def pair_with(self, graph: Message) -> None:
        if self._trackables is None or not self._trackables.nodes:
            return
        trackables, seen = self._trackables.nodes, set()
        pending = [(0, 0, "")]
        while pending:
            trackable_id, node_id, path = pending.pop()
            if trackable_id in seen:
                continue
            seen.add(trackable_id)
            trackable = trackables[trackable_id]
            if node_id and (trackable.attributes or trackable.slot_variables):
                self._partners[node_id] = trackable
            saved = {each.local_name: each.node_id for each in reversed(object_at(graph, node_id).children)}
            for child in reversed(trackable.children):
                longer = f"{path}.{child.local_name}" if path else child.local_name
                if not 0 <= child.node_id < len(trackables):
                    raise unmet(f"Illegal trackable child node id for {longer}")
                if child.local_name not in saved:
                    raise unmet(f"Could not find saved object to restore for {longer}")
                pending.append((child.node_id, saved[child.local_name], longer))

    def value_of(self, node_id: int, name: str) -> Attribute:
        if self._checkpoint is None or node_id not in self._partners:
            raise unmet(f"Could not restore saved variable: {name}")
        attributes = self._partners[node_id].attributes
        key = next((each.checkpoint_key for each in attributes if each.name == "VARIABLE_VALUE"), None)
        if key is None:
            raise unmet(f"Could not find serialized tensor for saved variable: {name}")
        try:
            return self._checkpoint.read(key.encode())
        except StatusError as error:
            context = f"Could not read checkpoint key from variables bundle: {key}"
            raise StatusError(f"{error}\n\t{context}", error.code) from None


def _read_trackables(checkpoint: Checkpoint) -> Message:
    try:
        packed = checkpoint.read(_OBJECT_GRAPH_KEY)
    except StatusError as error:
        raise StatusError(
            f"{error}\n\tSavedModel checkpoint does not contain object graph.", error.code
        ) from None
    if not isinstance(packed, DenseStringAttr) or packed.shape:
        raise unmet("SavedModel checkpoint object graph was not the correct type.")
    try:
        return new("TrackableObjectGraph", "saved_model").FromString(packed.strings[0])
    except DecodeError:
        raise unmet("SavedModel checkpoint object graph could not be deserialized.") from None
