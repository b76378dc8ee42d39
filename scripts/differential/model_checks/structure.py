"""What can be told about a rewrite from the protos alone, with no use of tfopt's code.

A node is known by its key: the name of its library function, which is empty in the main graph, and its own.
"""

from tensorflow.core.framework import variable_pb2
from tensorflow.core.protobuf import control_flow_pb2
from tensorflow.python.framework import op_def_registry

IDENTITIES = ("Identity", "IdentityN")

_STATEFUL_WITHOUT_EFFECT = ("VarHandleOp", "VariableV2", "HashTableV2")
_REF_WRITERS = ("Assign", "AssignAdd", "AssignSub", "ScatterUpdate", "ApplyGradientDescent", "ApplyMomentum")


def source_of(text):
    """The node that an input names."""
    return text.removeprefix("^").partition(":")[0]


def bodies(graph):
    return {"": graph.node} | {each.signature.name: each.node_def for each in graph.library.function}


def nodes_by_key(graph):
    return {(function, node.name): node for function, nodes in bodies(graph).items() for node in nodes}


def identities(graph):
    return {key for key, node in nodes_by_key(graph).items() if node.op in IDENTITIES}


def unconsumed(graph):
    consumed = {source_of(text) for node in graph.node for text in node.input}
    return [node.name for node in graph.node if node.name not in consumed]


def spell(key):
    return "@".join(filter(None, reversed(key)))


def names_used_by(meta_graph):
    """The keys of the nodes that signatures, the saver, assets, collections and the object graph name."""
    saver, objects = meta_graph.saver_def, meta_graph.object_graph_def.nodes
    names = [saver.filename_tensor_name, saver.save_tensor_name, saver.restore_op_name]
    names += [asset.tensor_info.name for asset in meta_graph.asset_file_def]
    for signature in meta_graph.signature_def.values():
        names += [info.name for info in (*signature.inputs.values(), *signature.outputs.values())]
    for key, collection in meta_graph.collection_def.items():
        names += collection.node_list.value
        kind = {
            "cond_context": control_flow_pb2.CondContextDef,
            "while_context": control_flow_pb2.WhileContextDef,
        }.get(key, variable_pb2.VariableDef if key.endswith(("variables", "global_step")) else None)
        for packed in collection.bytes_list.value if kind else ():
            names += _strings(kind.FromString(packed))
    captured = [each.captured_tensor for each in objects if each.HasField("captured_tensor")]
    keys = {("", source_of(name)) for name in names}
    keys |= {("", each.constant.operation) for each in objects}
    keys |= {(each.concrete_function, source_of(each.name)) for each in captured}
    return keys & nodes_by_key(meta_graph.graph_def).keys()


def _strings(value):
    if isinstance(value, str):
        yield value
    elif hasattr(value, "ListFields"):
        for _, field in value.ListFields():
            yield from _strings(field)
    elif hasattr(value, "items"):
        yield from _strings([*value.keys(), *value.values()])
    elif not isinstance(value, int | float | bytes):
        for item in value:
            yield from _strings(item)


def damage(before, after, needed):
    """Yield what a pass did beyond removing identities that nobody names, and rewiring their users."""
    old, new = nodes_by_key(before), nodes_by_key(after)
    needed = needed | {("", name) for name in unconsumed(before)}
    for key in sorted(new.keys() - old.keys()):
        yield f"{spell(key)} is new"
    for key, node in old.items():
        if key not in new:
            if node.op not in IDENTITIES or key in needed:
                yield f"{spell(key)} ({node.op}) is gone"
        elif (node.op, node.device, node.attr) != (new[key].op, new[key].device, new[key].attr):
            yield f"{spell(key)} has another op, device or attribute"
        elif "_class" in node.attr:
            partners = [(key[0], text.decode().removeprefix("loc:@")) for text in node.attr["_class"].list.s]
            for partner in partners:
                if partner in old and partner not in new:
                    yield f"{spell(partner)} is gone, but {spell(key)} is colocated with it"
    new_bodies = bodies(after)
    for function, nodes in bodies(before).items():
        yield from _reordered(function, nodes, new_bodies.get(function, ()))


def _reordered(function, old_nodes, new_nodes):
    """Each node must come after the same effects. In a function, which runs as a whole, each effect must."""
    effects = [node.name for node in old_nodes if _has_effect(node)]
    old, new = _followers(old_nodes, effects), _followers(new_nodes, effects)
    watched = set(effects) if function else {node.name for node in new_nodes}
    for effect in effects:
        for name in sorted((old[effect] ^ new[effect]) & watched)[:1]:
            change = "no longer" if name in old[effect] else "now"
            yield f"{spell((function, name))} {change} waits for {effect}"


def _has_effect(node):
    definition = op_def_registry.get(node.op)
    is_stateful = definition is None or definition.is_stateful or node.op in _REF_WRITERS
    return is_stateful and node.op not in _STATEFUL_WITHOUT_EFFECT


def _followers(nodes, starts):
    users = {}
    for node in nodes:
        for text in node.input:
            users.setdefault(source_of(text), set()).add(node.name)
    followers = {start: set() for start in starts}
    for start, reached in followers.items():
        pending = [start]
        while pending:
            fresh = users.get(pending.pop(), set()) - reached
            reached |= fresh
            pending += fresh
    return followers
