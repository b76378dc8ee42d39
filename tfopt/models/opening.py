"""Telling what a user has named as a model, and reading its protos."""

import glob
import os
from collections.abc import Collection
from typing import NamedTuple

from tfopt.errors import Error
from tfopt.models.saved_model import folder
from tfopt.models.saved_model.stored import SavedModel
from tfopt.models.serving.checkpoint_paths import checkpoint_prefix, is_prefix
from tfopt.models.serving.request import TrainedModel
from tfopt.protos.formats import InputFile
from tfopt.protos.reading import parse_message
from tfopt.protos.schema import Message, new


class StoredModel(NamedTuple):
    trained: TrainedModel
    saved_model: SavedModel | None = None
    file: str | None = None
    """The absolute path of a GraphDef or a `.meta` file."""


def open_model(
    source: str | os.PathLike[str] | bytes | InputFile | Message,
    tags: Collection[str] | None,
    is_served: bool,
) -> StoredModel | InputFile:
    """A file that holds no model comes back as such."""
    if isinstance(source, str | os.PathLike):
        path = os.fspath(source)
        if path != "-" and os.path.isdir(path):
            if meta := _meta_file_in(path):
                return _graph(InputFile.read(meta))
            return _saved_model(path, InputFile.read(folder.main_file(path)), tags, is_served)
        file = InputFile.read(path)
    elif isinstance(source, InputFile):
        file = source
    elif isinstance(source, bytes):
        file = InputFile("<bytes>", source)
    else:
        return _graph(InputFile("<object>", _bytes_of_graph(source)))
    if os.path.basename(file.path) in folder.MAIN_FILES and file.is_saved_model:
        return _saved_model(os.path.dirname(file.path) or ".", file, tags, is_served)
    return _graph(file) if file.holds_model else file


def _meta_file_in(path: str) -> str | None:
    """That of the latest checkpoint, if the folder is one of checkpoints and no SavedModel."""
    if glob.glob("saved_model.*", root_dir=path) or not glob.glob("*.meta", root_dir=path):
        return None
    return f"{checkpoint_prefix(path)}.meta"


def _bytes_of_graph(graph: Message) -> bytes:
    """TensorFlow's classes are not ours, so the message goes through its bytes."""
    if getattr(getattr(graph, "DESCRIPTOR", None), "name", None) != "GraphDef":
        raise Error(f"a model is a path, bytes or a GraphDef, not a {type(graph).__name__}")
    return bytes(graph.SerializeToString())


def _saved_model(path: str, file: InputFile, tags: Collection[str] | None, is_served: bool) -> StoredModel:
    saved_model = SavedModel(path, file, tags)
    if is_served and len(saved_model.meta_graphs) > 1:
        serving = [each for each in saved_model.meta_graphs if list(each.meta_info_def.tags) == ["serve"]]
        if not serving:
            raise Error("the SavedModel has several graphs; choose one with -tf-savedmodel-tags")
        saved_model.meta_graphs = serving[:1]
    prefix = os.path.join(path, folder.CHECKPOINT_PREFIX)
    checkpoint = prefix if is_prefix(prefix) else None
    trained = TrainedModel(saved_model.meta_graphs[0], saved_model.path, checkpoint, len(file.data))
    return StoredModel(trained, saved_model)


def _graph(file: InputFile) -> StoredModel:
    """The checkpoint of a `.meta` file is by default the one of its name."""
    meta_graph = new("MetaGraphDef", "saved_model")
    prefix, suffix = os.path.splitext(file.path)
    is_meta = suffix.lower() == ".meta"
    parse_message(file, meta_graph if is_meta else meta_graph.graph_def)
    if not meta_graph.graph_def.ListFields():
        raise Error(f"'{file.name}' is empty")
    trained = TrainedModel(
        meta_graph, None, prefix if is_meta and is_prefix(prefix) else None, len(file.data)
    )
    is_file = file.path != "-" and os.path.exists(file.path)
    return StoredModel(trained, file=os.path.abspath(file.path) if is_file else None)
