"""A *formula* is a lowering that is written on `Traced` values, and so needs static shapes."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import TypeVar

from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.dialects.tf import TF
from tfopt.ir import F32, FloatType, Value
from tfopt.opdefs import OpView, Refusal
from tfopt.passes.legalize.formulas.traced import Traced
from tfopt.passes.legalize.tables import PORTABLE
from tfopt.rewrite.op_builder import OpBuilder

TracedLowering = Callable[..., Traced | Value | Sequence[Traced | Value] | None]
"""It takes an `OpView` and each operand. It returns None where it does not apply, or raises `Refusal`."""

_Lowering = TypeVar("_Lowering", bound=TracedLowering)


def as_lowering(function: TracedLowering) -> Callable[[OpView, HloBuilder], Sequence[Value] | None]:
    @wraps(function)
    def lowering(op: OpView, hlo: HloBuilder) -> Sequence[Value] | None:
        outcome = function(op, *(Traced(hlo, each) for each in op.operands))
        if outcome is None:
            return None
        results = [outcome] if isinstance(outcome, Traced | Value) else outcome
        return [each.value if isinstance(each, Traced) else each for each in results]

    return lowering


def formula(names: str) -> Callable[[_Lowering], _Lowering]:
    """Decorate the portable lowering of these `tf` ops, whose names are separated by spaces."""

    def add(function: _Lowering) -> _Lowering:
        PORTABLE.on(*(f"tf.{name}" for name in names.split()))(as_lowering(function))
        return function

    return add


def tf_builder(beside: Traced) -> OpBuilder:
    """For `tf` ops, which are lowered in turn."""
    return OpBuilder(TF, beside.hlo.builder)


def known_numbers(op: OpView, position: int, what: str) -> list[int]:
    numbers = op.numbers(position)
    if numbers is None:
        raise Refusal(f"requires constant {what}")
    return numbers


def known_pairs(op: OpView, position: int, what: str) -> list[tuple[int, int]]:
    numbers = known_numbers(op, position, what)
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def result_shape(op: OpView, index: int = 0) -> tuple[int, ...]:
    shape = op.result_types[index].static_shape
    if shape is None:
        raise Refusal("has a result whose size depends on values that are not constant")
    return shape


def widened(x: Traced) -> Traced:
    """Floats of under 32 bits are too coarse to compute in."""
    return x.astype(F32) if isinstance(x.element, FloatType) and x.element.width < 32 else x
