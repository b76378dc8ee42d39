"""The inputs and the outputs of a serving graph: which tensors they are, and what they are to be called."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from tfopt.dialects.tf.edge_names import CONTROL_PORT, spell_control, spell_port, split_input
from tfopt.dialects.tf.node_names import Names
from tfopt.errors import Error
from tfopt.models.graph.feeds import Boundary
from tfopt.models.graph.naming import legalize
from tfopt.models.serving.likely_outputs import likely_outputs
from tfopt.nearest import nearest_hint
from tfopt.protos.schema import Message

_DEFAULT_SIGNATURE = "serving_default"


class ServedNames(NamedTuple):
    """Each maps the name that users know to a tensor of the graph."""

    inputs: dict[str, str]
    outputs: dict[str, str]
    pinned: dict[str, str]


def served_names(
    meta_graph: Message, signature: str | None, boundary: Boundary, pinned: Collection[str]
) -> ServedNames:
    """A signature's keys name its tensors. Any other name is that of a node."""
    chosen = _signature(meta_graph, signature, is_needed=not boundary.fetches and not boundary.targets)
    input_keys, output_keys = (
        (_tensors(side) for side in (chosen.inputs, chosen.outputs)) if chosen else ({}, {})
    )
    nodes = dict.fromkeys(node.name for node in meta_graph.graph_def.node)

    def find(names: Collection[str], keys: Mapping[str, str], role: str) -> dict[str, str]:
        for name in names:
            if name in keys and split_input(keys[name])[0] not in nodes:
                raise Error(f"the signature's '{name}' is the tensor '{keys[name]}', which the graph lacks")
            if name not in keys and split_input(name)[0] not in nodes:
                hint = nearest_hint(name, keys) or nearest_hint(split_input(name)[0], nodes)
                listed = f"; the signature has {', '.join(keys)}" if keys and not hint else ""
                raise Error(f"the model has no '{name}' to use as {role}{hint}{listed}")
        return {name: keys.get(name, name) for name in names}

    pins = find(pinned, input_keys, "a pinned input")
    inputs = find([feed.name for feed in boundary.feeds], input_keys, "an input")
    outputs = find([*boundary.fetches, *boundary.targets] or output_keys, output_keys, "an output")
    taken = {split_input(tensor) for tensor in (*inputs.values(), *pins.values())}
    if outputs.keys() <= output_keys.keys():
        others = [key for key, tensor in input_keys.items() if split_input(tensor) not in taken]
        inputs |= find(others, input_keys, "an input")
    inputs = {name: tensor for name, tensor in inputs.items() if name not in pins}
    outputs = outputs or {name: name for name in likely_outputs(meta_graph.graph_def)}
    if not outputs:
        raise Error("cannot tell which nodes are the outputs; name them with -tf-output-arrays")
    return ServedNames(inputs, outputs, pins)


def signature_names(meta_graph: Message) -> list[str]:
    """Those that users call."""
    return sorted(each for each in meta_graph.signature_def if not each.startswith("__saved_model_"))


def _signature(meta_graph: Message, name: str | None, is_needed: bool) -> Message | None:
    known = signature_names(meta_graph)
    wanted = name or (known[0] if len(known) == 1 else _DEFAULT_SIGNATURE)
    if wanted in known:
        return meta_graph.signature_def[wanted]
    if name and not known:
        raise Error(f"the model has no signatures, so no '{name}'; name nodes with -tf-output-arrays")
    if name or (known and is_needed):
        hint = nearest_hint(name or "", known) or f"; choose one with -tf-signature: {', '.join(known)}"
        raise Error(f"the model has no signature '{wanted}'{hint}")
    return None


def _tensors(side: Mapping[str, Message]) -> dict[str, str]:
    """A sparse or ragged tensor is several, each with a name of its own."""
    tensors: dict[str, str] = {}
    for key, info in sorted(side.items()):
        if info.HasField("coo_sparse"):
            parts = ("indices", "values", "dense_shape")
            tensors |= {f"{key}_{part}": getattr(info.coo_sparse, f"{part}_tensor_name") for part in parts}
        elif info.HasField("composite_tensor"):
            tensors |= {f"{key}_{n}": each.name for n, each in enumerate(info.composite_tensor.components)}
        else:
            tensors[key] = info.name
    return tensors


def final_names(names: ServedNames, rename: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """The node name for each input and each output. Keys may be no node names, or be on both sides."""
    for old, new in rename.items():
        if old not in names.inputs and old not in names.outputs:
            known = [*names.inputs, *names.outputs]
            hint = nearest_hint(old, known) or f"; they are {', '.join(known)}"
            raise Error(f"cannot rename '{old}': it is no input or output{hint}")
        if not new or legalize(new) != new or new.startswith("_"):
            raise Error(f"cannot rename '{old}': '{new}' is not a valid name for a node")
    kept = {name for name in (*names.inputs, *names.outputs) if name not in rename}
    for old, new in rename.items():
        if new in kept or list(rename.values()).count(new) > 1:
            raise Error(f"cannot rename '{old}': '{new}' would name two tensors")
    taken = Names()
    inputs, outputs = (
        {name: taken.claim(rename.get(name) or _node_name(name), "_") for name in side}
        for side in (names.inputs, names.outputs)
    )
    return inputs, outputs


def _node_name(name: str) -> str:
    node, port = split_input(name)
    return legalize(f"{node}_{port}" if port else node).lstrip("_") or "value"


def rename_nodes(graph: Message, wanted: Mapping[str, str], reserved: Collection[str]) -> dict[str, str]:
    """Give nodes the wanted names. Others make way for those, and for the reserved. Return all changes."""
    in_the_way = {*wanted.values(), *reserved}
    names = Names()
    for name in (*(node.name for node in graph.node), *in_the_way):
        names.claim(name)
    others = [node.name for node in graph.node if node.name in in_the_way and node.name not in wanted]
    changes = {name: names.claim(f"{name}/value", "_") for name in others}
    changes |= {old: new for old, new in wanted.items() if old != new}
    for node in graph.node if changes else ():
        node.name = changes.get(node.name, node.name)
        node.input[:] = [respelled(text, changes) for text in node.input]
    return changes


def respelled(edge: str, changes: Mapping[str, str]) -> str:
    name, port = split_input(edge)
    if name not in changes:
        return edge
    return spell_control(changes[name]) if port == CONTROL_PORT else spell_port(changes[name], port)
