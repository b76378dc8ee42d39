"""Seeded random inputs, of several kinds, and tamer ones to fall back on where a program refuses those."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple
from zlib import crc32

import numpy as np

from tfopt.errors import Error
from tfopt.ir import I1, STRING, IntegerType
from tfopt.ir.arrays import Array
from tfopt.ir.term import to_bytes
from tfopt.programs.program import Arrays, EntryInput

LARGE = 100.0
_MOST_BOOLEAN_CHOICES = 16


class InputKind(NamedTuple):
    floats: str = "normal"
    """`normal`, `unit` for 0 to 1, `whole`, `large`, or `nan` for normal ones with some NaNs."""
    integers: tuple[int, int] = (0, 8)
    """From the first, and below the second. A string spells such a number, or is empty for 0 alone."""
    truths: int | None = None
    """Bit `i` is the value of the `i`th boolean input, if that has one element. Otherwise they are random."""
    size: int = 3
    """Of each axis whose size is unknown."""
    rank: int = 1
    """Of a tensor of floats whose rank is unknown. Any other is then a scalar."""
    feeds_defaults: bool = False
    mirrors: bool = False
    """Whether it negates the floats of the kind before it, so that each is seen on both sides of zero."""

    @property
    def is_wild(self) -> bool:
        """Whether a sound program may never end on such inputs."""
        return self.floats in ("large", "nan", "whole") or self.integers[0] < 0


_KINDS = [
    InputKind(truths=-1),
    InputKind(integers=(1, 4), truths=0, size=2, feeds_defaults=True),
    InputKind("unit", (0, 1), size=1),
    InputKind("whole", (-4, 5), size=4, feeds_defaults=True),
    InputKind("large", (0, 32), truths=-1, size=2),
    InputKind("large", (-32, 32), truths=0, size=2, mirrors=True),
    InputKind("nan", (0, 3)),
]
_TAMER_INTEGERS = [(0, 4), (0, 2), (1, 2), (0, 1)]
_OTHER_SIZES = (1, 8, 32)
_OTHER_RANKS = (0, 2, 3, 4)


def kinds_for(inputs: Collection[EntryInput]) -> list[InputKind]:
    """With up to four boolean inputs, these have every combination of their values."""
    choices = min(2 ** sum(each.type.element is I1 for each in inputs), _MOST_BOOLEAN_CHOICES)
    return [*_KINDS, *(InputKind(truths=bits) for bits in range(1, choices - 1))] if inputs else _KINDS[:1]


def fallbacks(kind: InputKind, inputs: Collection[EntryInput]) -> Iterator[InputKind]:
    """The kind itself, and then ever smaller integers with positive floats, for other shapes too."""
    shapes = [each.type.shape for each in inputs]
    ranks = [kind.rank, *(_OTHER_RANKS if None in shapes else ())]
    sizes = [kind.size, *(_OTHER_SIZES if any(shape is None or None in shape for shape in shapes) else ())]
    has_integers = any(_takes_integers(each) for each in inputs)
    ranges = _TAMER_INTEGERS if has_integers else [kind.integers]
    values = [(kind.floats, each) for each in [kind.integers, *ranges]] + [("unit", each) for each in ranges]
    for size, rank, (floats, integers) in dict.fromkeys(product(sizes, ranks, values)):
        yield kind._replace(floats=floats, integers=integers, size=size, rank=rank)


def _takes_integers(entry_input: EntryInput) -> bool:
    element = entry_input.type.element
    return element is STRING or (isinstance(element, IntegerType) and element is not I1)


def draw_inputs(inputs: Collection[EntryInput], kind: InputKind, seed: int, most_bytes: int) -> Arrays:
    """The values of one input depend on its name, and not on which others there are."""
    booleans = [each.name for each in inputs if each.type.element is I1]
    arrays = {}
    array: Array
    for each in inputs:
        if not (each.is_required or each.is_variable or kind.feeds_defaults):
            continue
        generator = np.random.default_rng([seed, crc32(to_bytes(each.name))])
        shape, dtype = _shape(each, kind), each.dtype()
        if np.prod(shape, dtype=float) * dtype.itemsize > most_bytes:
            raise Error(f"the input '{each.name}' is over the limit on memory; -max-tensor-bytes raises it")
        if each.type.element is I1:
            array = generator.random(shape) < 0.5
            if array.size == 1 and kind.truths is not None:
                array = np.full(shape, kind.truths >> booleans.index(each.name) & 1)
        elif _takes_integers(each):
            array = _integers(generator, shape, dtype.kind, kind)
        else:
            array = _floats(generator, shape, kind)
            array = array + 1j * _floats(generator, shape, kind) if dtype.kind == "c" else array
        with np.errstate(all="ignore"):  # a narrow float may have no NaN, or overflow
            arrays[each.name] = np.asarray(array).astype(dtype)
    return arrays


def _shape(entry_input: EntryInput, kind: InputKind) -> tuple[int, ...]:
    """The first axis is mostly the batch, which need not grow with the others."""
    shape, element = entry_input.type.shape, entry_input.type.element
    if element is entry_input.type:
        return ()
    if shape is None:
        shape = () if isinstance(element, IntegerType) else (None,) * kind.rank
    batch = min(kind.size, 4) if len(shape) > 2 else kind.size
    return tuple((kind.size if axis else batch) if size is None else size for axis, size in enumerate(shape))


def _integers(generator: np.random.Generator, shape: tuple[int, ...], letter: str, kind: InputKind) -> Array:
    low, high = kind.integers
    numbers = generator.integers(max(low, 0) if letter == "u" else low, high, shape)
    if letter != "O":
        return numbers
    strings = [b"%d" % number if high > 1 else b"" for number in numbers.flat]
    return np.array(strings, object).reshape(shape)


def _floats(generator: np.random.Generator, shape: tuple[int, ...], kind: InputKind) -> Array:
    if kind.floats == "unit":
        return generator.random(shape)
    if kind.floats == "whole":
        return generator.integers(-2, 3, shape)
    scale = LARGE if kind.floats == "large" else 1
    values = generator.standard_normal(shape) * (-scale if kind.mirrors else scale)
    if kind.floats == "nan" and np.size(values):
        values = np.array(values)
        values.flat[generator.integers(values.size)] = np.nan
    return values
