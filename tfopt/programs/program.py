"""A program has entries, such as functions or signatures. Each takes and gives arrays by name."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tfopt.errors import Error
from tfopt.interpreter.data import Datum, Lasting, Variable, dtype_of, variable_named
from tfopt.interpreter.kernels import State
from tfopt.interpreter.machine import AS_WRITTEN, Machine, RunLimits
from tfopt.interpreter.policy import Unsupported
from tfopt.interpreter.running import under
from tfopt.interpreter.surroundings import Draws, ModelFiles, Surroundings
from tfopt.ir import UNKNOWN_LOC, Type, Where
from tfopt.ir.arrays import Array
from tfopt.ir.nesting import room_to_recurse
from tfopt.nearest import nearest_hint
from tfopt.opdefs.type_rules import is_handle, shapes_compatible

Arrays = dict[str, Array]


class EntryInput(NamedTuple):
    name: str
    type: Type
    is_required: bool = True
    is_variable: bool = False
    """Whether the array is the value that a variable starts with."""

    def dtype(self) -> np.dtype[Any]:
        try:
            if not is_handle(self.type):
                return dtype_of(self.type.element)
        except Unsupported:
            pass
        raise Error(f"no array can stand for the input '{self.name}', of type {self.type}")

    def convert(self, value: object) -> Array:
        """An array of the input's type. Floats may be rounded, and no other value may change."""
        given, dtype = np.asarray(value, object if self.dtype().hasobject else None), self.dtype()
        if not shapes_compatible(given.shape, self.type.shape):
            raise Error(f"the input '{self.name}' has shape {list(given.shape)}, but its type is {self.type}")
        converted = _as_strings(given) if dtype.hasobject else _as_numbers(given, dtype)
        if converted is None:
            shown = np.asarray(value).dtype
            raise Error(f"the input '{self.name}' holds {shown} values that do not fit its type, {self.type}")
        return converted


def _as_strings(given: Array) -> Array | None:
    items = [item.encode(errors="surrogateescape") if isinstance(item, str) else item for item in given.flat]
    if not all(isinstance(item, bytes) for item in items):
        return None
    return np.array(list(map(bytes, items)), object).reshape(given.shape)


def _as_numbers(given: Array, dtype: np.dtype[Any]) -> Array | None:
    if given.dtype == dtype:
        return given
    if given.dtype.kind == "V" and given.dtype.type is np.void:  # how a file holds bfloat16 and its like
        return given.view(dtype) if dtype.kind == "V" and given.itemsize == dtype.itemsize else None
    if given.dtype.kind not in "biufcV" or (given.dtype.kind == "c" and dtype.kind != "c"):
        return None
    with np.errstate(all="ignore"):
        converted = given.astype(dtype)
    return converted if dtype.kind not in "biu" or np.array_equal(converted, given) else None


class Observation(NamedTuple):
    outputs: Arrays
    state: Arrays
    """What the variables and the tables hold afterwards."""


class Program:
    def __init__(self, limits: RunLimits, files: ModelFiles) -> None:
        self.machine = Machine(limits)
        self.files = files

    def entries(self) -> list["Entry"]:
        """All that a caller may run."""
        raise NotImplementedError

    def counterpart(self, entry: "Entry", renamed: Mapping[str, str]) -> "Entry":
        """What an entry of the program has become that this one was made from. Raises if it is gone."""
        raise NotImplementedError

    def initialize(self) -> None:
        """Fill the machine's state, as loading the program does."""

    @cached_property
    def initial_state(self) -> State:
        self.machine.state.clear()
        self.machine.state[Surroundings] = Surroundings({}, self.files, Draws())
        self.machine.start(AS_WRITTEN)
        with under(self.machine.policy), room_to_recurse():
            self.initialize()
        return _lasting_copy(self.machine.state)

    def unset_variables(self, declared: Mapping[str, Type]) -> list[EntryInput]:
        """Those that loading leaves without a value. A caller may give them one."""
        known = contents_of(self.initial_state)
        unset = {name: type for name, type in declared.items() if name not in known and not is_handle(type)}
        return [EntryInput(name, type, is_required=False, is_variable=True) for name, type in unset.items()]


class Entry:
    """Making one plans it, and raises if it has an op without a kernel."""

    is_idle = False
    """Whether it has ops, but runs none of them."""

    def __init__(
        self,
        program: Program,
        name: str,
        inputs: Sequence[EntryInput],
        outputs: Sequence[str],
        where: Where = UNKNOWN_LOC,
    ) -> None:
        self.program = program
        self.name = name
        self.inputs = {each.name: each for each in inputs}
        self.outputs = outputs
        self.where = where

    def __str__(self) -> str:
        """What messages call it."""
        return self.name

    def compute(self, arrays: Arrays) -> Observation:
        """The outputs, and any variables that it gives back as results. The state is ready."""
        raise NotImplementedError

    def input_named(self, name: str) -> EntryInput | None:
        """It may be known by another name too."""
        return self.inputs.get(name)

    def accept(self, given: Mapping[str, object], ignored: Collection[str] = ()) -> Arrays:
        """A caller's values as arrays for `run`."""
        arrays = {}
        for name, value in given.items():
            if (found := self.input_named(name)) is not None:
                arrays[found.name] = found.convert(value)
            elif name not in ignored:
                hint = nearest_hint(name, self.inputs) or f"; it has {_listed(self.inputs)}"
                raise Error(f"{self} has no input '{name}'{hint}")
        if missing := [name for name, each in self.inputs.items() if each.is_required and name not in arrays]:
            raise Error(f"{self} needs a value for {_listed(missing)}")
        return arrays

    def run(self, arrays: Arrays, order: int = AS_WRITTEN, draws: Draws | None = None) -> Observation:
        """Each run starts from the state of the freshly loaded program."""
        machine, fresh = self.program.machine, _lasting_copy(self.program.initial_state)
        machine.state.clear()
        machine.state.update(fresh)
        machine.state[Surroundings] = Surroundings(arrays, self.program.files, draws or Draws())
        for name, array in arrays.items():
            if self.inputs[name].is_variable:
                variable_named(machine.state, name).value = array
        machine.start(order)
        with under(machine.policy), room_to_recurse():
            outputs, returned = self.compute(arrays)
        flat = dict(pair for name, datum in outputs.items() for pair in _flattened(name, datum))
        return Observation(flat, contents_of(machine.state) | returned)


def contents_of(state: State) -> Arrays:
    lasting = (each for each in state.values() if isinstance(each, Lasting))
    return dict(pair for each in lasting for item in each.contents().items() for pair in _flattened(*item))


def _lasting_copy(state: State) -> State:
    return {key: each.copy() for key, each in state.items() if isinstance(each, Lasting)}


def _flattened(name: str, datum: Datum) -> Iterator[tuple[str, Array]]:
    """A handle stands for what it holds."""
    is_handle_array = isinstance(datum, np.ndarray) and datum.dtype.hasobject and datum.size
    held = datum.flat[0] if is_handle_array and not isinstance(datum.flat[0], bytes) else datum
    if isinstance(held, np.ndarray):
        yield name, held
    elif isinstance(held, Lasting):
        for part, array in held.contents().items():
            yield from _flattened(name if isinstance(held, Variable) else f"{name}.{part}", array)


def _listed(names: Collection[str]) -> str:
    shown = ", ".join(f"'{name}'" for name in list(names)[:8])
    return f"{shown} and {len(names) - 8} more" if len(names) > 8 else shown or "none"
