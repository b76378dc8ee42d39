"""Tensor lists."""

from typing import TYPE_CHECKING

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.list_items import only_item_type
from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import SCALAR, at_least, from_numbers, join, length, part, same_shape, scalars
from tfopt.inference.hooks import REFINE
from tfopt.inference.view import Inferred
from tfopt.ir import Operation, Shape, TensorType, TfType
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import drop_subtypes, may_have_rank

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver


def _check_element_shape(op: OpView, index: int) -> None:
    require(may_have_rank(op.operands[index].type, 0, 1), "requires element_shape operand to be 0D/1D tensor")


@TF.verifier("EmptyTensorList TensorListReserve")
def verify_new_list(op: OpView) -> None:
    require(len(op.result.type.subtypes) == 1, "must have exactly one subtype in the result variant type")
    _check_element_shape(op, 0)
    name = "max_num_elements" if op.name == "tf.EmptyTensorList" else "num_elements"
    require(may_have_rank(op.operands[1].type, 0), f"requires {name} operand to be 0D tensor")


def _list_of(op: ShapeView, item: Shape) -> Handle:
    return Handle.of(item, drop_subtypes(op.dtype("element_dtype")))


@TF.shape("EmptyTensorList TensorListReserve")
def new_list_shape(op: ShapeView, element_shape: Shape, size: Shape) -> Handle:
    return _list_of(op, op.as_any_shape(0))


@TF.shape("TensorListFromTensor")
def list_from_tensor_shape(op: ShapeView, tensor: Shape, element_shape: Shape) -> Handle:
    item = op.as_any_shape(1)
    same_shape(part(tensor, 1), item)
    return _list_of(op, item)


@TF.shape("TensorListScatter TensorListScatterV2")
def list_scatter_shape(
    op: ShapeView, tensor: Shape, indices: Shape, element_shape: Shape, *size: Shape
) -> Handle:
    return _list_of(op, op.as_any_shape(2))


def _item(op: ShapeView) -> Shape:
    """The shape of the items of the list that is the first operand."""
    held = op.held(0)
    if not held:
        return None
    require(len(held) == 1, "Trying to read from list with invalid variant data.")
    dtype = drop_subtypes(op.dtype("element_dtype"))
    require(drop_subtypes(held[0].element) is dtype, "Trying to read from list with wrong element dtype.")
    return held[0].shape


@TF.shape("TensorListPushBack")
def push_back_shape(op: ShapeView, handle: Shape, item: Shape) -> Handle:
    return _list_of(op, _item(op))


@TF.shape("TensorListSetItem")
def set_item_shape(op: ShapeView, handle: Shape, index: Shape, item: Shape) -> Handle:
    same_shape(item, _item(op))
    return _list_of(op, _item(op))


@TF.shape("TensorListScatterIntoExistingList")
def scatter_into_shape(op: ShapeView, handle: Shape, tensor: Shape, indices: Shape) -> Handle:
    at_least(tensor, 1)
    length(indices)
    return _list_of(op, _item(op))


@TF.shape("TensorListResize")
def list_resize_shape(op: ShapeView, handle: Shape, size: Shape) -> Handle:
    scalars(size)
    return Handle(SCALAR, *op.held(0))


@TF.shape("TensorListPopBack")
def pop_back_shape(op: ShapeView, handle: Shape, element_shape: Shape) -> list[Inferred]:
    return [Handle(SCALAR, *op.held(0)), _item(op)]


@TF.shape("TensorListGetItem")
def get_item_shape(op: ShapeView, handle: Shape, index: Shape, element_shape: Shape) -> Shape:
    return same_shape(_item(op), op.as_any_shape(2))


@TF.verifier("TensorListStack")
def verify_stack_list(op: OpView) -> None:
    _check_element_shape(op, 1)


@TF.shape("TensorListStack")
def list_stack_shape(op: ShapeView, handle: Shape, element_shape: Shape) -> Shape:
    scalars(handle)
    return join(from_numbers([op.integer("num_elements")]), same_shape(_item(op), op.as_any_shape(1)))


@TF.shape("TensorListGather")
def list_gather_shape(op: ShapeView, handle: Shape, indices: Shape, element_shape: Shape) -> Shape:
    return join(indices, same_shape(_item(op), op.as_any_shape(2)))


@TF.shape("TensorListConcatV2")
def list_concat_shape(op: ShapeView, handle: Shape, element_shape: Shape, leading_dims: Shape) -> list[Shape]:
    """The items joined along their first axis, and their lengths."""
    scalars(handle)
    return [join((None,), part(same_shape(_item(op), op.as_any_shape(1)), 1)), (None,)]


@TF.shape("TensorListLength")
def list_length_shape(op: ShapeView, handle: Shape) -> Shape:
    return SCALAR


@TF.on(REFINE, "TensorListPopBack")
def refine_pop_back(solver: "Solver", op: Operation) -> bool:
    source = op.operands[0].type
    rest, item = op.results
    if len(source.subtypes) != 1 or not solver.adopt(rest, source):
        return False
    solver.adopt(item, source.subtypes[0])
    return True


@TF.on(REFINE, "EmptyTensorList TensorListFromTensor TensorListReserve")
def refine_new_list(solver: "Solver", op: Operation) -> bool:
    """A list holds the one static type that is written to it, or else what its `element_shape` says."""
    item = only_item_type(solver, op)
    if item is not None and solver.adopt(op.result, TensorType((), TfType("variant", [item]))):
        return True
    return solver.apply_rule(op)
