"""Bring the signatures of a MetaGraphDef in line with a graph that was given other inputs."""

from collections.abc import Collection, Iterator, Mapping

from tfopt.dialects.tf.edge_names import Endpoint, split_input
from tfopt.models.lossless.recorded_shapes import known_shapes, replace_shape
from tfopt.protos.dtypes import shape_of
from tfopt.protos.schema import Message


def refit_signatures(
    meta_graph: Message, placeholders: Mapping[Endpoint, Message], reshaped: Collection[str]
) -> None:
    """`placeholders` give the fed tensors, and the `reshaped` nodes have lost their recorded shapes."""
    stale = []
    for signature in meta_graph.signature_def.values():
        for info in (*signature.inputs.values(), *signature.outputs.values()):
            if node := placeholders.get(split_input(info.name)):
                if node.name != split_input(info.name)[0]:
                    info.name = f"{node.name}:0"
                info.dtype = node.attr["dtype"].type
                if "shape" in node.attr:
                    info.tensor_shape.CopyFrom(node.attr["shape"].shape)
            elif split_input(info.name)[0] in reshaped:
                stale.append(info)
    shapes = known_shapes(meta_graph.graph_def, [split_input(info.name) for info in stale])
    for info in stale:
        replace_shape(info.tensor_shape, shapes[split_input(info.name)])

    changed = {*reshaped, *(node.name for node in placeholders.values())}
    for key, function in _signature_functions(meta_graph.object_graph_def):
        if key in meta_graph.signature_def:
            signature = meta_graph.signature_def[key]
            _refit_specs(function.canonicalized_input_signature, signature.inputs, changed)
            _refit_specs(function.output_signature, signature.outputs, changed)


def _signature_functions(objects: Message) -> Iterator[tuple[str, Message]]:
    """Each signature's key, with the SavedConcreteFunction that `tf.saved_model.load` uses for it."""
    nodes = dict(enumerate(objects.nodes))
    for holder in nodes.values():
        if holder.user_object.identifier == "signature_map":
            for child in (each for each in holder.children if each.node_id in nodes):
                name = nodes[child.node_id].bare_concrete_function.concrete_function_name
                if name in objects.concrete_functions:
                    yield child.local_name, objects.concrete_functions[name]


def _refit_specs(structure: Message, infos: Mapping[str, Message], changed: Collection[str]) -> None:
    """A TensorSpec stands for the tensor that has its key, or else its name, in the signature."""
    pending = [("", structure)]
    while pending:
        key, value = pending.pop()
        pending += value.dict_value.fields.items()
        pending += (("", each) for each in (*value.tuple_value.values, *value.list_value.values))
        name = key or value.tensor_spec_value.name
        if (
            value.HasField("tensor_spec_value")
            and name in infos
            and split_input(infos[name].name)[0] in changed
        ):
            replace_shape(value.tensor_spec_value.shape, shape_of(infos[name].tensor_shape))
