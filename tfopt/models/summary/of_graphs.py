"""The summary of a GraphDef, a `.meta` file or a SavedModel."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from tfopt.dialects.tf.edge_names import split_input
from tfopt.dialects.tf.registry import find_op
from tfopt.ir import TensorType
from tfopt.models.graph.op_names import kind_of_node
from tfopt.models.opening import StoredModel
from tfopt.models.saved_model import folder
from tfopt.models.summary.ends import GraphEnds, element_or_none, signatures_of
from tfopt.models.summary.facts import is_weight, weight_facts
from tfopt.models.summary.report import CONTROL_FLOW_KEYS, ModelSummary
from tfopt.protos.dtypes import shape_of
from tfopt.protos.schema import Message

_ASSIGNMENTS = ("Assign", "AssignVariableOp")
_SWITCHES = ("Switch", "RefSwitch", "_SwitchN")


def summarize_graph(stored: StoredModel, graph: Message, outputs: Sequence[str] = ()) -> ModelSummary:
    """`graph` takes the place of the stored one, and `outputs` that of a guess."""
    meta_graph = stored.trained.meta_graph
    nodes = {node.name: node for node in graph.node}
    library = {each.signature.name for each in graph.library.function}
    bodies = [graph.node, *(each.node_def for each in graph.library.function)]
    ops = Counter(node.op for body in bodies for node in body)
    signatures = signatures_of(meta_graph, nodes)
    if signatures:
        ends = dict(next(iter(signatures.values())))
    else:
        found = GraphEnds(graph, meta_graph, nodes)
        ends = {"inputs": found.inputs(), "outputs": found.outputs(outputs)}
    tags = list(meta_graph.meta_info_def.tags)
    return ModelSummary.of(
        _format(stored),
        tensorflow=meta_graph.meta_info_def.tensorflow_version or None,
        tags=tags,
        other_graphs=[each for each in stored.saved_model.tag_sets if each != tags]
        if stored.saved_model
        else [],
        checkpoint=stored.trained.checkpoint,
        assets=[each.filename for each in folder.asset_files(meta_graph)],
        signatures=signatures,
        variables=weight_facts(_variable_types(graph.node)),
        constants=weight_facts(each for body in bodies for each in _constant_types(body) if is_weight(each)),
        functions=len(library),
        control_flow=_control_flow(bodies, ops, library),
        custom_ops=sorted(op for op in ops if op not in library and find_op(op) is None),
        ops=ops,
        **ends,
    )


def _format(stored: StoredModel) -> str:
    meta_graph = stored.trained.meta_graph
    if stored.saved_model:
        return "SavedModel v2" if meta_graph.HasField("object_graph_def") else "SavedModel v1"
    has_more = any(field.name != "graph_def" for field, _ in meta_graph.ListFields())
    return "MetaGraphDef" if has_more else "GraphDef"


def _variable_types(nodes: Iterable[Message]) -> Iterator[TensorType]:
    """Nodes with one shared name are one variable."""
    variables = {
        ("shared_name" in node.attr and node.attr["shared_name"].s) or node.name.encode(): node.attr
        for node in nodes
        if node.op in folder.VARIABLE_OPS and "dtype" in node.attr
    }
    for attributes in variables.values():
        if element := element_or_none(attributes["dtype"].type):
            yield TensorType(shape_of(attributes["shape"].shape) if "shape" in attributes else None, element)


def _constant_types(nodes: Sequence[Message]) -> Iterator[TensorType]:
    """The initial value of a variable is no parameter of its own."""
    initial = {split_input(text)[0] for node in nodes if node.op in _ASSIGNMENTS for text in node.input}
    for node in nodes:
        if node.op != "Const" or "value" not in node.attr or node.name in initial:
            continue
        tensor = node.attr["value"].tensor
        if element := element_or_none(tensor.dtype):
            yield TensorType(shape_of(tensor.tensor_shape), element)


def _control_flow(
    bodies: Sequence[Sequence[Message]], ops: Mapping[str, int], library: Container[str]
) -> Counter[str]:
    counts = Counter(v1_loops=ops.get("LoopCond", 0))
    for op, count in ops.items():
        if key := CONTROL_FLOW_KEYS.get("call" if op in library else kind_of_node(op) or ""):
            counts[key] += count
    for body in bodies if any(op in ops for op in _SWITCHES) else ():
        conditions = {node.name for node in body if node.op == "LoopCond"}
        predicates = (node.input[1] for node in body if node.op in _SWITCHES and len(node.input) > 1)
        counts["v1_switches"] += sum(split_input(each)[0] not in conditions for each in predicates)
    return counts
