"""Ops that make a tensor from a shape or a range."""

import math
from typing import TYPE_CHECKING

from tfopt.dialects.tf import TF
from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import insert, scalars
from tfopt.inference.common_rules import forwarded, same_as_operand, spelled_by_first
from tfopt.inference.hooks import REFINE
from tfopt.interpreter.constants import is_real, real_splat
from tfopt.interpreter.folds import Folded
from tfopt.ir import DenseAttr, FloatType, IntegerType, Operation, Shape, TensorType, Type
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import drop_ref, may_have_rank
from tfopt.opdefs.view import integers_of

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver

_LONG_RANGE = 4096

TF.shape("OnesLike")(same_as_operand)
TF.shape("ZerosLike")(forwarded)
TF.shape("Empty")(spelled_by_first)


@TF.verifier("OneHot")
def verify_one_hot(op: OpView) -> None:
    indices, depth, on, off = op.operand_types
    axis = op.integer("axis")
    if indices.rank is not None and not -1 <= axis <= indices.rank:
        raise Refusal(f"expected axis ({axis}) to be -1 or between [0, {indices.rank}]")
    require(axis >= -1, f"expected axis ({axis}) to be -1 or between [0, rank(indices()))")
    for name, type in ("depth", depth), ("on_value", on), ("off_value", off):
        require(may_have_rank(type, 0), f"requires {name} to be a scalar")
    count = op.number(1)
    require(count is None or count >= 0, f"depth must be non-negative, got: {count}")


@TF.shape("OneHot")
def one_hot_shape(op: ShapeView, indices: Shape, depth: Shape, on: Shape, off: Shape) -> Shape:
    axis = op.integer("axis")
    require(axis >= -1, "axis must be >= -1")
    return insert(indices, axis, op.size(1))


@TF.verifier("Fill")
def verify_fill(op: OpView) -> None:
    require(may_have_rank(op.operands[0].type, 1), "requires dims to be a 1D tensor")
    require(may_have_rank(op.operands[1].type, 0), "requires value to be a scalar")


@TF.shape("Fill")
def fill_shape(op: ShapeView, dims: Shape, value: Shape) -> Handle:
    scalars(value)
    require(min(op.numbers(0) or [0]) >= 0, "Fill dimensions must be >= 0")
    return Handle(op.as_shape(0), *op.held(1))


def _type_of_sizes(sizes: list[int] | None, element: Type) -> Type | None:
    if sizes is None or any(size < 0 for size in sizes):
        return None
    type = TensorType(sizes, element)
    return type if (type.size or 0) < 1 << 63 else None


@TF.fold("Fill")
def fill(op: OpView) -> Folded:
    """fill(sizes, c)  =>  a splat of c"""
    sizes, value = op.constants()
    declared = op.result.type
    if (
        not isinstance(value, DenseAttr)
        or real_splat(value) is None
        or value.type.element is not declared.element
    ):
        return None
    type = declared if declared.size is not None else _type_of_sizes(integers_of(sizes), declared.element)
    return DenseAttr(type, value.data) if type else None


def _rounded(number: float, type: FloatType) -> float:
    return type.format.to_float(type.format.to_bits(number))


@TF.shape("Range")
def range_shape(op: ShapeView, *bounds: Shape) -> Shape:
    scalars(*bounds)
    constants = [op.dense(index) for index in range(3)]
    numbers = [constant.splat_value() for constant in constants if constant is not None]
    if len(numbers) < 3 or None in numbers:
        return (None,)
    start, limit, delta = numbers
    require(delta != 0, "Requires delta != 0")
    require(
        start <= limit if delta > 0 else start >= limit, "Requires a delta that leads from start to limit"
    )
    element = op.element(0)
    if not isinstance(element, FloatType):
        return (-((start - limit) // delta),)
    steps = _rounded(_rounded(limit - start, element) / delta, element)
    require(math.isfinite(steps), "Requires a finite number of elements")
    return (math.ceil(abs(steps)),)


@TF.fold("Range")
def constant_range(op: OpView) -> Folded:
    """range(start, limit, delta)  =>  [start, start + delta, ...]. Long or float ones are for the kernel."""
    element = op.result.type.element
    scalar = TensorType((), element)
    start, limit, delta = (
        real_splat(c) if isinstance(c, DenseAttr) and c.type is scalar else None for c in op.constants()
    )
    if not (isinstance(start, int) and isinstance(limit, int) and isinstance(delta, int)):
        return None
    if not delta or (limit - start) * delta < 0:  # the kernel refuses these
        return None
    if not isinstance(element, IntegerType) or max(start, limit, delta) >= 1 << element.width - 1:
        return None  # TensorFlow reads these unsigned numbers as signed
    if (limit - start) // delta >= _LONG_RANGE:
        return None
    numbers = range(start, limit, delta)
    return DenseAttr.of(TensorType([len(numbers)], element), numbers)


@TF.shape("LinSpace")
def lin_space_shape(op: ShapeView, start: Shape, stop: Shape, steps: Shape) -> Shape:
    scalars(start, stop, steps)
    require(op.size(2) != 0, "Requires num > 0: 0")
    return (op.size(2),)


@TF.fold("Empty")
def empty(op: OpView) -> Folded:
    """empty(sizes)  =>  zeros"""
    element = op.result.type.element
    if op.result.type.size is None or not is_real(element):
        return None
    type = _type_of_sizes(integers_of(op.constant(0)), element)
    return DenseAttr.of(type, [0]) if type else None


@TF.on(REFINE, "ZerosLike")
def refine_zeros_like(solver: "Solver", op: Operation) -> bool:
    """The operand's type replaces the result's, even where that told more."""
    source = op.operands[0].type
    return solver.force(op.result, TensorType(source.shape, drop_ref(source.element)))
