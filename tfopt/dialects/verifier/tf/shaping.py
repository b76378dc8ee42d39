"""Ops that read a shape, or give the same elements another."""

import math

from tfopt.dialects.type_rules import cast_compatible, is_ref
from tfopt.dialects.verifier.rules import Rules
from tfopt.dialects.verifier.tf.operands import (
    differ,
    integer,
    integers,
    is_rank_below,
    may_have_rank,
    require,
)
from tfopt.ir import FloatType, IntegerType, Operation, Shape, TensorType, Type

RULES = Rules()


def _check_shape_result(op: Operation, operand: Type, result: Type, label: str = "") -> None:
    if result.shape is None:
        return
    require(op, result.rank == 1, f"requires 1D type for result{label}")
    message = f"requires dimension size of result{label} to match rank of operand{label}"
    require(op, not operand.rank or not differ(result.shape[0], operand.rank), message)
    require(op, not is_ref(result), f"requires int32 or int64 return type for result{label}")


@RULES.on_signature("tf.Shape")
def shape(op: Operation) -> None:
    _check_shape_result(op, op.operands[0].type, op.result.type)


@RULES.on_signature("tf.ShapeN")
def shape_n(op: Operation) -> None:
    counts = f"requires {len(op.operands)} result(s), got {len(op.results)} result(s)"
    require(op, len(op.operands) == len(op.results), counts)
    for operand, result in zip(op.operands, op.results, strict=True):
        _check_shape_result(op, operand.type, result.type, f" #{result.index}")


@RULES.on_signature("tf.VariableShape")
def variable_shape(op: Operation) -> None:
    handle = op.operands[0].type
    require(op, not differ(handle.size, 1), "requires input to have one resource")
    require(op, len(handle.subtypes) <= 1, "requires resource input type to have at most 1 subtype")
    _check_shape_result(
        op, handle.subtypes[0] if handle.subtypes else TensorType(None, handle.element), op.result.type
    )


@RULES.on_signature("tf.Size")
def size(op: Operation) -> None:
    require(op, may_have_rank(op.result.type, 0), "requires scalar output")


