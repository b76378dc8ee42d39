"""A GraphDef or a SavedModel as IR that passes can work on, and that can be written back."""

import copy
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any

from tfopt import files, syntax
from tfopt.dialects.tf.edge_names import node_in
from tfopt.dialects.tf.model_marks import LEAVES, MODEL, NEEDED_NAMES, is_serving_graph
from tfopt.errors import Error
from tfopt.ir import Operation, Type, functions
from tfopt.ir.diagnostic import each_warning_once
from tfopt.ir.nesting import room_to_recurse
from tfopt.ir.term import to_bytes
from tfopt.models import large_constants
from tfopt.models.cutting import Cut, cut_between, declared_ops, listed, read_graph_def, read_meta_graph_def
from tfopt.models.graph.feeds import Boundary, Feed
from tfopt.models.lossless.writing import write_graph
from tfopt.models.opening import StoredModel, open_model
from tfopt.models.saved_model.stored import SavedModel
from tfopt.models.serving.request import ModelSize, ServingRequest, TrainedModel
from tfopt.opdefs.verifier import verify
from tfopt.passes.definition import Pass
from tfopt.pipeline import steps_of
from tfopt.pipeline.runner import Runner, checks_itself, converts_to_stablehlo, serves, split_at_deployment
from tfopt.pipeline.steps import Step
from tfopt.protos.formats import InputFile, names_graph, refuse_foreign_output
from tfopt.protos.schema import Message, new
from tfopt.protos.writing import serialize

