"""Optionals, in which a branch hands its inner values to its gradient. Datasets have no kernels."""

from collections.abc import Mapping
from dataclasses import dataclass

from tfopt.dialects.tf import TF
from tfopt.interpreter.data import Lasting, dtype_of, handle_to, held_by
from tfopt.ir import Type
from tfopt.ir.arrays import Array
from tfopt.opdefs import require


@dataclass(frozen=True)
class OptionalValue(Lasting):
    items: tuple[Array, ...]
    """Empty if it has no value."""

    def contents(self) -> Mapping[str, Array]:
        return {str(index): item for index, item in enumerate(self.items)}


@TF.kernel("OptionalFromValue OptionalNone")
def from_value(*items: Array) -> Array:
    return handle_to(OptionalValue(items))


@TF.kernel("OptionalHasValue")
def has_value(optional: Array) -> bool:
    return bool(held_by(optional, OptionalValue, "an optional").items)


@TF.kernel("OptionalGetValue")
def get_value(optional: Array, *, output_types: list[Type]) -> list[Array]:
    items = held_by(optional, OptionalValue, "an optional").items
    require(items, "reads an optional that has no value")
    fits = [item.dtype for item in items] == list(map(dtype_of, output_types))
    require(fits, "has results of other types than those in the optional")
    return list(items)
