"""All of a SavedModel but the graphs that are worked on, kept so that the folder can be written again."""

import hashlib
import os
from collections.abc import Collection, Sequence

from tfopt.errors import Error
from tfopt.models.saved_model import copying, folder
from tfopt.models.saved_model.references import drop_stale_contexts
from tfopt.protos.formats import InputFile
from tfopt.protos.reading import parse_message
from tfopt.protos.schema import Message, new
from tfopt.protos.writing import serialize


class SavedModel:
    """`meta_graphs` are the one with these tags, or without tags, all. They may be edited.

    A folder may have both `saved_model.pb` and `saved_model.pbtxt`, and `main_file` is either.
    """

    def __init__(self, path: str, main_file: InputFile, tags: Collection[str] | None) -> None:
        self._shown_path = path
        self.path = os.path.realpath(path)
        self._main_name = os.path.basename(main_file.path)
        self._proto = parse_message(main_file, new("SavedModel", "saved_model"))
        self._digest = hashlib.sha256(serialize(self._proto)).digest()
        self.meta_graphs: list[Message] = (
            list(self._proto.meta_graphs) if tags is None else [folder.with_tags(self._proto, tags)]
        )
        if not self.meta_graphs:
            raise Error("the SavedModel has no graph")
        self.tag_sets = [list(each.meta_info_def.tags) for each in self._proto.meta_graphs]
        self.has_variables = folder.has_variables(self._proto)

    def check_file(self, target: str) -> None:
        if os.path.realpath(target).startswith(os.path.join(self.path, "")):
            raise Error(f"cannot write '{target}': that would change the input '{self._shown_path}'")

    def check_folder(self, target: str) -> None:
        copying.check_target(self.path, target, self._shown_path)

    def write(self, target: str, graphs: Sequence[Message]) -> None:
        """Write a copy of the folder, with one of these GraphDefs in each of the `meta_graphs`."""
        for meta_graph, graph in zip(self.meta_graphs, graphs, strict=True):
            drop_stale_contexts(meta_graph, graph)
            meta_graph.graph_def.CopyFrom(graph)
        data = serialize(self._proto)
        is_changed = hashlib.sha256(data).digest() != self._digest
        is_changed |= self._main_name != os.path.basename(folder.main_file(self.path))
        if self._main_name.endswith(".pbtxt"):
            data = serialize(self._proto, as_text=True)
        copying.write_folder(self.path, target, self._main_name, data, is_changed)
