"""Ops that put the elements of a tensor in another order."""

from collections.abc import Sequence
from functools import reduce

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.image_layout import pack_image, unpack_image
from tfopt.inference import ShapeView
from tfopt.inference.algebra import (
    Size,
    add,
    at_least,
    at_most,
    axis_in,
    count,
    divide,
    length,
    multiply,
    rank_of,
    replace,
    same_shape,
    same_size,
    size_at,
    subtract,
    unknown,
    with_rank,
)
from tfopt.inference.windows import pair_sums
from tfopt.interpreter.constants import is_real
from tfopt.interpreter.folds import Folded, input_of_result_type
from tfopt.ir import ComplexType, Operation, Shape
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import differ, may_have_rank, shapes_compatible
from tfopt.opdefs.verifier.messages import listed_sizes
from tfopt.opdefs.view import constant_integers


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


@TF.shape("Transpose ConjugateTranspose")
def transpose_shape(op: ShapeView, x: Shape, permutation: Shape) -> Shape:
    axes = op.numbers(1)
    rank = rank_of(x)
    if rank is None:
        rank = count(permutation) if axes is None else len(axes)
        if rank is None or rank < 2:  # a vector of one axis also transposes a scalar
            return None
    sizes = with_rank(x, rank)
    same_size(length(permutation), rank)
    if axes is None:
        return unknown(rank)
    same_size(len(axes), rank)
    return tuple(sizes[axis_in(axis, rank)] for axis in axes)


def _is_on_two_devices(inner: Operation, outer: Operation) -> bool:
    """Transposes of numbers in two blocks may be a layout chosen for a transfer between devices."""
    element = outer.result.type.element
    return inner.block is not outer.block and (is_real(element) or isinstance(element, ComplexType))


@TF.fold("Transpose")
def transpose(op: OpView) -> Folded:
    """transpose(x, [0, 1, ...])  =>  x;  transpose(transpose(x, p), the inverse of p)  =>  x"""
    order = constant_integers(op.operands[1])
    if order is None:
        return None
    identity = list(range(len(order)))
    if order == identity and (x := input_of_result_type(op)):
        return x
    inner = op.operands[0].defined_by("tf.Transpose")
    if (
        inner is None
        or inner.operands[0].type is not op.result.type
        or _is_on_two_devices(inner, op.operation)
    ):
        return None
    first = constant_integers(inner.operands[1])
    if first is None or not sorted(first) == sorted(order) == identity:
        return None
    return inner.operands[0] if [first[axis] for axis in order] == identity else None


@TF.verifier("InvertPermutation")
def verify_invert_permutation(op: OpView) -> None:
    require(may_have_rank(op.operands[0].type, 1), "requires input x to be 1-dimensional")


@TF.shape("InvertPermutation")
def invert_permutation_shape(op: ShapeView, x: Shape) -> Shape:
    return with_rank(x, 1)


@TF.shape("Reverse")
def reverse_by_mask_shape(op: ShapeView, x: Shape, mask: Shape) -> Shape:
    return same_shape(x, unknown(length(mask)))


@TF.shape("ReverseV2")
def reverse_shape(op: ShapeView, x: Shape, axis: Shape) -> Shape:
    with_rank(axis, 1)
    axes = op.numbers(1)
    if x is not None:
        require(len(x) <= 8, "reverse does not work on tensors with more than 8 dimensions")
        distinct = {axis_in(each, len(x)) for each in axes or ()}
        require(len(distinct) == len(axes or ()), "axis specified more than once.")
    return x


@TF.shape("ReverseSequence")
def reverse_sequence_shape(op: ShapeView, x: Shape, lengths: Shape) -> Shape:
    batch = op.integer("batch_dim")
    sequence = op.integer("seq_dim")
    batch_size = length(lengths)
    size_at(x, sequence)
    return replace(x, batch, same_size(size_at(x, batch), batch_size))


@TF.shape("Roll")
def roll_shape(op: ShapeView, x: Shape, shift: Shape, axis: Shape) -> Shape:
    same_shape(at_most(shift, 1), at_most(axis, 1))
    return at_least(x, 1)


def _blocks(op: ShapeView, x: Shape, *operands: Shape) -> tuple[Sequence[Size], Sequence[Size]]:
    """The block size and the total margin of each spatial axis. The first versions have square blocks."""
    is_square, margins = len(operands) == 1, operands[-1]
    rank = 2 if is_square else length(operands[0])
    if rank is None:
        raise Refusal("block_shape must have known size.")
    at_least(x, rank + 1)
    same_shape(margins, (rank, 2))
    blocks = [op.integer("block_size")] * 2 if is_square else op.numbers(1)
    amounts = op.numbers(len(operands))
    nothing = with_rank(None, rank)
    require(min(blocks or [1]) > 0, "block_shape must be positive")
    return blocks or nothing, pair_sums(amounts) if blocks and amounts else nothing


@TF.shape("SpaceToBatch SpaceToBatchND")
def space_to_batch_shape(op: ShapeView, x: Shape, *operands: Shape) -> Shape:
    """[b, spatial..., rest...]  ->  [b * product of blocks, padded / blocks..., rest...]"""
    blocks, margins = _blocks(op, x, *operands)
    if x is None:
        return None
    spatial = map(divide, map(add, x[1:], margins), blocks)
    return reduce(multiply, blocks, x[0]), *spatial, *x[len(blocks) + 1 :]


