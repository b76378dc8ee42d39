"""From a trained model to the module of its serving graph."""

from collections.abc import Mapping

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.edge_names import Endpoint, spell_port, split_input
from tfopt.dialects.tf.node_names import name_in_location
from tfopt.dialects.tf.state_names import VARIABLES
from tfopt.errors import Error
from tfopt.ir import ArrayAttr, DenseAttr, Operation, functions
from tfopt.models.cutting import Cut, declared_ops
from tfopt.models.graph.edges import needed_nodes
from tfopt.models.graph.feeds import Feed
from tfopt.models.graph.functions import Definitions
from tfopt.models.graph.versions import check_versions
from tfopt.models.lossless import overrides
from tfopt.models.lossless.reading import Demands, read_graph
from tfopt.models.saved_model.folder import VARIABLE_OPS
from tfopt.models.serving import interface, tables
from tfopt.models.serving.checkpoint_paths import checkpoint_bytes, checkpoint_prefix
from tfopt.models.serving.interface import ServedNames
from tfopt.models.serving.pinning import pin
from tfopt.models.serving.request import ModelSize, ServingRequest, TrainedModel, count_nodes
from tfopt.models.serving.subgraphs import subgraph
from tfopt.models.serving.weights import load_weights
from tfopt.passes.deployment.training_switches import value_for_inference
from tfopt.protos.dtypes import dtype_of, element_type
from tfopt.protos.schema import Message, new
from tfopt.protos.tensors import to_constant

_WITH_BY_PRODUCTS = ("Merge", "RefMerge", "FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3")
"""Whoever names such a node wants its first output."""


def read_serving_graph(model: TrainedModel, cut: Cut, request: ServingRequest) -> tuple[Operation, ModelSize]:
    """The module, not yet verified, and the size of what it was made from. This edits the model."""
    if request.checkpoint is not None:
        model = model._replace(checkpoint=checkpoint_prefix(request.checkpoint))
    stored_bytes = model.graph_bytes + (checkpoint_bytes(model.checkpoint) if model.checkpoint else 0)
    size = ModelSize(count_nodes(model.meta_graph.graph_def), stored_bytes)
    graph, declared = model.meta_graph.graph_def, declared_ops(model.meta_graph)
    check_versions(graph)
    names = interface.served_names(model.meta_graph, request.signature, cut.boundary, request.input_values)
    has_named_inputs = bool(names.inputs)
    names = _cut_at_inputs(model, names, cut)
    nodes = {node.name: node for node in graph.node}
    for name, tensor in names.pinned.items():
        pin(nodes[tensor], name, request.input_values[name])
    assets = tables.fix_asset_paths(model, nodes)

    needed = needed_nodes(nodes, [*names.inputs.values(), *names.outputs.values()])
    needed |= tables.fill_tables_first(model, nodes, needed)
    part = subgraph(graph, needed)
    weights = load_weights(model, nodes, [node for node in part.node if node.op in VARIABLE_OPS])
    if has_named_inputs:
        _take_defaults(part)
    named = list(names.inputs)
    known = set(names.inputs.values())
    others = [node.name for node in part.node if node.op.startswith("Placeholder") and node.name not in known]
    renamed = {*request.rename, *request.rename.values()}
    names.inputs.update({name: name for name in others if name in renamed})
    inputs, outputs, changes = _give_names(
        part, names, request.rename, Definitions(_signatures(part), declared)
    )

    module = read_graph(part, Demands(outputs, declared_ops=declared))
    values = {changes.get(name, name): value for name, value in weights.items()}
    for op in module.walk(*VARIABLES):
        if (value := values.get(name_in_location(op))) is not None and op.enclosing(
            "func.func"
        ) is module.body.first:
            op.set_attr(model_marks.VALUE, value)
    main = functions.functions_in(module)[0]
    main.set_attr(model_marks.NAMED_INPUTS, ArrayAttr.of_strings(inputs[name] for name in named))
    if len(outputs) > 1:
        main.set_attr(model_marks.NAMED_OUTPUTS, ArrayAttr.of_strings(outputs))
    if assets:
        module.set_attr(model_marks.ASSETS, ArrayAttr.of_strings(assets))
    return module, size


def _signatures(graph: Message) -> list[Message]:
    return [each.signature for each in graph.library.function]