if TYPE_CHECKING:
    from tfopt.interpreter.machine import RunLimits
    from tfopt.models.summary.report import ModelSummary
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
        self._trained: TrainedModel | None = None
        """What it was read from, as long as a serving graph may yet be made of it."""
        self._origin: SavedModel | None = None
        """The SavedModel that it is the serving graph of."""
        self.size_as_read: ModelSize | None = None
        """Of the graph and the checkpoint that a serving graph was made from."""
        self.size_as_saved: ModelSize | None = None
        """Of the serving graph that `save` wrote last."""
        self.largest_difference: float | None = None
        """What the check of `tf-optimize-for-inference` found, if it could run."""

    @classmethod
    @room_to_recurse()
    def load(
        cls,
        source: "str | os.PathLike[str] | bytes | InputFile | Message",
        *,
        tags: Collection[str] | None = None,
        inputs: Mapping[str, Sequence[int | None] | None] | Sequence[str] = (),
        outputs: Sequence[str] = (),
        signature: str | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
        input_values: Mapping[str, Any] | None = None,
        rename: Mapping[str, str] | None = None,
        cut: Cut = _WHOLE,
        for_serving: bool = False,
    ) -> "Model":
        """Read and verify a SavedModel, a GraphDef as a file, bytes or an object, a `.meta` file, or MLIR.

        `tags` choose one graph of a SavedModel, which is given as its folder or its main file. `inputs` are
        names, or have a shape for each. With `for_serving`, or any argument from `inputs` to `rename`, the
        model is its serving graph: a GraphDef of what the outputs need, with the values of the variables.
        """
        if inputs or outputs:
            cut, for_serving = cut_between(inputs, outputs), True
        prefix = None if checkpoint is None else os.fspath(checkpoint)
        request = ServingRequest(signature, prefix, input_values or {}, rename or {})
        is_served = for_serving or request != ServingRequest()
        stored = open_model(source, None if tags is None else listed(tags), is_served)
        if isinstance(stored, InputFile):
            if cut != _WHOLE or request != ServingRequest():
                raise Error(f"'{stored.name}' is MLIR text, and only a GraphDef or a SavedModel can be cut")
            return cls(syntax.parse(stored.contents(), stored.name))
        model = cls()
        model._is_from_proto, model._graph_file = True, stored.file
        model._saved_model, model._trained = stored.saved_model, stored.trained
        if is_served:
            model._serve(stored.trained, cut, request)
        elif stored.saved_model:
            model.modules = tuple(
                _verified(read_meta_graph_def(each, cut)) for each in stored.saved_model.meta_graphs
            )
        else:
            model.modules = (_verified(read_graph_def(stored.trained.meta_graph.graph_def, cut)),)
            model._trained = stored.trained.without_graph()
        return model

    def _serve(self, trained: TrainedModel, cut: Cut, request: ServingRequest) -> None:
        from tfopt.models.serving.reading import read_serving_graph

        module, self.size_as_read = read_serving_graph(trained, cut, request)
        self.modules = (_verified(module),)
        self._origin, self._saved_model, self._trained = self._saved_model, None, None
        self._is_from_proto = True

    @room_to_recurse()
    def prepare_for(self, steps: Sequence[Step], feeds: Sequence[Feed] = ()) -> None:
        """Become the serving graph, if the steps work on that. To load the model as that is quicker."""
        if serves(steps) and self.module.has_attr(MODEL) and not is_serving_graph(self.module):
            self._serve_as_it_is(self._chosen_outputs(), feeds)

    def restored(self, outputs: Sequence[str]) -> "Model":
        """For a `.meta` file, a model of these outputs that has the checkpoint's values. Else the model."""
        if self._saved_model or not (self._trained and self._trained.checkpoint):
            return self
        model = copy.copy(self)
        model._serve_as_it_is(outputs or self._chosen_outputs())
        return model

    def _serve_as_it_is(self, outputs: Sequence[str], feeds: Sequence[Feed] = ()) -> None:
        trained = self._trained or TrainedModel(new("MetaGraphDef", "saved_model"))
        meta_graph = copy.deepcopy(trained.meta_graph)
        meta_graph.graph_def.CopyFrom(_graph_def(self.module, False, meta_graph))
        cut = Cut(Boundary(feeds, outputs), with_shapes=bool(feeds))
        self._serve(trained._replace(meta_graph=meta_graph), cut, ServingRequest())

    def _chosen_outputs(self) -> list[str]:
        """The nodes that a user has named as outputs, if any."""
        main = functions.functions_in(self.module)[0]
        if self._saved_model or main.has_attr(NEEDED_NAMES):
            return []
        fetched = {node_in(name): None for name in functions.entry_names(main, "outputs")}
        leaves = set(main.strings(LEAVES) or ()).difference(functions.entry_names(main, "control_outputs"))
        return [] if fetched.keys() == leaves else list(fetched)

    @room_to_recurse()
    def apply(
        self,
        pipeline: str,
        *,
        passes: Iterable[Pass] = (),
        check_results: "bool | CheckSettings | None" = None,
    ) -> "Model":
        """Run passes, and return the model. They are written as for `-pass-pipeline`: `a,b{option=1}`.

        Besides ours, they may be among `passes`. By default, only `tf-optimize-for-inference` checks results,
        and passes after it go unchecked.
        """
        from tfopt.programs.settings import CheckSettings

        steps = steps_of(pipeline, passes)
        self.prepare_for(steps)
        settings = check_results if isinstance(check_results, CheckSettings) else None
        if check_results is True or (check_results is None and checks_itself(steps)):
            settings = CheckSettings(is_quick=check_results is None)
        checked, unchecked = split_at_deployment(steps) if check_results is None else (steps, ())
        for module in self.modules:
            checking = (
                self.checking_results(module, checked, settings, self.folder) if settings else nullcontext()
            )
            with files.holding_side_outputs(), each_warning_once():
                runner = Runner()
                runner.start(steps, module)
                with checking:
                    runner.advance(checked, module)
                runner.advance(unchecked, module)
        return self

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
        elif self._origin and path != "-":
            self._origin.check_file(path)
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
            case OutputFormat.GRAPH_DEF if is_serving_graph(self.module):
                as_text = path.lower().endswith(".pbtxt")
                pieces, self.size_as_saved = _serving_graph(self.module, in_place, as_text)
                files.write_bytes(path, pieces)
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
        if is_serving_graph(self.module):
            return b"".join(_serving_graph(self.module, in_place=False, as_text=False)[0])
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

    # Summaries

    @room_to_recurse()
    def summary(self) -> "ModelSummary":
        """The inputs, outputs, signatures, parameters and ops of the model as it is now."""
        from tfopt.models.summary.of_graphs import summarize_graph
        from tfopt.models.summary.of_modules import summarize_module

        module = self.modules[0] if self._saved_model else self.module
        if not module.has_attr(MODEL):
            return summarize_module(module)
        stored = StoredModel(
            self._trained or TrainedModel(new("MetaGraphDef", "saved_model")), self._saved_model
        )
        outputs = [] if self._saved_model else self._chosen_outputs()
        if is_serving_graph(module):
            outputs = functions.entry_names(functions.functions_in(module)[0], "outputs")
        light = _verified(copy.deepcopy(module))
        large_constants.take_out(light)
        return summarize_graph(stored, _graph_def(light, True, stored.trained.meta_graph), outputs)

    @classmethod
    @room_to_recurse()
    def summary_of(
        cls,
        source: "str | os.PathLike[str] | bytes | InputFile | Message",
        *,
        tags: Collection[str] | None = None,
    ) -> "ModelSummary":
        """That of a model as it is stored. This is much quicker than to load it, and it need not be valid."""
        from tfopt.models.summary.of_graphs import summarize_graph

        stored = open_model(source, None if tags is None else listed(tags), is_served=False)
        if isinstance(stored, InputFile):
            return cls.load(stored).summary()
        return summarize_graph(stored, stored.trained.meta_graph.graph_def)

    # Running

    @property
    def folder(self) -> str | None:
        """That of the files that it was read from, and that it may read when it runs."""
        if saved_model := self._saved_model or self._origin:
            return saved_model.path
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

        if not isinstance(inputs, Mapping | None):
            raise Error(f"the inputs are a dictionary of arrays by name, not a {type(inputs).__name__}")
        program = self.restored(listed(outputs)).program(RunLimits(**limits), self.folder)
        return run_call(program, Call(signature, Boundary(fetches=listed(outputs))), inputs, seed)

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
        from tfopt.pipeline.checking import checking_if_possible, checking_results

        if serves(steps):
            settings = settings._replace(change=settings.change._replace(drops_checks=True))
        if is_serving_graph(module):
            types = {**_input_types(module), **settings.change.types}
            settings = settings._replace(change=settings.change._replace(types=types))
        before, after = (
            self._program_maker(module, settings.limits, folder, each, converts_to_stablehlo(steps))
            for each in (is_as_read, False)
        )
        if checks_itself(steps):
            note = partial(setattr, self, "largest_difference")
            return checking_if_possible(module, steps, settings, before, after, note)
        return checking_results(module, steps, settings, before, after)

    def _program_maker(
        self,
        module: Operation,
        limits: "RunLimits",
        folder: str | None,
        is_as_read: bool,
        as_one_call: bool = False,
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
            as_one_call=as_one_call,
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


def _input_types(module: Operation) -> dict[str, Type]:
    """Those with static shapes, which may be narrower than what their nodes record."""
    main = functions.functions_in(module)[0]
    inputs = zip(functions.entry_names(main, "inputs"), functions.type_of(main).inputs, strict=False)
    return {name: type for name, type in inputs if type.static_shape is not None}


def _graph_def(module: Operation, in_place: bool, meta_graph: Message | None = None) -> Message:
    """Without `in_place`, the module is a caller's, whose edits nothing has verified yet."""
    return write_graph(module if in_place else _verified(copy.deepcopy(module)), declared_ops(meta_graph))


def _serving_graph(module: Operation, in_place: bool, as_text: bool) -> tuple[list[bytes], ModelSize]:
    from tfopt.models.serving.writing import write_serving_graph

    return write_serving_graph(module if in_place else _verified(copy.deepcopy(module)), as_text)


def _is_same_file(source: str, target: str) -> bool:
    exist = target != "-" and os.path.exists(source) and os.path.exists(target)
    return exist and os.path.samefile(source, target)