def _reshaped(op: Operation) -> Shape:
    tensor, shape = op.operands
    if shape.type.shape is None:
        return None
    require(op, shape.type.rank == 1, f"requires 'shape' to be rank 1, but got {shape.type.rank}")
    sizes = integers(shape)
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
        raise op.op_error(f"requires 'tensor' number of elements be a multiple of {known}, but got {total}")
    return tuple(total // known if size == -1 else size for size in sizes)


def _check_sizes(op: Operation, sizes: list[int]) -> None:
    for index, size in enumerate(sizes):
        if size < -1:
            raise op.op_error(
                f"requires 'shape' to have dimensions greater than -1, but got {size} at index {index}"
            )
        if size == -1 and sizes.index(-1) < index:
            raise op.op_error(
                "requires 'shape' to have at most one dynamic dimension, but got "
                f"multiple dynamic dimensions at indices {sizes.index(-1)} and {index}"
            )


@RULES.on_constants("tf.Reshape")
def reshape(op: Operation) -> None:
    tensor = op.operands[0].type
    output = op.result.type
    expected = TensorType(_reshaped(op), tensor.element)
    if differ(output.size, tensor.size):
        rule = "requires 'output' number of elements to match 'tensor' number of elements"
        raise op.op_error(f"{rule}, but got {output.size} and {tensor.size}")
    if output.shape is not None and not cast_compatible(output, expected):
        raise op.op_error(
            f"requires 'output' type '{output}' to be cast compatible with expected type '{expected}'"
        )


def _bytes(element: Type) -> int | None:
    return element.width // 8 if isinstance(element, IntegerType | FloatType) else None


@RULES.on_signature("tf.Bitcast")
def bitcast(op: Operation) -> None:
    source = op.operands[0].type
    target = op.result.type
    before, after = _bytes(source.element), _bytes(target.element)
    if before and before == after and source.size is not None and target.size is not None:
        require(op, source.shape == target.shape, "output tensor shape shall be equal to input tensor shape")


@RULES.on_signature("tf.DataFormatVecPermute")
def data_format_vec_permute(op: Operation) -> None:
    shape = op.operands[0].type.shape
    if shape is None:
        return
    require(op, len(shape) in (1, 2), "requires input of rank 1 or 2")
    if len(shape) == 1:
        require(op, shape[0] in (None, 2, 4), "requires 1D input of size 4 or size 2")
    else:
        require(op, shape[0] in (None, 4), "requires first dimensions of 2D input to be of size 4")
        require(op, shape[1] in (None, 2), "requires second dimensions of 2D input to be of size 2")


@RULES.on_signature("tf.Squeeze")
def squeeze(op: Operation) -> None:
    rank = op.operands[0].type.rank
    for axis in op.integers("squeeze_dims") or ():
        if rank is not None and not -rank <= axis < rank:
            raise op.op_error(f"squeeze dimension {axis} not in [{-rank}, {rank})")


@RULES.on_constants("tf.Transpose")
def transpose(op: Operation) -> None:
    (x, order), y = op.operand_types, op.result.type
    require(op, may_have_rank(order, 1), f"expected perm to be a 1-D Tensor, got perm of rank {order.rank}")
    ranks = f"got x of rank {x.rank}, and y of rank {y.rank}"
    require(op, not differ(x.rank, y.rank), f"x should be of the same rank with y, {ranks}")
    if x.shape is None or y.shape is None or order.size is None:
        return
    sizes = f"got perm of size {order.size}, and x of rank {x.rank}"
    require(
        op, x.rank == order.size, f"expected perm to be a 1-D Tensor of size equal to the rank of x, {sizes}"
    )
    for index, axis in enumerate((integers(op.operands[1]) or [])[: len(y.shape)]):
        if not -len(x.shape) <= axis < len(x.shape):
            raise op.op_error(f"perm[{index}]={axis} must be in range [-{x.rank}, {x.rank})")
        if differ(y.shape[index], x.shape[axis]):
            raise op.op_error(
                f"requires y.shape[{index}] ({y.shape[index]}) to be equal to "
                f"x.shape[perm[{axis % len(x.shape)}]] ({x.shape[axis]})"
            )


@RULES.on_signature("tf.InvertPermutation")
def invert_permutation(op: Operation) -> None:
    require(op, may_have_rank(op.operands[0].type, 1), "requires input x to be 1-dimensional")


@RULES.on_signature("tf.Fill")
def fill(op: Operation) -> None:
    require(op, may_have_rank(op.operands[0].type, 1), "requires dims to be a 1D tensor")
    require(op, may_have_rank(op.operands[1].type, 0), "requires value to be a scalar")


@RULES.on_signature("tf.RandomUniform")
def random_uniform(op: Operation) -> None:
    require(op, may_have_rank(op.operands[0].type, 1), "shape must be 1D tensor")


@RULES.on_constants("tf.Tile")
def tile(op: Operation) -> None:
    (input, multiples), output = op.operand_types, op.result.type
    require(op, may_have_rank(multiples, 1), f"expected multiples to be rank 1, got rank = {multiples.rank}")
    if differ(input.rank, multiples.size):
        found = f"got multiples of size {multiples.size}, and input of rank {input.rank}"
        raise op.op_error(f"expected size of multiples equal to rank of input, {found}")
    if input.shape is None or output.shape is None:
        return
    found = f"got input of rank {input.rank}, and output of rank {output.rank}"
    require(op, input.rank == output.rank, f"expected rank of input to equal to rank of output, {found}")
    for axis, (size, count) in enumerate(zip(input.shape, integers(op.operands[1]) or (), strict=False)):
        require(op, count >= 0, f"expected multiples to be non-negative, got multiples[{axis}] = {count}")
        if size is not None and differ(size * count, output.shape[axis]):
            raise op.op_error(
                f"requires input.shape[{axis}] ({size}) * {count} to be equal to "
                f"output.shape[{axis}] ({output.shape[axis]})"
            )


@RULES.on_constants("tf.OneHot")
def one_hot(op: Operation) -> None:
    indices, depth, on, off = op.operand_types
    axis = op.integer("axis", -1)
    if indices.rank is not None and not -1 <= axis <= indices.rank:
        raise op.op_error(f"expected axis ({axis}) to be -1 or between [0, {indices.rank}]")
    require(op, axis >= -1, f"expected axis ({axis}) to be -1 or between [0, rank(indices()))")
    for name, type in ("depth", depth), ("on_value", on), ("off_value", off):
        require(op, may_have_rank(type, 0), f"requires {name} to be a scalar")
    count = integer(op.operands[1])
    require(op, count is None or count >= 0, f"depth must be non-negative, got: {count}")


@RULES.on_signature("tf.MatrixBandPart")
def matrix_band_part(op: Operation) -> None:
    input, lower, upper = op.operand_types
    require(
        op, not is_rank_below(input, 2), f"requires `input` to have rank of at least 2, but found '{input}'"
    )
    for name, type in ("num_lower", lower), ("num_upper", upper):
        require(op, may_have_rank(type, 0), f"requires `{name}` to have 0 dimensions, but found '{type}'")