def _cut_at_inputs(model: TrainedModel, names: ServedNames, cut: Cut) -> ServedNames:
    """Make placeholders of the inputs, pinned or not. Afterwards each is the name of a node."""
    graph = model.meta_graph.graph_def
    plain = {node.name for node in graph.node if node.op == "Placeholder"}
    asked = {feed.name: feed for feed in cut.boundary.feeds}
    tensors = names.inputs | names.pinned
    shaped = [feed._replace(name=tensors[name]) for name, feed in asked.items()]
    others = [
        Feed(each)
        for name, each in tensors.items()
        if name not in asked and split_input(each)[0] not in plain
    ]
    kept = {split_input(tensor)[0] for tensor in names.outputs.values()}
    placed: dict[Endpoint, str] = {}
    for feeds, with_shapes in ((shaped, cut.with_shapes), (others, False)):
        if feeds:
            fed = overrides.feed(graph, feeds, with_shapes, kept, declared_ops(model.meta_graph))
            placed |= {endpoint: node.name for endpoint, node in fed.placeholders.items()}
    inputs, pinned = (
        {name: placed.get(split_input(tensor), split_input(tensor)[0]) for name, tensor in side.items()}
        for side in (names.inputs, names.pinned)
    )
    return ServedNames(inputs, names.outputs, pinned)


def _take_defaults(graph: Message) -> None:
    """Where the inputs are named, a placeholder with a default that is not among them has that value.

    A switch that trains by default stays an input, and so gets its warning.
    """
    nodes = {node.name: node for node in graph.node}
    for node in graph.node:
        if node.op == "PlaceholderWithDefault" and not _trains_by_default(node, nodes):
            dtype = node.attr["dtype"].type
            node.CopyFrom(new("NodeDef", name=node.name, op="Identity", input=node.input))
            node.attr["T"].type = dtype


def _trains_by_default(node: Message, nodes: Mapping[str, Message]) -> bool:
    wanted = value_for_inference(node.name, element_type(node.attr["dtype"].type))
    default = nodes.get(split_input(node.input[0])[0]) if node.input else None
    if wanted is None or default is None or default.op != "Const":
        return False
    value = to_constant(default.attr["value"].tensor)
    return isinstance(value, DenseAttr) and value.shape == () and abs(value.splat_value()) != wanted


def _give_names(
    graph: Message, names: ServedNames, rename: Mapping[str, str], definitions: Definitions
) -> tuple[dict[str, str], list[str], dict[str, str]]:
    """Return the final name of each input, those of the outputs, and the new name of each renamed node."""
    nodes = {node.name: node for node in graph.node}
    in_place = {
        name: tensor
        for name, tensor in names.outputs.items()
        if name == tensor
        and name not in rename
        and split_input(tensor)[0] not in {*rename, *names.inputs.values()}
        if nodes[split_input(tensor)[0]].op not in _WITH_BY_PRODUCTS or split_input(tensor)[1]
    }
    copied = {name: tensor for name, tensor in names.outputs.items() if name not in in_place}
    inputs, outputs = interface.final_names(names._replace(outputs=copied), rename)
    if clashes := sorted({split_input(each)[0] for each in in_place} & {*inputs.values(), *outputs.values()}):
        raise Error(f"'{clashes[0]}' would name two tensors; choose another name with -tf-rename")
    dtypes = {name: _dtype(graph, nodes, tensor, definitions) for name, tensor in copied.items()}
    changes = interface.rename_nodes(
        graph, {names.inputs[name]: inputs[name] for name in inputs}, outputs.values()
    )
    for name, tensor in copied.items():
        source = spell_port(*split_input(interface.respelled(tensor, changes)))
        graph.node.add(name=outputs[name], op="Identity", input=[source]).attr["T"].type = dtypes[name]
    return inputs, [in_place.get(name) or outputs[name] for name in names.outputs], changes


def _dtype(graph: Message, nodes: Mapping[str, Message], tensor: str, definitions: Definitions) -> int:
    name, port = split_input(tensor)
    elements = overrides.output_elements(nodes[name], graph, definitions, {(name, port): Feed(tensor)})
    if not 0 <= port < len(elements):
        raise Error(f"'{tensor}' cannot be an output: its node has no such output")
    return dtype_of(elements[port])
