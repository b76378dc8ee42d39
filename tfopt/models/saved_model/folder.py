"""Find a MetaGraphDef, and the other parts of a SavedModel, in its folder."""

import os
from collections.abc import Collection, Sequence

from google.protobuf.message import DecodeError

from tfopt.models.graph.versions import check_versions
from tfopt.protos.formats import CHUNKED, SNIFFED_BYTES, InputFile
from tfopt.protos.reading import read_message
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError

MAIN_FILES = ("saved_model.pb", "saved_model.pbtxt")
CHECKPOINT_PREFIX = "variables/variables"
INIT_SIGNATURE = "__saved_model_init_op"
VARIABLE_OPS = ("VarHandleOp", "Variable", "VariableV2")

_CHUNKED_FILE = "saved_model.cpb"
_INIT_COLLECTIONS = ("saved_model_main_op", "legacy_init_op")
_ASSETS_COLLECTION = "saved_model_assets"
_DEBUG_INFO = "debug/saved_model_debug_info.pb"


def read_meta_graph(folder: str, tags: Collection[str]) -> Message:
    """The one that has exactly these tags."""
    meta_graph = with_tags(read_message(main_file(folder), new("SavedModel", "saved_model")), tags)
    check_versions(meta_graph.graph_def)
    return meta_graph


def with_tags(model: Message, tags: Collection[str]) -> Message:
    meta_graphs = model.meta_graphs
    for meta_graph in meta_graphs:
        if set(meta_graph.meta_info_def.tags) == set(tags):
            return meta_graph
    available = ", ".join(_spell_tags(each.meta_info_def.tags) for each in meta_graphs) or "none"
    raise StatusError(
        f"Could not find meta graph def matching supplied tags: {_spell_tags(tags)}. "
        f"The model has {available}.",
        "NOT_FOUND",
    )


def _spell_tags(tags: Collection[str]) -> str:
    return " ".join(["{", *tags, "}"])


def main_file(folder: str) -> str:
    for name in MAIN_FILES:
        if os.path.isfile(path := os.path.join(folder, name)):
            return path
    if os.path.isfile(path := os.path.join(folder, _CHUNKED_FILE)):
        raise StatusError(f"'{path}' is {CHUNKED}", "UNIMPLEMENTED")
    if os.path.isdir(folder):
        cause = f"it has no {' or '.join(MAIN_FILES)}"
    elif os.path.isfile(folder):
        with open(folder, "rb") as stream:
            other = InputFile(folder, stream.read(SNIFFED_BYTES)).foreign_format
        cause = f"it is {other or 'a file, and a SavedModel is a folder'}"
    else:
        cause = "there is no such folder"
    raise StatusError(f"'{folder}' is not a SavedModel: {cause}", "NOT_FOUND")


def has_variables(model: Message) -> bool:
    return any(node.op in VARIABLE_OPS for each in model.meta_graphs for node in each.graph_def.node)


def read_debug_infos(folder: str) -> list[Message]:
    """The model's GraphDebugInfo, if it has one."""
    path = os.path.join(folder, _DEBUG_INFO)
    return [read_message(path, new("GraphDebugInfo"))] if os.path.isfile(path) else []


def init_op_name(meta_graph: Message) -> str | None:
    if INIT_SIGNATURE in meta_graph.signature_def:
        outputs = meta_graph.signature_def[INIT_SIGNATURE].outputs
        if INIT_SIGNATURE not in outputs:
            raise StatusError(f"Could not find output {INIT_SIGNATURE}", "FAILED_PRECONDITION")
        return str(outputs[INIT_SIGNATURE].name)
    for key in _INIT_COLLECTIONS:
        if key in meta_graph.collection_def:
            names = meta_graph.collection_def[key].node_list.value
            if len(names) != 1:
                raise StatusError(
                    f"Expected exactly one main op in the collection '{key}'", "FAILED_PRECONDITION"
                )
            return str(names[0])
    return None


def asset_files(meta_graph: Message) -> Sequence[Message]:
    if meta_graph.asset_file_def or _ASSETS_COLLECTION not in meta_graph.collection_def:
        return list(meta_graph.asset_file_def)
    packed = meta_graph.collection_def[_ASSETS_COLLECTION].any_list.value
    try:
        return [new("AssetFileDef", "saved_model").FromString(each.value) for each in packed]
    except DecodeError:
        raise StatusError(f"The collection '{_ASSETS_COLLECTION}' is corrupt", "DATA_LOSS") from None
