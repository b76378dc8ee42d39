"""Ops that reshape a tensor, or repeat it."""

import math

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import (
    at_most,
    axis_in,
    count,
    divide,
    insert,
    multiply,
    rank_of,
    replace,
    same_size,
    spell,
    with_rank,
)
from tfopt.interpreter.constants import real_splat
from tfopt.interpreter.folds import Folded, input_of_result_type
from tfopt.ir import DenseAttr, IntegerType, Shape, TensorType
from tfopt.opdefs import OpView, Refusal, constant_of, require
from tfopt.opdefs.type_rules import cast_compatible, differ, may_have_rank


def _check_sizes(op: OpView, sizes: list[int]) -> None:
    for index, size in enumerate(sizes):
        if size < -1:
            raise Refusal(
                f"requires 'shape' to have dimensions greater than -1, but got {size} at index {index}"
            )
        if size == -1 and sizes.index(-1) < index:
            raise Refusal(
                "requires 'shape' to have at most one dynamic dimension, but got "
                f"multiple dynamic dimensions at indices {sizes.index(-1)} and {index}"
            )


def _reshaped(op: OpView) -> Shape:
    tensor, shape = op.operands
    if shape.type.shape is None:
        return None
    require(shape.type.rank == 1, f"requires 'shape' to be rank 1, but got {shape.type.rank}")
    sizes = op.numbers("shape")
    if sizes is None:
        rank = shape.type.size
        return None if rank is None or rank > 1 << 16 else (None,) * rank
    _check_sizes(op, sizes)
    if -1 not in sizes or tensor.type.static_shape is None:
        return tuple(None if size == -1 else size for size in sizes)
    known = math.prod(size for size in sizes if size > 0)
    counted = [size for size in tensor.type.static_shape if size or 0 not in sizes]
    total = math.prod(counted)
    if total % known and len(counted) == tensor.type.rank:
        raise Refusal(f"requires 'tensor' number of elements be a multiple of {known}, but got {total}")
    return tuple(total // known if size == -1 else size for size in sizes)


@TF.verifier("Reshape")
def verify_reshape(op: OpView) -> None:
    tensor = op.operands[0].type
    output = op.result.type
    expected = TensorType(_reshaped(op), tensor.element)
    if differ(output.size, tensor.size):
        rule = "requires 'output' number of elements to match 'tensor' number of elements"
        raise Refusal(f"{rule}, but got {output.size} and {tensor.size}")
    if output.shape is not None and not cast_compatible(output, expected):
        raise Refusal(
            f"requires 'output' type '{output}' to be cast compatible with expected type '{expected}'"
        )


@TF.shape("Reshape")
def reshape_shape(op: ShapeView, x: Shape, shape: Shape) -> Shape:
    """One unknown size follows from the number of elements."""
    target = op.as_shape(1)
    if x is None or target is None:
        return target
    have, want = count(x), count(target)
    if have is not None and want is not None:
        require(
            have == want,
            f"Cannot reshape a tensor with {have} elements to shape {spell(target)} ({want} elements)",
        )
    elif have is not None and target.count(None) == 1:
        return replace(target, target.index(None), divide(have, math.prod(filter(None, target))))
    elif want is not None and x.count(None) == 1:
        divide(want, math.prod(filter(None, x)))
    return target


@TF.fold("Reshape")
def reshape_to_same_shape(op: OpView) -> Folded:
    """reshape(x)  =>  x, when the static type is the same"""
    return None if op.result.type.size is None else input_of_result_type(op)


@TF.shape("ExpandDims")
def expand_dims_shape(op: ShapeView, x: Shape, dim: Shape) -> Shape:
    axis = op.number(1)
    return None if axis is None else insert(x, axis, 1)


@TF.verifier("Squeeze")
def verify_squeeze(op: OpView) -> None:
    rank = op.operands[0].type.rank
    for axis in op.integers("squeeze_dims"):
        if rank is not None and not -rank <= axis < rank:
            raise Refusal(f"squeeze dimension {axis} not in [{-rank}, {rank})")


@TF.shape("Squeeze")
def squeeze_shape(op: ShapeView, x: Shape) -> Shape:
    """Drop the listed axes, or else all of size 1."""
    if x is None:
        return None
    axes = {axis_in(axis, len(x)) for axis in op.integers("squeeze_dims")}
    if not axes:
        return None if None in x else tuple(size for size in x if size != 1)
    for axis in sorted(axes):
        require(
            x[axis] in (None, 1), f"Can not squeeze dim[{axis}], expected a dimension of 1, got {x[axis]}"
        )
    return tuple(size for axis, size in enumerate(x) if axis not in axes)


@TF.verifier("Tile")
def verify_tile(op: OpView) -> None:
    (input, multiples), output = op.operand_types, op.result.type
    require(may_have_rank(multiples, 1), f"expected multiples to be rank 1, got rank = {multiples.rank}")
    if differ(input.rank, multiples.size):
        found = f"got multiples of size {multiples.size}, and input of rank {input.rank}"
        raise Refusal(f"expected size of multiples equal to rank of input, {found}")
    if input.shape is None or output.shape is None:
        return
    found = f"got input of rank {input.rank}, and output of rank {output.rank}"
    require(input.rank == output.rank, f"expected rank of input to equal to rank of output, {found}")
    for axis, (size, times) in enumerate(zip(input.shape, op.numbers(1) or (), strict=False)):
        require(times >= 0, f"expected multiples to be non-negative, got multiples[{axis}] = {times}")
        if size is not None and differ(size * times, output.shape[axis]):
            raise Refusal(
                f"requires input.shape[{axis}] ({size}) * {times} to be equal to "
                f"output.shape[{axis}] ({output.shape[axis]})"
            )


@TF.shape("Tile")
def tile_shape(op: ShapeView, x: Shape, multiples: Shape) -> Shape:
    factors = op.as_shape(1)
    rank = same_size(rank_of(x), rank_of(factors))
    return None if rank is None else tuple(map(multiply, with_rank(x, rank), with_rank(factors, rank)))


@TF.fold("Tile")
def tile_once(op: OpView) -> Folded:
    """tile(x, [1, 1, ...])  =>  x"""
    return input_of_result_type(op) if real_splat(constant_of(op.operands[1])) == 1 else None


@TF.shape("BroadcastTo")
def broadcast_to_shape(op: ShapeView, x: Shape, shape: Shape) -> Shape:
    target = op.as_shape(1)
    if x is None or target is None:
        return target
    at_most(x, len(target))
    fixed = [None] * (len(target) - len(x)) + [size if size and size > 1 else None for size in x]
    return tuple(map(same_size, fixed, target))


@TF.fold("BroadcastTo")
def broadcast_to(op: OpView) -> Folded:
    """broadcast_to(x)  =>  x, when the static type is the same; an integer splat stays a splat"""
    type = op.result.type
    if type.size is None:
        return None
    if x := input_of_result_type(op):
        return x
    constant = constant_of(op.operands[0])
    if isinstance(constant, DenseAttr) and constant.is_splat and constant.type.element is type.element:
        return DenseAttr(type, constant.data) if isinstance(type.element, IntegerType) else None
    return None
