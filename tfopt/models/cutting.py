"""Read a graph losslessly, with the inputs and the outputs that a user asks for."""

from collections.abc import Collection, Mapping, Sequence
from operator import index
from typing import NamedTuple

from tfopt.dialects.tf.edge_names import split_input
from tfopt.errors import Error
from tfopt.ir import Operation, Shape
from tfopt.models.graph.feeds import Boundary, Feed
from tfopt.models.graph.versions import check_versions
from tfopt.models.lossless import overrides
from tfopt.models.lossless.reading import Demands, read_graph
from tfopt.models.saved_model.references import needed_names
from tfopt.models.saved_model.refitting import refit_signatures
from tfopt.nearest import nearest_hint
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError


class Cut(NamedTuple):
    """The part of a graph to work on. By default, that is all of it."""

    boundary: Boundary = Boundary()
    with_shapes: bool = False
    """Whether the feeds' shapes count. If not, fed tensors keep those that are known."""
    prune: bool = False
    """Whether to keep only the nodes that the fetches and the targets need."""


def cut_between(
    inputs: Mapping[str, Sequence[int | None] | None] | Sequence[str], outputs: Sequence[str]
) -> Cut:
    """As Python code names them. A negative size is unknown, as in a proto."""
    if not isinstance(inputs, Mapping):
        return Cut(Boundary(list(map(Feed, listed(inputs))), listed(outputs)))
    feeds = [Feed(name, _shape(name, sizes)) for name, sizes in inputs.items()]
    return Cut(Boundary(feeds, listed(outputs)), with_shapes=bool(feeds))


def _shape(name: str, sizes: Sequence[int | None] | None) -> Shape:
    try:
        return (
            None if sizes is None else tuple(None if n is None or index(n) < 0 else index(n) for n in sizes)
        )
    except TypeError:
        raise Error(
            f"the shape of the input '{name}' must be a list of sizes, such as [1, None, 3]"
        ) from None


def listed(names: Collection[str]) -> list[str]:
    """A string is one name."""
    return [names] if isinstance(names, str) else list(names)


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
        _require_nodes(graph, outputs)
        if not outputs:
            raise Error("-tf-prune-unused-nodes needs -tf-output-arrays")
        overrides.prune(graph, [*outputs, *_needed_in_graph(meta_graph)])
    return outputs


def _require_nodes(graph: Message, outputs: Sequence[str]) -> None:
    """Pruning would remove the node that a wrong name was meant for."""
    nodes = {node.name: node for node in graph.node}
    for name, _ in map(split_input, outputs):
        if name not in nodes:
            raise StatusError(
                f"The graph has no node '{name}' to use as an output{nearest_hint(name, nodes)}"
            )


def _needed_in_graph(meta_graph: Message | None) -> Collection[str]:
    return needed_names(meta_graph)[""] if meta_graph else ()
