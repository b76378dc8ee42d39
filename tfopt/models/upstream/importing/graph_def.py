"""Import a whole GraphDef as a module whose entry is `@main`."""

from collections.abc import Iterable, Sequence

from tfopt.dialects.tf.signatures import CURRENT_PRODUCER
from tfopt.ir import (
    I32,
    ArrayAttr,
    Attribute,
    Block,
    DictAttr,
    IntegerAttr,
    Operation,
    Region,
    StringAttr,
    bool_attr,
)
from tfopt.models.graph.nodes import Graph, connect, read_node
from tfopt.models.upstream.importing import legacy, preprocessing
from tfopt.models.upstream.importing.boundary import Outline, find_targets, outline_boundary, outline_function
from tfopt.models.upstream.importing.importer import Importer
from tfopt.models.upstream.importing.library import Library
from tfopt.models.upstream.importing.locations import Locations
from tfopt.models.upstream.importing.options import Boundary, Options
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError

ENTRY_FUNCTION = "tf.entry_function"


def import_graph_def(
    graph_def: Message, boundary: Boundary, options: Options, debug_infos: Sequence[Message] = ()
) -> Operation:
    """The module is not verified. `debug_infos` supply the stack traces that the graph lacks."""
    check_versions(graph_def)
    if options.graph_as_function and (options.prune or boundary.feeds or boundary.fetches):
        raise StatusError(
            "Pruning of graph is currently unsupported when the main graph is converted to a function."
        )
    nodes = graph_def.node
    if options.prune:
        nodes = preprocessing.prune(nodes, boundary)
    if options.convert_legacy_fed_inputs:
        nodes = preprocessing.replace_legacy_fed_inputs(nodes, boundary.feeds)
    library = Library(graph_def.library, options.upgrade_legacy)
    graph = read_graph(nodes, library, options)
    if options.graph_as_function:
        outline = outline_function(graph, find_targets(graph, boundary.targets))
        attributes = _function_attributes(outline, options)
    else:
        outline = outline_boundary(graph, boundary, options.prune)
        attributes = {ENTRY_FUNCTION: describe_boundary(boundary)} if any(boundary) else {}
    if options.upgrade_legacy:
        legacy.refuse_control_flow(outline.nodes)
    importer = Importer(library, Locations(graph_def, debug_infos), options)
    main = importer.entry_function(outline, "main", graph_def.versions.producer)
    main.attributes |= attributes
    return create_module(graph_def, [main, *importer.library_functions()])


def check_versions(graph_def: Message) -> None:
    """Refuse a graph which says that a reader of our version would misread it."""
    if (needed := graph_def.versions.min_consumer) > CURRENT_PRODUCER:
        raise StatusError(
            f"The graph has min_consumer version {needed}, and tfopt reads graphs up to version "
            f"{CURRENT_PRODUCER}. It needs a later tfopt."
        )


def read_graph(nodes: Iterable[Message], library: Library, options: Options) -> Graph:
    graph = connect([read_node(node, library.signature) for node in nodes])
    if options.upgrade_legacy:
        legacy.fill_shared_names(graph.values())
    return graph


def create_module(graph_def: Message, ops: Iterable[Operation]) -> Operation:
    """A module of these ops, with the graph's versions."""
    block = Block()
    for op in ops:
        block.append(op)
    attributes = {"tf.versions": _versions(graph_def.versions)}
    return Operation("builtin.module", attributes=attributes, regions=[Region([block])])


def _versions(proto: Message) -> DictAttr:
    versions = {
        "bad_consumers": ArrayAttr.of_integers(proto.bad_consumers, I32),
        "min_consumer": IntegerAttr(proto.min_consumer, I32),
        "producer": IntegerAttr(proto.producer, I32),
    }
    return DictAttr(versions)


def describe_boundary(boundary: Boundary) -> DictAttr:
    """The value of `tf.entry_function`."""
    return _name_lists([feed.name for feed in boundary.feeds], boundary.fetches, boundary.targets)


def _name_lists(inputs: Iterable[str], outputs: Iterable[str], targets: Iterable[str]) -> DictAttr:
    lists = {"inputs": inputs, "outputs": outputs, "control_outputs": targets}
    return DictAttr({key: StringAttr(",".join(names)) for key, names in lists.items()})


def _function_attributes(outline: Outline, options: Options) -> dict[str, Attribute]:
    names = ([node.name for node in nodes] for nodes in (outline.arguments, outline.returns, outline.targets))
    attributes = {
        ENTRY_FUNCTION: _name_lists(*names),
        "allow_soft_placement": bool_attr(options.soft_placement),
    }
    if options.xla_device_type:
        attributes["_xla_compile_device_type"] = StringAttr(options.xla_device_type)
    return attributes
