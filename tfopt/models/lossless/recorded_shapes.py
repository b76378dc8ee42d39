"""The shapes that a GraphDef records beside its nodes. TensorFlow refuses a graph in which they are wrong."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from tfopt.dialects.tf.edge_names import Endpoint, node_in, split_input
from tfopt.errors import Error
from tfopt.ir import RESOURCE, Shape, functions
from tfopt.models.graph.feeds import Boundary
from tfopt.models.graph.op_names import callee_key, kind_of_node
from tfopt.models.upstream.importing.graph_def import import_graph_def
from tfopt.models.upstream.importing.options import ImportOptions
from tfopt.protos.dtypes import dtype_of, set_shape, shape_of
from tfopt.protos.schema import Message

_OUTPUT_SHAPES = "_output_shapes"
_INPUT_SHAPES = "_input_shapes"


_Call = tuple[str, set[int] | None]
"""A function, and the positions of the arguments that may have new shapes. None stands for all."""


def known_shapes(graph: Message, tensors: Collection[Endpoint]) -> dict[Endpoint, Shape]:
    """The shape of each tensor as it is recorded, or else as it can be inferred. None is unknown."""
    nodes = {node.name: node for node in graph.node}
    shapes = {(name, port): recorded_shape(nodes[name], port) for name, port in tensors}
    if unrecorded := [tensor for tensor, shape in shapes.items() if shape is None]:
        shapes.update(zip(unrecorded, inferred_shapes(graph, unrecorded), strict=True))
    return shapes


def recorded_shape(node: Message, port: int) -> Shape:
    keys = [_OUTPUT_SHAPES, "output_shapes"] if node.op.startswith("IteratorGetNext") else [_OUTPUT_SHAPES]
    for key in keys:
        if key in node.attr and port < len(shapes := node.attr[key].list.shape):
            return shape_of(shapes[port])
    if node.op == "Placeholder" and "shape" in node.attr:
        return shape_of(node.attr["shape"].shape)
    return None


def inferred_shapes(graph: Message, tensors: Sequence[Endpoint]) -> list[Shape]:
    boundary = Boundary(fetches=[f"{name}:{port}" for name, port in tensors])
    try:
        module = import_graph_def(graph, boundary, ImportOptions(prune=True, infer_shapes=True))
    except Error:  # as for a custom op; if the fault matters, reading the graph reports it
        return [None] * len(tensors)
    return [type.shape for type in functions.type_of(next(iter(module.body))).results]


def forget_shapes(graph: Message, sources: Iterable[str]) -> set[str]:
    """Drop the shapes of all that is computed from these nodes, in functions too. Return what that is."""
    library = {each.signature.name: each for each in graph.library.function}
    reached, pending = _forget_downstream(graph.node, sources)
    seen: dict[str, set[int]] = defaultdict(set)
    while pending:
        name, positions = pending.pop()
        if function := library.get(name):
            fresh = {
                index: each.name
                for index, each in enumerate(function.signature.input_arg)
                if each.type != dtype_of(RESOURCE)
                and index not in seen[name]
                and (positions is None or index in positions)
            }
            seen[name].update(fresh)
            for index in fresh:
                _set_argument_shape(function, index, None)
            pending += _forget_downstream(function.node_def, fresh.values())[1] if fresh else ()
    return reached


def _forget_downstream(nodes: Sequence[Message], sources: Iterable[str]) -> tuple[set[str], list[_Call]]:
    """Return the names that were reached in one body, and the calls that those nodes may make."""
    consumers = defaultdict(list)
    for node in nodes:
        for text in node.input:
            consumers[node_in(text)].append(node)
    reached = set(sources)
    pending = list(reached)
    while pending:
        for node in consumers[pending.pop()]:
            if node.name not in reached:
                reached.add(node.name)
                pending.append(node.name)
    calls: list[_Call] = []
    for node in nodes:
        positions = {index for index, text in enumerate(node.input) if node_in(text) in reached}
        if positions:
            is_call = callee_key(node.op) is not None
            calls += ((name, positions if is_call or name == node.op else None) for name in _mentions(node))
            node.attr.pop(_OUTPUT_SHAPES, None)
            if kind_of_node(node.op) in ("branch", "loop") and "output_shapes" in node.attr:
                for shape in node.attr["output_shapes"].list.shape:
                    replace_shape(shape, None)
    return reached, calls


def set_argument_shapes(graph: Message, shapes: Mapping[str, Shape]) -> None:
    """Give the shapes of placeholders to the functions that are called with them, and from nowhere else."""
    library = {each.signature.name: each for each in graph.library.function}
    bodies = [graph.node, *(each.node_def for each in library.values())]
    mentions = Counter(name for body in bodies for node in body for name in _mentions(node))
    for node in graph.node:
        key = callee_key(node.op)
        callee = node.attr[key].func.name if key and key in node.attr else node.op
        if callee in library and mentions[callee] == 1:
            for index, (name, port) in enumerate(map(split_input, node.input)):
                if name in shapes and port == 0:
                    _set_argument_shape(library[callee], index, shapes[name])


def _mentions(node: Message) -> Iterator[str]:
    """The names in a node that may be those of functions."""
    yield node.op
    for value in node.attr.values():
        yield from (each.name for each in (value.func, *value.list.func) if each.name)


def _set_argument_shape(function: Message, index: int, shape: Shape) -> None:
    if _INPUT_SHAPES in function.attr and index < len(shapes := function.attr[_INPUT_SHAPES].list.shape):
        replace_shape(shapes[index], shape)
    if index in function.arg_attr and _OUTPUT_SHAPES in function.arg_attr[index].attr:
        for each in function.arg_attr[index].attr[_OUTPUT_SHAPES].list.shape:
            replace_shape(each, shape)


def replace_shape(proto: Message, shape: Shape) -> None:
    proto.Clear()
    set_shape(proto, shape)
