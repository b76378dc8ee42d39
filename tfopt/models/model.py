"""A GraphDef or a SavedModel as IR that passes can work on, and that can be written back."""

import copy
import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any

from tfopt import files, syntax
from tfopt.dialects.tf.model_marks import MODEL
from tfopt.errors import Error
from tfopt.ir import Operation
from tfopt.ir.nesting import room_to_recurse
from tfopt.ir.term import to_bytes
from tfopt.models.cutting import Cut, declared_ops, read_graph_def, read_meta_graph_def
from tfopt.models.graph.feeds import Boundary
from tfopt.models.lossless.writing import write_graph
from tfopt.models.saved_model import folder
from tfopt.models.saved_model.stored import SavedModel
from tfopt.opdefs.verifier import verify
from tfopt.pipeline.steps import Step
from tfopt.protos.formats import InputFile, names_graph, refuse_foreign_output
from tfopt.protos.reading import parse_message
from tfopt.protos.schema import Message, new
from tfopt.protos.writing import serialize

if TYPE_CHECKING:
    from tfopt.interpreter.machine import RunLimits
    from tfopt.pipeline.checking import ProgramMaker
    from tfopt.programs.program import Arrays, Program
    from tfopt.programs.settings import CheckSettings

_WHOLE = Cut()


class OutputFormat(Enum):
    MLIR = auto()
    GRAPH_DEF = auto()
    SAVED_MODEL = auto()


