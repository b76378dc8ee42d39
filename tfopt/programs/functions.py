"""A module as a program, whose entries are its public functions."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from tfopt.dialects import ml_program, tf_saved_model
from tfopt.dialects.ml_program.execution import variable_name
from tfopt.dialects.tf.state_names import declared_variables, given_values, node_name
from tfopt.dialects.tf_executor import graph_of, is_empty
from tfopt.dialects.tf_saved_model.attributes import exported_names, tensor_name
from tfopt.errors import Error, suggestion
from tfopt.interpreter.data import Datum, constant_array, dereferenced, handle_to, variable_named
from tfopt.interpreter.machine import RunLimits, located
from tfopt.interpreter.planning import NOTHING, Planner
from tfopt.interpreter.policy import DECLINES
from tfopt.interpreter.running import under
from tfopt.interpreter.surroundings import ModelFiles
from tfopt.ir import (
    F32,
    Argument,
    ArrayAttr,
    IntegerAttr,
    Operation,
    SymbolRefAttr,
    TensorType,
    Type,
    functions,
)
from tfopt.ir.nesting import room_to_recurse
from tfopt.ir.symbols import SymbolTable, SymbolTables
from tfopt.opdefs import Trait, has_trait
from tfopt.opdefs.type_rules import drop_ref, is_ref, is_ref_or_resource
from tfopt.programs.naming import (
    SpelledName,
    argument_names,
    result_names,
    stated_variable,
)
from tfopt.programs.program import Arrays, Entry, EntryInput, Observation, Program, contents_of


class FunctionProgram(Program):
    """The module must not change while this is in use."""

    def __init__(
        self,
        module: Operation,
        limits: RunLimits = RunLimits(),  # noqa: B008  (it is immutable)
        files: ModelFiles = ModelFiles(),  # noqa: B008
    ) -> None:
        super().__init__(limits, files)
        self.module = module
        self.symbols = SymbolTable(module)
        listings = module.walk(tf_saved_model.SESSION_INITIALIZER)
        names = [name for op in listings for name in op.items("initializers", SymbolRefAttr) or ()]
        self._initializers = list(filter(None, map(self.symbols.function, names)))
        converted = self.symbols.function(tf_saved_model.INITIALIZER_FUNCTION)
        if (
            not listings
            and converted
            and exported_names(converted)
            and not functions.is_declaration(converted)
        ):
            self._initializers = [converted]
        self._functions = {
            _qualified_name(op): op
            for op in module.walk("func.func")
            if not functions.is_declaration(op) and op not in self._initializers
        }

    @cached_property
    def variables(self) -> list[EntryInput]:
        return self.unset_variables(declared_variables(self.module))

    def _entry_names(self) -> list[str]:
        return [name for name, op in self._functions.items() if functions.is_public(op)] or [*self._functions]

    def entries(self) -> list[Entry]:
        return [FunctionEntry(self, self._functions[name]) for name in self._entry_names()]

    def entry(self, name: str | None = None) -> Entry:
        """The function of that name or exported name. By default the only public one, or else `main`."""
        exported = {
            each: op
            for op in self._functions.values()
            for each in op.strings(tf_saved_model.EXPORTED_NAMES) or ()
        }
        known, public = self._functions | exported, self._entry_names()
        if name is None:
            defaults = (
                public
                if len(public) == 1
                else [each for each in ("serving_default", "main") if each in known]
            )
            if not defaults:
                choice = f"choose one with -function: {', '.join(public[:20])}"
                raise Error(
                    f"the module has several functions; {choice}" if public else "there is no function to run"
                )
            name = defaults[0]
        if (name := name.removeprefix("@")) not in known:
            raise Error(f"there is no function '{name}' with a body{suggestion(name, known)}")
        return FunctionEntry(self, known[name])

    def counterpart(self, entry: Entry, renamed: Mapping[str, str]) -> Entry:
        name = renamed.get(entry.name, entry.name)
        if name not in self._functions and not isinstance(entry, FunctionEntry):
            public = self._entry_names()
            name = public[0] if len(public) == 1 else name
        if name not in self._functions and isinstance(entry, FunctionEntry):
            name = next(iter(entry.exported_names), name)
        if name not in self._functions and self._is_renamed_to_main(entry):
            name = "main"
        if name not in self._functions:
            raise Error("it is gone")
        return FunctionEntry(self, self._functions[name], entry, renamed)

    def _is_renamed_to_main(self, entry: Entry) -> bool:
        before = entry.program._entry_names() if isinstance(entry.program, FunctionProgram) else []
        return before == [entry.name] and self._entry_names() == ["main"]

    def initialize(self) -> None:
        tables = SymbolTables()
        for name, value in given_values(self.module).items():
            variable_named(self.machine.state, name).value = constant_array(value)
        for op in self.module.walk(tf_saved_model.GLOBAL_TENSOR, ml_program.GLOBAL):
            name = variable_name(op, tables) if op.name == ml_program.GLOBAL else tensor_name(op)
            try:
                if op.has_attr("value") and op.attr("value") is not ArrayAttr():
                    variable_named(self.machine.state, name).value = constant_array(op.attr("value"))
            except DECLINES as decline:
                raise located(op, decline) from None
        for function in self._initializers:
            _Callable(self, function).call(argument_names(function, self.symbols), {})


class _Callable:
    """A planned function."""

    def __init__(self, program: FunctionProgram, function: Operation) -> None:
        self._program = program
        self._function = function
        planner = Planner(program.machine)
        with under(program.machine.policy), room_to_recurse():
            self._body = planner.region(function.regions[0])
            planner.finish()

    def call(self, names: Sequence[str], arrays: Arrays) -> list[Datum]:
        """`names` are those of its arguments."""
        arguments = [
            self._argument(each, names[each.index], arrays) for each in self._function.body.arguments
        ]
        try:
            return list(map(dereferenced, self._body(arguments, NOTHING)))
        except DECLINES as decline:
            raise located(self._function, decline) from None

    def _argument(self, argument: Argument, name: str, arrays: Arrays) -> Datum:
        program = self._program
        if asset := _asset_of(argument, program.symbols):
            path = os.path.join(os.path.abspath(program.files.folder or ""), asset.string("filename", ""))
            return np.array(os.fsencode(path), object)
        if not is_ref_or_resource(argument.type):
            return arrays[name]
        variable = variable_named(program.machine.state, name)
        return variable if is_ref(argument.type) else handle_to(variable)


class FunctionEntry(Entry):
    """With `original`, arguments and results that do not say otherwise are called what they were there."""

    def __init__(
        self,
        program: FunctionProgram,
        function: Operation,
        original: Entry | None = None,
        renamed: Mapping[str, str] | None = None,
    ) -> None:
        self._callable = _Callable(program, function)
        self.argument_names = argument_names(function, program.symbols)
        self.exported_names = exported_names(function)
        outputs = result_names(function)
        self._returned_variables: list[str] = []
        if original is not None:
            self.argument_names = _inherited_names(self.argument_names, original, renamed or {})
            outputs = self._split_results(function, outputs, original, renamed or {})
        self._by_position = {f"arg{index}": name for index, name in enumerate(self.argument_names)}
        graph = graph_of(function)
        self.is_idle = graph is not None and not is_empty(graph) and not graph.body.terminator.operands
        inputs = [*program.variables]
        loaded = contents_of(program.initial_state)
        for argument, name in zip(function.body.arguments, self.argument_names, strict=True):
            if is_ref_or_resource(argument.type) and name not in loaded:
                inputs.append(EntryInput(name, _held_type(argument), is_variable=True))
            elif not is_ref_or_resource(argument.type) and not _asset_of(argument, program.symbols):
                inputs.append(EntryInput(name, argument.type))
        for op in function.walk():
            if has_trait(op, Trait.IsFed):
                is_required = not op.operands and op.has_uses()
                inputs.append(EntryInput(node_name(op), drop_ref(op.result.type), is_required))
        super().__init__(program, _qualified_name(function), inputs, outputs, function.where)

    def __str__(self) -> str:
        return f"@{self.name}"

    def input_named(self, name: str) -> EntryInput | None:
        return self.inputs.get(name) or self.inputs.get(self._by_position.get(name, name.removeprefix("%")))

    def compute(self, arrays: Arrays) -> Observation:
        results, count = self._callable.call(self.argument_names, arrays), len(self.outputs)
        returned = dict(zip(self._returned_variables, results[count:], strict=False))
        return Observation(dict(zip(self.outputs, results, strict=False)), returned)

    def _split_results(
        self, function: Operation, names: list[str], original: Entry, renamed: Mapping[str, str]
    ) -> list[str]:
        """The names of the outputs. Results after those are the last values of promoted variables."""
        wanted = [renamed.get(name, name) for name in original.outputs]
        aliased = {
            output.value: name
            for name, attributes in zip(
                self.argument_names, functions.argument_attributes(function), strict=True
            )
            if isinstance(output := attributes.get("tf.aliasing_output"), IntegerAttr)
        }
        variables = (name for name, each in original.inputs.items() if each.is_variable)
        taken = {*self.argument_names, *names}
        unread = (name for name in variables if name not in taken)
        attributes = functions.result_attributes(function)
        for index in range(len(wanted), len(names)):
            stated = aliased.get(index) or stated_variable(attributes[index])
            self._returned_variables.append(stated or next(unread, names[index]))
        kept = names[: len(wanted)]
        return kept if set(kept) == set(wanted) else wanted[: len(kept)]


def _inherited_names(names: list[str], original: Entry, renamed: Mapping[str, str]) -> list[str]:
    """By position, unless arguments have come or gone. A name that only the text gives does not count."""
    if isinstance(original, FunctionEntry):
        before = [renamed.get(name, name) for name in original.argument_names]
    else:
        before = [renamed.get(name, name) for name, each in original.inputs.items() if each.is_required]
    known = {*before, *original.inputs, *contents_of(original.program.initial_state)}
    if len(names) != len(before):
        return list(map(str, names))
    return [
        name if name in known and not isinstance(name, SpelledName) else old
        for name, old in zip(names, before, strict=True)
    ]


def _qualified_name(function: Operation) -> str:
    modules = [*function.ancestors()][:-1]
    return "::".join(map(functions.name_of, [*reversed(modules), function]))


def _asset_of(argument: Argument, symbols: SymbolTable) -> Operation | None:
    assert argument.block.parent is not None
    bound = symbols.lookup(
        functions.argument_attr(argument.block.parent, argument.index, tf_saved_model.BOUND_INPUT)
    )
    return bound if bound is not None and bound.name == tf_saved_model.ASSET else None


def _held_type(argument: Argument) -> Type:
    """Where the handle's type does not say, the ops that read or write the variable do."""
    if is_ref(argument.type):
        return drop_ref(argument.type)
    accessed = (
        (user.results or user.operands)[-1].type
        for user in argument.users()
        if user.name.endswith("VariableOp")
    )
    return next(iter([*argument.type.subtypes, *accessed]), TensorType(None, F32))
