"""The values of the variables that a serving graph needs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from tfopt.errors import Error
from tfopt.ir import Attribute, TensorType, Type
from tfopt.ir.term import from_bytes
from tfopt.models.graph.edges import needed_nodes
from tfopt.models.saved_model import folder
from tfopt.models.saved_model.checkpoint import Checkpoint
from tfopt.models.saved_model.variables import VariableValues
from tfopt.models.serving.request import TrainedModel
from tfopt.models.serving.subgraphs import subgraph
from tfopt.models.upstream.importing.graph_def import read_graph
from tfopt.models.upstream.importing.library import Library
from tfopt.models.upstream.importing.options import ImportOptions
from tfopt.nearest import nearest_hint
from tfopt.opdefs.type_rules import drop_ref, shapes_compatible, storage_bytes
from tfopt.protos.dtypes import element_type, shape_of
from tfopt.protos.reading import MAX_BINARY_BYTES
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError


def load_weights(
    model: TrainedModel, nodes: Mapping[str, Message], variables: Sequence[Message]
) -> dict[str, Attribute]:
    """By node name. Without a checkpoint, or if a SavedModel does not load it, a variable has none."""
    if not variables or not (model.checkpoint or model.saved_model):
        return {}
    _refuse_too_large(variables)
    loaded = _follow_loading(model, nodes)
    by_name = None if model.saved_model or model.checkpoint is None else Checkpoint(model.checkpoint)
    weights = {}
    for node in variables:
        shared = from_bytes(node.attr["shared_name"].s) if "shared_name" in node.attr else ""
        name = shared or node.name
        try:
            if by_name is None or loaded.is_known(name):
                value = loaded.value_of(name)
            else:
                value = _read_by_name(by_name, [node.name, name])
        except StatusError as error:
            raise Error(f"cannot load the variable '{name}': {error.args[0]}") from None
        if value is not None:
            weights[node.name] = _checked(value, _declared_type(node), name)
    return weights


def _declared_type(variable: Message) -> Type:
    shape = shape_of(variable.attr["shape"].shape) if "shape" in variable.attr else None
    is_vague = variable.op == "Variable" and shape == ()
    return TensorType(None if is_vague else shape, drop_ref(element_type(variable.attr["dtype"].type)))


def _refuse_too_large(variables: Sequence[Message]) -> None:
    types = map(_declared_type, variables)
    size = sum((type.size or 0) * (storage_bytes(type.element) or 0) for type in types)
    if size > MAX_BINARY_BYTES:
        raise Error(f"the variables to freeze hold {size / (1 << 30):.2f} GiB, and a GraphDef at most 2 GiB")


def _follow_loading(model: TrainedModel, nodes: Mapping[str, Message]) -> VariableValues:
    """The saver knows under which keys, and in which slices, the checkpoint has each variable."""
    plan = new("MetaGraphDef", "saved_model")
    restore = model.meta_graph.saver_def.restore_op_name
    if restore.partition(":")[0] in nodes:
        plan.saver_def.restore_op_name = restore
    init = folder.init_op_name(model.meta_graph) if model.saved_model else None
    if init:
        with suppress(StatusError):  # a custom op may set up a resource of its own
            plan.collection_def["saved_model_main_op"].node_list.value.append(init)
            return _follow(model, plan, needed_nodes(nodes, [restore, init]))
        plan.ClearField("collection_def")
    return _follow(model, plan, needed_nodes(nodes, [restore]))


def _follow(model: TrainedModel, plan: Message, names: set[str]) -> VariableValues:
    graph = subgraph(model.meta_graph.graph_def, names)
    library = Library(graph.library)
    values = VariableValues(
        read_graph(graph.node, library, ImportOptions()), library, model.saved_model or "", model.checkpoint
    )
    values.load(plan)
    return values


def _read_by_name(checkpoint: Checkpoint, names: Sequence[str]) -> Attribute:
    keys = checkpoint.names()
    for name in names:
        if name in keys:
            return checkpoint.read(name.encode(errors="surrogateescape"))
    raise StatusError(f"the checkpoint has no such variable{nearest_hint(names[0], keys)}")


def _checked(value: Attribute, declared: Type, name: str) -> Attribute:
    found = getattr(value, "type", declared)
    if found.element is not declared.element:
        raise Error(f"the variable '{name}' holds {declared.element}, but the checkpoint has {found.element}")
    if not shapes_compatible(found.shape, declared.shape):
        wanted, stored = (str(list(each.shape or ())).replace("None", "?") for each in (declared, found))
        raise Error(f"the variable '{name}' has the shape {wanted}, but the checkpoint has {stored}")
    return value
