"""Import a whole GraphDef as a module whose entry is `@main`."""

import os
from collections.abc import Iterable, Sequence

from tfopt.errors import Error
from tfopt.ir import (
    Attribute,
    DictAttr,
    Operation,
    StringAttr,
    bool_attr,
)
from tfopt.ir.functions import ENTRY_FUNCTION
from tfopt.models.graph.edges import connect
from tfopt.models.graph.feeds import Boundary
from tfopt.models.graph.nodes import Graph, read_node
from tfopt.models.graph.versions import check_versions, create_module
from tfopt.models.upstream.importing import legacy, preprocessing
from tfopt.models.upstream.importing.boundary import Outline, find_targets, outline_boundary, outline_function
from tfopt.models.upstream.importing.importer import Importer
from tfopt.models.upstream.importing.library import Library
from tfopt.models.upstream.importing.locations import Locations
from tfopt.models.upstream.importing.options import ImportOptions
from tfopt.protos.reading import UnreadableProto, read_message
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError


def import_graph_file(
    path: str, boundary: Boundary, options: ImportOptions, debug_path: str = ""
) -> Operation:
    """`debug_path` names a GraphDebugInfo. Only the graph's own file raises `UnreadableProto`."""
    if os.path.isdir(path):
        raise Error(f"'{path}' is a folder; a SavedModel is imported with -savedmodel-signaturedefs-to-mlir")
    graph_def = read_message(path, new("GraphDef"))
    try:
        debug_infos = [read_message(debug_path, new("GraphDebugInfo"))] if debug_path else []
    except UnreadableProto as error:
        raise StatusError(str(error)) from None
    return import_graph_def(graph_def, boundary, options, debug_infos)


def import_graph_def(
    graph_def: Message, boundary: Boundary, options: ImportOptions, debug_infos: Sequence[Message] = ()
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
    importer = Importer(library, Locations(graph_def, debug_infos), options)
    main = importer.entry_function(outline, "main", graph_def.versions.producer)
    main.attributes |= attributes
    module = create_module(graph_def, [main, *importer.library_functions()])
    if options.upgrade_legacy:
        legacy.functionalize(module)
    return module


def read_graph(nodes: Iterable[Message], library: Library, options: ImportOptions) -> Graph:
    graph = connect([read_node(node, library.signature) for node in nodes])
    if options.upgrade_legacy:
        legacy.fill_shared_names(graph.values())
    return graph


def describe_boundary(boundary: Boundary) -> DictAttr:
    """The value of `tf.entry_function`."""
    return _name_lists([feed.name for feed in boundary.feeds], boundary.fetches, boundary.targets)


def _name_lists(inputs: Iterable[str], outputs: Iterable[str], targets: Iterable[str]) -> DictAttr:
    lists = {"inputs": inputs, "outputs": outputs, "control_outputs": targets}
    return DictAttr({key: StringAttr(",".join(names)) for key, names in lists.items()})


def _function_attributes(outline: Outline, options: ImportOptions) -> dict[str, Attribute]:
    names = ([node.name for node in nodes] for nodes in (outline.arguments, outline.returns, outline.targets))
    attributes = {
        ENTRY_FUNCTION: _name_lists(*names),
        "allow_soft_placement": bool_attr(options.soft_placement),
    }
    if options.xla_device_type:
        attributes["_xla_compile_device_type"] = StringAttr(options.xla_device_type)
    return attributes
