"""A GraphDef has no init op and no assets, so its tables must fill themselves before their first use."""

import os
from collections import defaultdict
from collections.abc import Mapping

from tfopt.dialects.tf.edge_names import is_control, spell_control, split_input
from tfopt.errors import Error
from tfopt.models.graph.edges import needed_nodes
from tfopt.models.saved_model import folder
from tfopt.models.serving.request import TrainedModel
from tfopt.protos.schema import Message, new

_TABLES = ("HashTable", "MutableHashTable", "MutableDenseHashTable")
_FILLERS = ("InitializeTable", "LookupTableImport")
_READERS = ("Restore", "RestoreSlice", "RestoreV2")
_CALLS = ("StatefulPartitionedCall", "PartitionedCall")


def fix_asset_paths(model: TrainedModel, nodes: Mapping[str, Message]) -> list[str]:
    """Make constants of the tensors that loading feeds with the paths of assets. Return those paths."""
    paths = []
    for asset in folder.asset_files(model.meta_graph) if model.saved_model else ():
        paths.append(os.path.join(model.saved_model or "", "assets", asset.filename))
        if not os.path.realpath(paths[-1]).startswith(os.path.join(model.saved_model or "", "")):
            raise Error(f"the asset '{asset.filename}' lies outside the model's folder")
        if node := nodes.get(split_input(asset.tensor_info.name)[0]):
            node.CopyFrom(new("NodeDef", name=node.name, op="Const"))
            tensor = node.attr["value"].tensor
            tensor.dtype = node.attr["dtype"].type = new("TensorProto", dtype="DT_STRING").dtype
            tensor.string_val.append(os.fsencode(paths[-1]))
    return paths


def fill_tables_first(model: TrainedModel, nodes: Mapping[str, Message], needed: set[str]) -> set[str]:
    """Let the needed users of each table wait for the nodes that fill it, and return all that these need.

    To fill a table again with the same entries costs little, and is no error.
    """
    tables = sorted(name for name in needed if nodes[name].op.startswith(_TABLES))
    if not tables:
        return set()
    users = defaultdict(list)
    for node in nodes.values():
        for text in node.input:
            users[split_input(text)[0]].append(node)
    at_load = needed_nodes(nodes, filter(None, [folder.init_op_name(model.meta_graph)]))
    restoring = needed_nodes(nodes, [model.meta_graph.saver_def.restore_op_name])
    readers = (name for name, node in nodes.items() if node.op in _READERS)
    restoring |= {user.name for name in readers for user in users[name]}  # a bare GraphDef names no saver
    added: set[str] = set()
    for table in tables:
        fillers = [node for node in users[table] if _fills(node, at_load) and node.name not in restoring]
        if nodes[table].op.startswith("Mutable") and any(node.name in restoring for node in users[table]):
            raise Error(
                f"the table '{table}' is mutable and lives in the checkpoint, so no GraphDef can hold it"
            )
        if not fillers and not any(node.op in _CALLS or "Insert" in node.op for node in users[table]):
            raise Error(f"nothing in the model fills the table '{table}', so its lookups could not work")
        before = needed_nodes(nodes, _without_assignments(nodes, fillers))
        for user in users[table]:
            if user.name in needed and user.name not in before:
                user.input.extend(spell_control(each.name) for each in fillers if each.name not in needed)
        added |= before
    return added


def _fills(node: Message, at_load: set[str]) -> bool:
    return bool(node.op.startswith(_FILLERS) or (node.name in at_load and node.op in _CALLS))


def _without_assignments(nodes: Mapping[str, Message], fillers: list[Message]) -> list[str]:
    """The fillers need not wait for a variable to get the path of an asset: it has that value already."""
    names = [each.name for each in fillers]
    for name in needed_nodes(nodes, names):
        waits = [text for text in nodes[name].input if is_control(text) and text[1:] in nodes]
        for text in waits:
            if nodes[text[1:]].op == "AssignVariableOp":
                nodes[name].input.remove(text)
    return names
