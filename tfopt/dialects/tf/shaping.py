"""Ops that reshape, reorder or repeat the elements of one tensor."""

import math

from tfopt.dialects.tf import TF
from tfopt.ir import Shape, TensorType
from tfopt.opdefs import OpView, Refusal, require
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


@TF.verifier("DataFormatVecPermute")
def verify_data_format_vec_permute(op: OpView) -> None:
    shape = op.operands[0].type.shape
    if shape is None:
        return
    require(len(shape) in (1, 2), "requires input of rank 1 or 2")
    if len(shape) == 1:
        require(shape[0] in (None, 2, 4), "requires 1D input of size 4 or size 2")
    else:
        require(shape[0] in (None, 4), "requires first dimensions of 2D input to be of size 4")
        require(shape[1] in (None, 2), "requires second dimensions of 2D input to be of size 2")


@TF.verifier("Squeeze")
def verify_squeeze(op: OpView) -> None:
    rank = op.operands[0].type.rank
    for axis in op.integers("squeeze_dims"):
        if rank is not None and not -rank <= axis < rank:
            raise Refusal(f"squeeze dimension {axis} not in [{-rank}, {rank})")


@TF.verifier("Transpose")
def verify_transpose(op: OpView) -> None:
    (x, order), y = op.operand_types, op.result.type
    require(may_have_rank(order, 1), f"expected perm to be a 1-D Tensor, got perm of rank {order.rank}")
    ranks = f"got x of rank {x.rank}, and y of rank {y.rank}"
    require(not differ(x.rank, y.rank), f"x should be of the same rank with y, {ranks}")
    if x.shape is None or y.shape is None or order.size is None:
        return
    sizes = f"got perm of size {order.size}, and x of rank {x.rank}"
    require(x.rank == order.size, f"expected perm to be a 1-D Tensor of size equal to the rank of x, {sizes}")
    for index, axis in enumerate((op.numbers(1) or [])[: len(y.shape)]):
        if not -len(x.shape) <= axis < len(x.shape):
            raise Refusal(f"perm[{index}]={axis} must be in range [-{x.rank}, {x.rank})")
        if differ(y.shape[index], x.shape[axis]):
            raise Refusal(
                f"requires y.shape[{index}] ({y.shape[index]}) to be equal to "
                f"x.shape[perm[{axis % len(x.shape)}]] ({x.shape[axis]})"
            )


@TF.verifier("InvertPermutation")
def verify_invert_permutation(op: OpView) -> None:
    require(may_have_rank(op.operands[0].type, 1), "requires input x to be 1-dimensional")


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
    for axis, (size, count) in enumerate(zip(input.shape, op.numbers(1) or (), strict=False)):
        require(count >= 0, f"expected multiples to be non-negative, got multiples[{axis}] = {count}")
        if size is not None and differ(size * count, output.shape[axis]):
            raise Refusal(
                f"requires input.shape[{axis}] ({size}) * {count} to be equal to "
                f"output.shape[{axis}] ({output.shape[axis]})"
            )
