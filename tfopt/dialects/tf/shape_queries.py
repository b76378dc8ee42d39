"""Ops that ask about shapes, or compute with them."""

from tfopt.dialects.tf import TF
from tfopt.ir import TensorType, Type
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import differ, is_ref, may_have_rank, shapes_compatible


@TF.verifier("ConcatOffset")
def verify_concat_offset(op: OpView) -> None:
    axis, *shapes = op.operand_types
    require(len(shapes) >= 2, f"requires N to be at least 2, got {len(shapes)}")
    counts = f"got sizes {len(shapes)} and {len(op.results)}"
    require(len(shapes) == len(op.results), f"requires sizes of shapes and offsets to be the same, {counts}")
    require(may_have_rank(axis, 0), f"requires concat_dim to be a scalar, got tensor of rank {axis.rank}")
    length = None
    for index, (shape, offset) in enumerate(zip(shapes, op.result_types, strict=True)):
        is_compatible = shapes_compatible(shape.shape, offset.shape)
        require(is_compatible, f"requires operand and result {index} to have compatible shapes")
        operand = f"requires shape tensor operand {index} to be of"
        require(may_have_rank(shape, 1), f"{operand} rank 1, got tensor of rank {shape.rank}")
        if differ(length, shape.size):
            found = f"length {length}, got tensor (rank 1) of length {shape.size}"
            raise Refusal(f"requires shape tensor (rank 1) operand {index} to be of {found}")
        length = shape.size if length is None else length


def _check_shape_result(op: OpView, operand: Type, result: Type, label: str = "") -> None:
    if result.shape is None:
        return
    require(result.rank == 1, f"requires 1D type for result{label}")
    message = f"requires dimension size of result{label} to match rank of operand{label}"
    require(not operand.rank or not differ(result.shape[0], operand.rank), message)
    require(not is_ref(result), f"requires int32 or int64 return type for result{label}")


@TF.verifier("Shape")
def verify_shape(op: OpView) -> None:
    _check_shape_result(op, op.operands[0].type, op.result.type)


@TF.verifier("ShapeN")
def verify_shape_n(op: OpView) -> None:
    counts = f"requires {len(op.operands)} result(s), got {len(op.results)} result(s)"
    require(len(op.operands) == len(op.results), counts)
    for operand, result in zip(op.operands, op.results, strict=True):
        _check_shape_result(op, operand.type, result.type, f" #{result.index}")


@TF.verifier("VariableShape")
def verify_variable_shape(op: OpView) -> None:
    handle = op.operands[0].type
    require(not differ(handle.size, 1), "requires input to have one resource")
    require(len(handle.subtypes) <= 1, "requires resource input type to have at most 1 subtype")
    _check_shape_result(
        op, handle.subtypes[0] if handle.subtypes else TensorType(None, handle.element), op.result.type
    )


@TF.verifier("Size")
def verify_size(op: OpView) -> None:
    require(may_have_rank(op.result.type, 0), "requires scalar output")
