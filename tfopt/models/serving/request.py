"""What a user asks of a serving graph, and what it is made from."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tfopt.protos.schema import Message, new


class ServingRequest(NamedTuple):
    signature: str | None = None
    checkpoint: str | None = None
    """A prefix or a folder."""
    input_values: Mapping[str, Any] = {}
    """For each input to pin, a value, or its text as on the command line."""
    rename: Mapping[str, str] = {}


class TrainedModel(NamedTuple):
    meta_graph: Message
    """That of a plain GraphDef has nothing else."""
    saved_model: str | None = None
    """The folder, if it is of a SavedModel."""
    checkpoint: str | None = None
    """The prefix of the checkpoint that goes with it, if there is one."""
    graph_bytes: int = 0

    def without_graph(self) -> "TrainedModel":
        """Protobuf frees a part of a message only with the whole."""
        self.meta_graph.ClearField("graph_def")
        rest = new("MetaGraphDef", "saved_model")
        rest.CopyFrom(self.meta_graph)
        return self._replace(meta_graph=rest)


class ModelSize(NamedTuple):
    nodes: int
    bytes: int


def count_nodes(graph: Message) -> int:
    return len(graph.node) + sum(len(function.node_def) for function in graph.library.function)
