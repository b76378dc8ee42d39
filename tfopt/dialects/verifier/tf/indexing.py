"""Slicing, gathering and scattering."""

from collections.abc import Sequence

from tfopt.dialects.type_rules import cast_compatible, merge_shapes
from tfopt.dialects.verifier.rules import Rules
from tfopt.dialects.verifier.tf.operands import (
    differ,
    integer,
    integers,
    is_rank_below,
    may_have_rank,
    require,
)
from tfopt.ir import Operation, Value

RULES = Rules()


@RULES.on_constants("tf.Slice")
def slice_(op: Operation) -> None:
    input, begin, size = op.operand_types
    output = op.result.type
    require(op, may_have_rank(begin, 1), "requires begin operand to be 1D tensor")
    require(op, may_have_rank(size, 1), "requires size operand to be 1D tensor")
    if begin.size is None or size.size is None:
        return
    require(
        op, begin.size == size.size, "requires begin and size operands to have the same number of elements"
    )
    message = "requires number of elements in begin and size are equal to input rank"
    require(op, not differ(begin.size, input.rank), message)
    ranks = f"got input rank {input.rank} and output rank {output.rank}"
    require(
        op,
        not differ(input.rank, output.rank),
        f"requires output to have the same rank as input, but {ranks}",
    )
    _check_slice_bounds(op)


def _check_slice_bounds(op: Operation) -> None:
    starts, lengths = integers(op.operands[1]), integers(op.operands[2])
    sizes = dict(enumerate(op.operands[0].type.shape or ()))
    if starts is None:
        for axis, length in enumerate(lengths or ()):
            size = sizes.get(axis)
            message = "requires size[i] <= Di, even if begin[i] is unknown at compile time"
            require(op, size is None or length <= size, message)
        return
    for axis, start in enumerate(starts):
        size = sizes.get(axis)
        length = lengths[axis] if lengths and axis < len(lengths) else 0
        if length == -1 and size is not None:
            length = size - start
        found = dict(enumerate(op.result.type.shape or ())).get(axis)
        if lengths and length != -1 and differ(found, length):
            raise op.op_error(
                f"requires output size to have the same size of slice, "
                f"got slice size {length} and output size {found}"
            )
        is_inside = start >= 0 and (size is None or start + length <= size)
        require(op, is_inside, "requires 0 <= begin[i] <= begin[i] + size[i] <= Di")


def _check_strides(op: Operation, ranges: Sequence[Value]) -> None:
    expected = None
    for type in (value.type for value in ranges):
        if type.size is not None:
            require(op, type.rank == 1, "requires begin, end and strides to be 1D tensors")
            message = "requires begin, end and strides to have the same number of elements"
            require(op, not differ(expected, type.size), message)
            require(
                op,
                type.size < 32,
                "requires begin, end and strides operands with less than 32 elements",
            )
            expected = type.size
    require(op, 0 not in (integers(ranges[-1]) or ()), "requires non-zero strides")
    require(
        op, (op.integer("ellipsis_mask", 0) & 0xFFFFFFFF).bit_count() <= 1, "cannot have multiple ellipses"
    )


@RULES.on_constants("tf.StridedSlice")
def strided_slice(op: Operation) -> None:
    _check_strides(op, op.operands[1:4])


@RULES.on_constants("tf.StridedSliceGrad")
def strided_slice_grad(op: Operation) -> None:
    shape = op.operands[0].type
    require(op, may_have_rank(shape, 1), f"'shape' operand must be 1D tensor, but got {shape.rank}D tensor")
    _check_strides(op, op.operands[1:4])


@RULES.on_constants("tf.GatherV2")
def gather(op: Operation) -> None:
    params, indices, axis_type = op.operand_types
    batch_dims = op.integer("batch_dims", 0)
    if indices.rank is not None:
        bounds = f"must be in range [{-indices.rank}, {indices.rank + 1})"
        require(op, abs(batch_dims) <= indices.rank, f"batch_dims ({batch_dims}) {bounds}")
        batch_dims += indices.rank if batch_dims < 0 else 0
    require(op, may_have_rank(axis_type, 0, 1), "requires axis to have rank at most 1")
    axis = next(iter(integers(op.operands[2]) or ()), None)
    if axis is None:
        return
    if params.rank is not None:
        bounds = f"must be in range [{-params.rank}, {params.rank})"
        require(op, -params.rank <= axis < params.rank, f"axis ({axis}) {bounds}")
        axis %= params.rank
    order = f"requires axis ({axis}) to be greater than or equal to batch_dims ({batch_dims})"
    require(op, not 0 <= axis < batch_dims, order)


@RULES.on_signature("tf.TensorScatterUpdate")
def tensor_scatter_update(op: Operation) -> None:
    tensor, indices, _ = op.operand_types
    require(op, tensor.rank != 0, "requires tensor operand to have at least 1 dimension")
    require(op, indices.rank != 0, "requires indices operand to have at least 1 dimension")
    depth = indices.shape[-1] if indices.shape else None
    message = (
        "requires tensor operand with rank greater than or equal to the indices operand's last dimensions"
    )
    require(op, depth is None or not is_rank_below(tensor, depth), message)


@RULES.on_constants(
    "tf.UnsortedSegmentMax", "tf.UnsortedSegmentMin", "tf.UnsortedSegmentProd", "tf.UnsortedSegmentSum"
)
def unsorted_segments(op: Operation) -> None:
    data, ids, count = op.operand_types
    require(op, may_have_rank(count, 0), "number of segments should be a 0-D tensor")
    if data.shape is not None and ids.shape is not None:
        message = "requires segment ids rank to be less than or equal to data's rank"
        require(op, len(ids.shape) <= len(data.shape), message)
        for axis, (size, data_size) in enumerate(zip(ids.shape, data.shape, strict=False)):
            if differ(size, data_size):
                rule = "requires segment ids shape to be a prefix of data shape"
                raise op.op_error(f"{rule}, but dimension #{axis} differs: {size} vs. {data_size}")
    require(op, (integer(op.operands[2]) or 0) >= 0, "num of segments cannot be negative")


@RULES.on_signature("tf.TopKV2")
def top_k(op: Operation) -> None:
    require(op, op.operands[0].type.rank != 0, "requires input operand to have at least 1 dimension")
    require(op, may_have_rank(op.operands[1].type, 0), "requires k operand to be 0D tensor")


@RULES.on_signature("tf.Select")
def select(op: Operation) -> None:
    condition, then, otherwise = op.operand_types
    require(op, cast_compatible(then, otherwise), "requires t and e have compatible shapes")
    data = otherwise if then.shape is None else then
    if not condition.shape or data.shape is None or condition.rank == data.rank:
        return
    require(
        op,
        condition.rank == 1,
        "requires that pred is a scalar OR has the same rank as t and e OR is a vector",
    )
    require(op, data.shape, "requires that t and e are nonscalar when pred is a vector")
    first = (merge_shapes(then.shape, otherwise.shape) or (None,))[0]
    message = "requires that, when pred is a vector, the shape matches the first dimension of t and e"
    require(op, not differ(condition.shape[0], first), message)
