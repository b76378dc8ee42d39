"""A model as a program: nodes are fed and fetched by name, as in a TensorFlow session."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.edge_names import CONTROL_PORT, spell_port, split_input
from tfopt.dialects.tf.state_names import declared_variables, given_values
from tfopt.dialects.tf_executor import SINK, graph_of, has_control_flow, is_control, unwrapped
from tfopt.dialects.tf_executor.dataflow import Dataflow
from tfopt.dialects.tf_executor.prerequisites import SWITCHES, Prerequisites
from tfopt.dialects.tf_executor.schedule import Schedule, needed_ops
from tfopt.errors import Error
from tfopt.interpreter.data import constant_array, dereferenced, variable_named
from tfopt.interpreter.machine import ProgramFailure, RunLimits, located
from tfopt.interpreter.planning import Planner
from tfopt.interpreter.policy import DECLINES
from tfopt.interpreter.running import under
from tfopt.interpreter.surroundings import ModelFiles, Surroundings, surroundings_of
from tfopt.ir import TOKEN, UNKNOWN_LOC, Builder, Operation, TensorType, Type, Value, clone, functions
from tfopt.ir.nesting import room_to_recurse
from tfopt.models.graph.feeds import Boundary
from tfopt.models.lossless.records import record_in, recorded_name
from tfopt.models.saved_model import folder
from tfopt.nearest import nearest_hint
from tfopt.opdefs import Trait, has_trait
from tfopt.opdefs.type_rules import drop_ref
from tfopt.programs.program import Arrays, Entry, EntryInput, Observation, Program
from tfopt.protos.dtypes import shape_of, signature_shape
from tfopt.protos.schema import Message

_DEFAULT_SIGNATURE = "serving_default"
_TABLE_INITIALIZER = "init_all_tables"

_Feeds = Mapping[str, tuple[Value, EntryInput]]
"""For the name of each input, the value that it stands in for."""


class GraphProgram(Program):
    """`module` is a graph just as it was read. `meta_graph` and `home` are those of its SavedModel.

    `outputs` are those of a serving graph, which a GraphDef does not record.
    With `as_one_call`, its one entry takes all inputs and gives all outputs, as a function made of it will.
    """

    def __init__(
        self,
        module: Operation,
        limits: RunLimits,
        files: ModelFiles,
        meta_graph: Message | None = None,
        home: str = "",
        outputs: Sequence[str] = (),
        as_one_call: bool = False,
    ) -> None:
        super().__init__(limits, files)
        self.module = _without_opaque_ops(module)
        self._meta_graph = meta_graph
        self._outputs = [spell_port(*split_input(text)) for text in outputs]
        self._as_one_call = as_one_call
        self._home = os.path.abspath(home)
        self._main = functions.functions_in(self.module)[0]
        graph = graph_of(self._main)
        assert graph is not None
        self.graph = graph
        names = functions.entry_names(self._main, "inputs")
        self._nodes: dict[str, Sequence[Value]] = {
            name: [argument] for name, argument in zip(names, self._main.body.arguments, strict=False)
        }
        for op in graph.body:
            if op.name != SINK and (name := recorded_name(unwrapped(op).where)):
                self._nodes[name] = [result for result in op.results if result.type is not TOKEN]
        self._names = {
            value: spell_port(name, port)
            for name, values in self._nodes.items()
            for port, value in enumerate(values)
        }
        self._leaves = self._main.strings(model_marks.LEAVES) or []

    def value(self, tensor: str) -> Value:
        """That of `node`, `node:1` or `^node`. A node with no outputs stands for its control result."""
        name, port = split_input(tensor)
        if name not in self._nodes:
            raise Error(f"the graph has no node '{name}'{nearest_hint(name, self._nodes)}")
        values = self._nodes[name]
        if port != CONTROL_PORT and port >= max(len(_data(values)), 1):
            raise Error(f"the node '{name}' has no output {port}")
        return values[port]

    # Entries

    def entry(
        self, signature: str | None, boundary: Boundary, with_shapes: bool, given: Collection[str]
    ) -> Entry:
        """A signature, unless nodes are named. In a graph, the `given` names may be of any nodes."""
        if self._meta_graph is not None and (signature or not any(boundary)):
            if any(boundary):
                raise Error("name either a signature or nodes, but not both")
            return self._signature_entry(signature)
        if signature:
            raise Error(
                "a GraphDef has no functions or signatures to choose from; name nodes with -tf-output-arrays"
            )
        variables = declared_variables(self.module)
        feeds = {name: self._feed(name) for name in given if name not in variables and self._has(name)}
        for each in boundary.feeds:
            value, known = self._feed(each.name)
            type = TensorType(each.shape if with_shapes else known.type.shape, known.type.element)
            if each.element not in (None, type.element):
                raise Error(
                    f"the input '{each.name}' has elements of type {type.element}, not {each.element}"
                )
            if with_shapes or not any(value is other for other, _ in feeds.values()):
                name = next((name for name, (other, _) in feeds.items() if other is value), each.name)
                feeds[name] = value, EntryInput(name, type)
        outputs = [*boundary.fetches, *(f"^{name}" for name in boundary.targets)]
        outputs = outputs or self._outputs or self._default_outputs(feeds)
        return GraphEntry(self, "the graph", feeds, {name: self.value(name) for name in outputs})

    def entries(self) -> list[Entry]:
        if signatures := self._signature_names():
            return list(map(self._signature_entry, signatures))
        tensors = [spell_port(*split_input(text)) for text in functions.entry_names(self._main, "outputs")]
        tensors = [*(self._outputs or tensors), *functions.entry_names(self._main, "control_outputs")]
        tensors = [tensor for tensor in tensors if not self._is_loose_end(tensor)]
        if self._as_one_call:
            feeds = {name: self._feed(name) for name in functions.entry_names(self._main, "inputs")}
            return [GraphEntry(self, "the graph", feeds, {tensor: self.value(tensor) for tensor in tensors})]
        groups: dict[str, list[str]] = {}
        for tensor in tensors:
            is_separate = self._main.has_attr(model_marks.FETCHED_SEPARATELY)
            groups.setdefault(
                f"the node '{split_input(tensor)[0]}'" if is_separate else "the graph", []
            ).append(tensor)
        return [
            GraphEntry(self, name, {}, {tensor: self.value(tensor) for tensor in group})
            for name, group in groups.items()
        ]

    def counterpart(self, entry: Entry, renamed: Mapping[str, str]) -> Entry:
        if entry.name in self._signature_names():
            return self._signature_entry(entry.name)
        outputs = [renamed.get(name, name) for name in entry.outputs]
        if isinstance(entry.program, GraphProgram) and not renamed:
            nodes = {split_input(name)[0] for name in outputs} & self._nodes.keys()
            for name in sorted(nodes.intersection(entry.program._leaves).difference(self._leaves)):
                raise Error(f"the output '{name}' is now consumed by another node, so tools will not find it")
        inputs = (renamed.get(name, name) for name, each in entry.inputs.items() if not each.is_variable)
        feeds = {name: self._feed(name, is_required=False) for name in inputs if self._has(name)}
        return GraphEntry(self, entry.name, feeds, {name: self.value(name) for name in outputs})

    def _default_outputs(self, feeds: _Feeds) -> list[str]:
        """The nodes that nothing consumes, but for unused placeholders and for those that give no value."""
        fed = {value for value, _ in feeds.values()}
        values = {name: self.value(name) for name in self._leaves if not self._is_loose_end(name)}
        computed = [name for name, value in values.items() if value.op is not None or value in fed]
        return [name for name in computed if not is_control(values[name])] or computed or self._leaves

    def _is_loose_end(self, tensor: str) -> bool:
        """Whether it is an unused part of a v1 conditional or loop, which nobody would fetch."""
        value = self.value(tensor)
        if value.op is None or self._prerequisites is None or split_input(tensor)[0] not in self._leaves:
            return False
        op = unwrapped(value.op)
        is_pivot = (op.operands[0] if op.name == "tf.Identity" else value).defined_by(*SWITCHES)
        return bool(is_pivot) or self._prerequisites.in_loop([value])

    @cached_property
    def _prerequisites(self) -> Prerequisites | None:
        return Prerequisites(self.graph) if has_control_flow(self.graph) else None

    def _signature_names(self) -> list[str]:
        known = self._meta_graph.signature_def if self._meta_graph is not None else ()
        return sorted(name for name in known if not name.startswith("__saved_model_"))

    def _signature_entry(self, name: str | None) -> Entry:
        assert self._meta_graph is not None
        known = self._signature_names()
        name = name or (known[0] if len(known) == 1 else _DEFAULT_SIGNATURE)
        if name not in known:
            choice = (
                f"choose one with -signature: {', '.join(known)}"
                if known
                else "name nodes with -tf-output-arrays"
            )
            raise Error(f"the model has no signature '{name}'{nearest_hint(name, known) or f'; {choice}'}")
        signature = self._meta_graph.signature_def[name]
        if composite := sorted(
            key for key, info in (*signature.inputs.items(), *signature.outputs.items()) if not info.name
        ):
            raise Error(f"'{composite[0]}' of the signature '{name}' is a sparse or composite tensor")
        feeds = {}
        for key, info in sorted(signature.inputs.items()):
            value, node_input = self._feed(info.name)
            shape = node_input.type.shape if node_input.type.shape is not None else signature_shape(info)
            feeds[key] = value, EntryInput(key, TensorType(shape, node_input.type.element))
        outputs = {key: self.value(info.name) for key, info in sorted(signature.outputs.items())}
        return GraphEntry(self, name, feeds, outputs, f"the signature '{name}'")

    def _has(self, tensor: str) -> bool:
        return split_input(tensor)[0] in self._nodes

    def _feed(self, tensor: str, is_required: bool = True) -> tuple[Value, EntryInput]:
        value = self.value(tensor)
        if is_control(value):
            raise Error(f"'{tensor}' cannot be an input: its node has no such output")
        return value, EntryInput(tensor, _type_of(value), is_required)

    def placeholders(self, wanted: Iterable[Value], fed: Collection[Value]) -> _Feeds:
        """Those that the wanted values depend on."""
        needed = needed_ops(self.graph, wanted, fed)
        used = dict.fromkeys([*wanted, *(value for inputs in needed.values() for value in inputs)])
        arguments = [value for value in self._main.body.arguments if value in used]
        inner = [op.results[0] for op in needed if has_trait(unwrapped(op), Trait.IsFed)]
        return {
            self._names[value]: self._feed(
                self._names[value], not (value.op and unwrapped(value.op).operands)
            )
            for value in (*arguments, *inner)
            if value not in fed
        }

    def compute(self, schedule: Schedule, given: Mapping[Value, np.ndarray]) -> list[np.ndarray]:
        for value in schedule.given:
            if value not in given:
                raise ProgramFailure(self.graph, f"needs a value for the placeholder '{self._names[value]}'")
        feeds = {self._names[value]: array for value, array in given.items()}
        self.machine.state[Surroundings] = surroundings_of(self.machine.state)._replace(feeds=feeds)
        results = []
        for value, datum in zip(schedule.wanted, Dataflow(schedule, self.machine).run(given), strict=True):
            try:
                results.append(dereferenced(datum))
            except DECLINES as decline:
                raise located(unwrapped(value.op or self.graph), decline) from None
        return results

    def schedule(self, wanted: Sequence[Value], fed: Collection[Value]) -> Schedule:
        planner = Planner(self.machine)
        with under(self.machine.policy), room_to_recurse():
            schedule = Schedule(self.graph, planner, wanted, fed, whole=set(wanted))
            planner.finish()
        return schedule

    # Loading

    def initialize(self) -> None:
        """Restore the variables and run the init op. In a GraphDef, tables have one by convention."""
        meta_graph = self._meta_graph
        for name, value in given_values(self.module).items():
            variable_named(self.machine.state, name).value = constant_array(value)
        if meta_graph is None:
            if _TABLE_INITIALIZER in self._nodes:
                self._run_target(_TABLE_INITIALIZER, {})
            return
        paths = {
            asset.tensor_info.name: os.path.join(self._home, "assets", asset.filename)
            for asset in folder.asset_files(meta_graph)
        }
        prefix, saver = os.path.join(self._home, folder.CHECKPOINT_PREFIX), meta_graph.saver_def
        if saver.restore_op_name and os.path.exists(f"{prefix}.index"):
            self._run_target(saver.restore_op_name, paths | {saver.filename_tensor_name: prefix})
        if init_op := folder.init_op_name(meta_graph):
            self._run_target(init_op, paths)

    def _run_target(self, name: str, paths: Mapping[str, str]) -> None:
        given = {self.value(tensor): np.array(os.fsencode(path), object) for tensor, path in paths.items()}
        self.compute(self.schedule([self.value(f"^{split_input(name)[0]}")], given), given)


class GraphEntry(Entry):
    """Besides `feeds`, it takes the placeholders that it depends on, and variables without a value."""

    def __init__(
        self, session: GraphProgram, name: str, feeds: _Feeds, outputs: Mapping[str, Value], title: str = ""
    ) -> None:
        self._session = session
        self._title = title or name
        self._wanted = list(outputs.values())
        certain = {value for value, each in feeds.values() if each.is_required}
        found = session.placeholders(self._wanted, certain)
        named = {value for value, _ in feeds.values()}
        self._feeds = {
            **{key: pair for key, pair in found.items() if key in feeds or pair[0] not in named},
            **feeds,
        }
        self._schedules: dict[frozenset[Value], Schedule] = {}
        self._schedule(frozenset(value for value, each in self._feeds.values() if each.is_required) | named)
        first = self._wanted[0] if self._wanted else None
        where = (first and (unwrapped(first.op).where if first.op else first.location)) or UNKNOWN_LOC
        variables = session.unset_variables(declared_variables(session.module))
        super().__init__(
            session, name, [*(each for _, each in self._feeds.values()), *variables], list(outputs), where
        )

    def __str__(self) -> str:
        return self._title

    def input_named(self, name: str) -> EntryInput | None:
        return self.inputs.get(name) or self.inputs.get(name.removesuffix(":0"))

    def _schedule(self, fed: frozenset[Value]) -> Schedule:
        if fed not in self._schedules:
            self._schedules[fed] = self._session.schedule(self._wanted, fed)
        return self._schedules[fed]

    def compute(self, arrays: Arrays) -> Observation:
        given = {self._feeds[name][0]: array for name, array in arrays.items() if name in self._feeds}
        results = self._session.compute(self._schedule(frozenset(given)), given)
        named = zip(self.outputs, self._wanted, results, strict=True)
        return Observation({name: datum for name, value, datum in named if not is_control(value)}, {})


def _data(values: Iterable[Value]) -> list[Value]:
    return [value for value in values if not is_control(value)]


def _type_of(value: Value) -> Type:
    """With the shape that its node declares or has recorded."""
    record = record_in(unwrapped(value.op).where) if value.op else None
    if record is None:
        return value.type
    attributes, element = record.node.attr, drop_ref(value.type.element)
    if record.node.op.startswith("Placeholder") and "shape" in attributes:
        return TensorType(shape_of(attributes["shape"].shape), element)
    shapes = attributes["_output_shapes"].list.shape
    return TensorType(
        shape_of(shapes[value.index]) if value.index < len(shapes) else value.type.shape, element
    )


def _without_opaque_ops(module: Operation) -> Operation:
    """A copy in which each node that passes must not look into is the op that it names."""
    if not module.walk(model_marks.OPAQUE):
        return module
    module = clone(module)
    for op in module.walk(model_marks.OPAQUE):
        if record := record_in(op.where):
            plain = Builder.before(op).op(f"tf.{record.node.op}", op.operands, op.result_types, op.attributes)
            op.replace_with(plain.results)
    return module
