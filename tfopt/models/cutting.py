"""Read a graph losslessly, with the inputs and the outputs that a user asks for."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tfopt.dialects.tf.edge_names import split_input
from tfopt.errors import Error
from tfopt.ir import Operation
from tfopt.models.graph.feeds import Boundary
from tfopt.models.graph.versions import check_versions
from tfopt.models.lossless import overrides
from tfopt.models.lossless.reading import Demands, read_graph
from tfopt.models.saved_model.references import needed_names
from tfopt.models.saved_model.refitting import refit_signatures
from tfopt.protos.schema import Message


class Cut(NamedTuple):
    """The part of a graph to work on. By default, that is all of it."""

    boundary: Boundary = Boundary()
    with_shapes: bool = False
    """Whether the feeds' shapes count. If not, fed tensors keep those that are known."""
    prune: bool = False
    """Whether to keep only the nodes that the fetches and the targets need."""


def read_graph_def(graph: Message, cut: Cut) -> Operation:
    """The cut edits `graph`. The module is not verified."""
    return read_graph(graph, Demands(_apply(cut, graph)))


def read_meta_graph_def(meta_graph: Message, cut: Cut) -> Operation:
    """Likewise, and the signatures follow the cut."""
    outputs = _apply(cut, meta_graph.graph_def, meta_graph)
    calls_any_function = meta_graph.HasField("object_graph_def")
    demands = Demands(outputs, needed_names(meta_graph), calls_any_function, declared_ops(meta_graph))
    return read_graph(meta_graph.graph_def, demands)


def declared_ops(meta_graph: Message | None) -> Sequence[Message]:
    return list(meta_graph.meta_info_def.stripped_op_list.op) if meta_graph else []


def _apply(cut: Cut, graph: Message, meta_graph: Message | None = None) -> list[str]:
    """Return the names of the outputs that were asked for."""
    check_versions(graph)
    feeds, fetches, targets = cut.boundary
    outputs = [*fetches, *targets]
    if feeds:
        needed = {*(split_input(each)[0] for each in outputs), *_needed_in_graph(meta_graph)}
        fed = overrides.feed(graph, feeds, cut.with_shapes, needed, declared_ops(meta_graph))
        outputs += [
            fed.placeholders[each].name for each in map(split_input, fetches) if each in fed.placeholders
        ]
        if meta_graph:
            refit_signatures(meta_graph, fed.placeholders, fed.reshaped)
    if cut.prune:
        if not outputs:
            raise Error("-tf-prune-unused-nodes needs -tf-output-arrays")
        overrides.prune(graph, [*outputs, *_needed_in_graph(meta_graph)])
    return outputs


def _needed_in_graph(meta_graph: Message | None) -> Collection[str]:
    return needed_names(meta_graph)[""] if meta_graph else ()