@TF.shape("BatchToSpace BatchToSpaceND")
def batch_to_space_shape(op: ShapeView, x: Shape, *operands: Shape) -> Shape:
    blocks, margins = _blocks(op, x, *operands)
    if x is None:
        return None
    spatial = map(subtract, map(multiply, x[1:], blocks), margins)
    return reduce(divide, blocks, x[0]), *spatial, *x[len(blocks) + 1 :]


@TF.shape("DepthToSpace")
def depth_to_space_shape(op: ShapeView, x: Shape) -> Shape:
    op.needs("data_format")
    block = op.integer("block_size")
    batch, height, width, channels = unpack_image(op, x, 4)
    return pack_image(
        op, batch, multiply(height, block), multiply(width, block), divide(channels, block * block)
    )


@TF.shape("SpaceToDepth")
def space_to_depth_shape(op: ShapeView, x: Shape) -> Shape:
    op.needs("data_format")
    block = op.integer("block_size")
    batch, height, width, channels = unpack_image(op, x, 4)
    return pack_image(
        op, batch, divide(height, block), divide(width, block), multiply(channels, block * block)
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


@TF.verifier("BatchToSpace")
def verify_batch_to_space(op: OpView) -> None:
    input, crops, output = (op[name].type for name in ("input", "crops", "output"))
    block = op.integer("block_size")
    require(may_have_rank(input, 4), f"requires input to be a 4D tensor, but got '{input}'")
    batch, *sizes, depth = input.shape or [None] * 4
    require(
        batch is None or batch % block**2 == 0,
        "requires input batch (dimension 0) to be evenly divisible by (block_size * block_size), "
        f"but got input batch {batch} and block_size {block}",
    )
    require(may_have_rank(crops, 2), f"requires crops to be a 2D tensor, but got '{crops}'")
    require(shapes_compatible(crops.shape, (2, 2)), f"requires crops to be a tensor<2x2>, but got '{crops}'")
    amounts = op.numbers("crops") or []
    if min(amounts, default=0) < 0:
        raise Refusal(f"requires all crop values to be nonnegative, but got {op.constant('crops')}")
    require(may_have_rank(output, 4), f"requires output to be a 4D tensor, but got '{output}'")
    new_batch, *new_sizes, new_depth = output.shape or [None] * 4
    require(
        new_batch is None or not differ(new_batch * block**2, batch),
        "requires output batch (dimension 0) to be equal to input batch (dimension 0) / (block_size * "
        f"block_size), but got output batch {new_batch}, input batch {batch}, and block_size {block}",
    )
    for axis, (size, new_size) in enumerate(zip(sizes, new_sizes, strict=True), 1):
        if size is not None and new_size is not None:
            _check_cropped_size(axis, size, new_size, block, amounts[2 * axis - 2 : 2 * axis])
    require(
        not differ(depth, new_depth),
        "requires output depth (dimension 3) to be equal to input depth (dimension 3), "
        f"but got output depth {new_depth} and input depth {depth}",
    )


def _check_cropped_size(axis: int, size: int, new_size: int, block: int, crops: list[int]) -> None:
    name, start, end = (
        ("height", "crop_top", "crop_bottom") if axis == 1 else ("width", "crop_left", "crop_right")
    )
    subject = f"requires output {name} (dimension {axis}) to be"
    bound = f"input {name} (dimension {axis}) * block_size"
    found = f"but got output {name} {new_size}, input {name} {size}"
    if len(crops) == 2:
        require(
            new_size == size * block - sum(crops),
            f"{subject} equal to {bound} - {start} - {end}, {found}, {start} {crops[0]}, {end} {crops[1]}, "
            f"and block_size {block}",
        )
    else:
        require(
            new_size <= size * block,
            f"{subject} less than or equal to {bound}, {found}, and block_size {block}",
        )


@TF.verifier("BatchToSpaceND")
def verify_batch_to_space_nd(op: OpView) -> None:
    blocks, crops = op["block_shape"].type.static_shape, op["crops"].type.static_shape
    if blocks and crops is not None:
        require(
            crops == (blocks[0], 2),
            f"crops should have shape [{blocks[0]}, 2] instead of {listed_sizes(crops)}",
        )


@TF.verifier("SpaceToBatchND")
def verify_space_to_batch_nd(op: OpView) -> None:
    input, blocks, paddings = op.operand_types
    require(may_have_rank(blocks, 1), f"requires rank of block_shape = 1; got {blocks.rank}")
    require(may_have_rank(paddings, 2), f"requires rank of paddings = 2; got {paddings.rank}")
    rows, columns = paddings.static_shape or (None, 2)
    require(columns == 2, f"requires paddings.shape[1] to be 2; got {columns}")
    require(not differ(blocks.size, rows), "requires block_shape.shape[0] must equal paddings.shape[0]")
    rank = rows if blocks.size is None else blocks.size
    if rank is None:
        return
    require(input.rank is None or input.rank > rank, "requires rank of input >= 1 + rank of block")
    sizes, amounts = op.numbers("block_shape") or [], op.numbers("paddings") or []
    for axis, size in enumerate(sizes):
        require(size >= 1, f"requires all values of block_shape to be >= 1; failed for dimension {axis}")
    for index, amount in enumerate(amounts):
        require(amount >= 0, f"requires all values of paddings to be >= 0; failed for dimension {index // 2}")
    axes = zip((input.static_shape or ())[1:], sizes, amounts[::2], amounts[1::2], strict=False)
    for axis, (extent, size, before, after) in enumerate(axes):
        claim = "block_shape[i] divides input_shape[i + 1] + paddings[i, 0] + paddings[i, 1]"
        require((extent + before + after) % size == 0, f"requires {claim}; failed for i={axis}")
