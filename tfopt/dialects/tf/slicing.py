"""Ops that read or replace a box of a tensor."""

from collections.abc import Sequence

from tfopt.dialects.tf import TF
from tfopt.ir import Value
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import differ, may_have_rank


def _check_slice_bounds(op: OpView) -> None:
    starts, lengths = op.numbers(1), op.numbers(2)
    sizes = dict(enumerate(op.operands[0].type.shape or ()))
    if starts is None:
        for axis, length in enumerate(lengths or ()):
            size = sizes.get(axis)
            message = "requires size[i] <= Di, even if begin[i] is unknown at compile time"
            require(size is None or length <= size, message)
        return
    for axis, start in enumerate(starts):
        size = sizes.get(axis)
        length = lengths[axis] if lengths and axis < len(lengths) else 0
        if length == -1 and size is not None:
            length = size - start
        found = dict(enumerate(op.result.type.shape or ())).get(axis)
        if lengths and length != -1 and differ(found, length):
            raise Refusal(
                f"requires output size to have the same size of slice, "
                f"got slice size {length} and output size {found}"
            )
        is_inside = start >= 0 and (size is None or start + length <= size)
        require(is_inside, "requires 0 <= begin[i] <= begin[i] + size[i] <= Di")


@TF.verifier("Slice")
def verify_slice(op: OpView) -> None:
    input, begin, size = op.operand_types
    output = op.result.type
    require(may_have_rank(begin, 1), "requires begin operand to be 1D tensor")
    require(may_have_rank(size, 1), "requires size operand to be 1D tensor")
    if begin.size is None or size.size is None:
        return
    require(begin.size == size.size, "requires begin and size operands to have the same number of elements")
    message = "requires number of elements in begin and size are equal to input rank"
    require(not differ(begin.size, input.rank), message)
    ranks = f"got input rank {input.rank} and output rank {output.rank}"
    require(
        not differ(input.rank, output.rank),
        f"requires output to have the same rank as input, but {ranks}",
    )
    _check_slice_bounds(op)


def _check_strides(op: OpView, ranges: Sequence[Value]) -> None:
    expected = None
    for type in (value.type for value in ranges):
        if type.size is not None:
            require(type.rank == 1, "requires begin, end and strides to be 1D tensors")
            message = "requires begin, end and strides to have the same number of elements"
            require(not differ(expected, type.size), message)
            require(
                type.size < 32,
                "requires begin, end and strides operands with less than 32 elements",
            )
            expected = type.size
    require(0 not in (op.numbers("strides") or ()), "requires non-zero strides")
    require((op.integer("ellipsis_mask") & 0xFFFFFFFF).bit_count() <= 1, "cannot have multiple ellipses")


@TF.verifier("StridedSlice")
def verify_strided_slice(op: OpView) -> None:
    _check_strides(op, op.operands[1:4])


@TF.verifier("StridedSliceGrad")
def verify_strided_slice_grad(op: OpView) -> None:
    shape = op.operands[0].type
    require(may_have_rank(shape, 1), f"'shape' operand must be 1D tensor, but got {shape.rank}D tensor")
    _check_strides(op, op.operands[1:4])