class Model:
    """`modules` has one for each graph. What no pass changes in them is written back as it was read."""

    def __init__(self, *modules: Operation) -> None:
        self.modules = modules
        self._saved_model: SavedModel | None = None
        self._graph_file: str | None = None
        self._is_from_proto = False

    @classmethod
    @room_to_recurse()
    def load(
        cls,
        source: str | os.PathLike[str] | bytes | InputFile,
        *,
        tags: Collection[str] | None = None,
        cut: Cut = _WHOLE,
    ) -> "Model":
        """Read and verify a SavedModel, a binary or text GraphDef, or MLIR text.

        `tags` choose one graph of a SavedModel. A SavedModel is given as its folder or its main file.
        """
        if isinstance(source, bytes):
            file = InputFile("<bytes>", source)
        elif isinstance(source, InputFile):
            file = source
        elif (path := os.fspath(source)) != "-" and os.path.isdir(path):
            return cls._of_saved_model(SavedModel(path, InputFile.read(folder.main_file(path)), tags), cut)
        else:
            file = InputFile.read(path)
        if os.path.basename(file.path) in folder.MAIN_FILES and file.is_saved_model:
            return cls._of_saved_model(SavedModel(os.path.dirname(file.path) or ".", file, tags), cut)
        if file.holds_model:
            return cls._of_graph_file(file, cut)
        if cut != _WHOLE:
            raise Error(f"'{file.name}' is MLIR text, and only a GraphDef or a SavedModel can be cut")
        return cls(syntax.parse(file.contents(), file.name))

    @classmethod
    def _of_saved_model(cls, saved_model: SavedModel, cut: Cut) -> "Model":
        model = cls(*(_verified(read_meta_graph_def(each, cut)) for each in saved_model.meta_graphs))
        model._saved_model = saved_model
        model._is_from_proto = True
        return model

    @classmethod
    def _of_graph_file(cls, file: InputFile, cut: Cut) -> "Model":
        graph = parse_message(file, new("GraphDef"))
        if not graph.ListFields():
            raise Error(f"'{file.name}' is empty")
        model = cls(_verified(read_graph_def(graph, cut)))
        model._is_from_proto = True
        if file.path != "-" and os.path.exists(file.path):
            model._graph_file = os.path.abspath(file.path)
        return model

    @property
    def module(self) -> Operation:
        """The module of a model with one graph."""
        self._require_one_graph()
        return self.modules[0]

    def output_format(self, path: str) -> OutputFormat:
        """What `save` would write there. Raises if that would lose part of the model, or change its input."""
        refuse_foreign_output(path)
        if self._saved_model:
            if not (path in ("-", os.devnull) or path.lower().endswith(".mlir") or names_graph(path)):
                self._saved_model.check_folder(path)
                return OutputFormat.SAVED_MODEL
            if path != "-":
                self._saved_model.check_file(path)
        elif self._graph_file and _is_same_file(self._graph_file, path):
            raise Error(f"cannot write '{path}': that would change the input")
        if names_graph(path):
            self._require_plain_graph()
            return OutputFormat.GRAPH_DEF
        self._require_one_graph()
        if path.endswith(os.sep) or (path != "-" and os.path.isdir(path)):
            raise Error("a GraphDef is written as a file: end -o in .pb, .pbtxt or .mlir")
        return OutputFormat.MLIR

    @room_to_recurse()
    def save(self, path: str | os.PathLike[str], *, in_place: bool = False) -> None:
        """Write the format that the name asks for, whole or not at all.

        Writing a graph brings its module into executor form: a copy of it, unless `in_place` is set.
        """
        path = os.fspath(path)
        match self.output_format(path):
            case OutputFormat.MLIR:
                text = syntax.to_text(self.module, debug_info=self.module.has_attr(MODEL))
                files.write_bytes(path, [to_bytes(text), b"\n"])
            case OutputFormat.GRAPH_DEF:
                graph = _graph_def(self.module, in_place)
                files.write_bytes(path, [serialize(graph, as_text=path.lower().endswith(".pbtxt"))])
            case OutputFormat.SAVED_MODEL:
                assert self._saved_model is not None
                pairs = zip(self.modules, self._saved_model.meta_graphs, strict=True)
                self._saved_model.write(path, [_graph_def(module, in_place, meta) for module, meta in pairs])

    @room_to_recurse()
    def to_bytes(self) -> bytes:
        """The model as a binary GraphDef."""
        self._require_plain_graph()
        return serialize(_graph_def(self.module, in_place=False))

    def as_written(self, module: Operation) -> "Model":
        """The model that saving and loading gives, with `module` in place of the only graph."""
        self._require_one_graph()
        model, stored = copy.copy(self), self._saved_model
        meta_graph = stored.meta_graphs[0] if stored else None
        graph = _graph_def(module, in_place=False, meta_graph=meta_graph)
        if meta_graph is None:
            model.modules = (_verified(read_graph_def(graph, _WHOLE)),)
        else:
            meta_graph = copy.deepcopy(meta_graph)
            meta_graph.graph_def.CopyFrom(graph)
            model.modules = (_verified(read_meta_graph_def(meta_graph, _WHOLE)),)
        return model

    @property
    def is_saved_model(self) -> bool:
        return self._saved_model is not None

    # Running

    @property
    def folder(self) -> str | None:
        """That of the files that it was read from, and that it may read when it runs."""
        if self._saved_model:
            return self._saved_model.path
        return os.path.dirname(self._graph_file) if self._graph_file else None

    @room_to_recurse()
    def run(
        self,
        inputs: Mapping[str, Any] | None = None,
        *,
        outputs: Sequence[str] = (),
        signature: str | None = None,
        seed: int = 0,
        **limits: int,
    ) -> "Arrays":
        """What the model, as it is now, computes from `inputs`, or else from seeded random ones.

        Arrays are named by node, by the keys of the `signature`, or by the arguments of the function so
        named. `outputs` names the nodes to fetch. `limits` may raise `max_iterations` and `max_tensor_bytes`.
        """
        from tfopt.interpreter.machine import RunLimits
        from tfopt.models.calling import Call, run_call

        program = self.program(RunLimits(**limits), self.folder)
        return run_call(program, Call(signature, Boundary(fetches=list(outputs))), inputs, seed)

    def program(self, limits: "RunLimits", folder: str | None, *, is_as_read: bool = False) -> "Program":
        """The model as something to run, many times if need be. It may read files in `folder`.

        A graph runs as it would be written. `is_as_read` promises that nothing has changed it, which saves
        that.
        """
        return self._program_maker(self.module, limits, folder, is_as_read)(self.module)

    def checking_results(
        self,
        module: Operation,
        steps: Sequence[Step],
        settings: "CheckSettings",
        folder: str | None,
        *,
        is_as_read: bool = False,
    ) -> AbstractContextManager[None]:
        """`pipeline.checking.checking_results`, for one of the `modules`, called as the model is."""
        from tfopt.pipeline.checking import checking_results

        makers = (self._program_maker(module, settings.limits, folder, each) for each in (is_as_read, False))
        return checking_results(module, steps, settings, *makers)

    def _program_maker(
        self, module: Operation, limits: "RunLimits", folder: str | None, is_as_read: bool
    ) -> "ProgramMaker":
        from tfopt.models.running import program_of

        stored = self._saved_model
        meta_graph = stored.meta_graphs[self.modules.index(module)] if stored else None
        return partial(
            program_of,
            limits=limits,
            folder=folder,
            meta_graph=meta_graph,
            home=stored.path if stored else "",
            is_as_read=is_as_read and self._is_from_proto,
        )

    def _require_one_graph(self) -> None:
        if len(self.modules) > 1:
            raise Error("the SavedModel has several graphs; choose one with -tf-savedmodel-tags")

    def _require_plain_graph(self) -> None:
        self._require_one_graph()
        if self._saved_model and self._saved_model.has_variables:
            raise Error("a GraphDef would lose the values of the model's variables; write a folder")


def _verified(module: Operation) -> Operation:
    verify(module)
    return module


def _graph_def(module: Operation, in_place: bool, meta_graph: Message | None = None) -> Message:
    """Without `in_place`, the module is a caller's, whose edits nothing has verified yet."""
    return write_graph(module if in_place else _verified(copy.deepcopy(module)), declared_ops(meta_graph))


def _is_same_file(source: str, target: str) -> bool:
    exist = target != "-" and os.path.exists(source) and os.path.exists(target)
    return exist and os.path.samefile(source, target)
