"""Tensor lists, which are scalar variants that hold the type of their items."""

from tfopt.ir import Shape
from tfopt.opdefs.type_rules import drop_subtypes
from tfopt.shapes.algebra import (
    SCALAR,
    at_least,
    from_numbers,
    join,
    length,
    part,
    require,
    same_shape,
    scalars,
)
from tfopt.shapes.node import Handle, Node, Outcome, RuleTable

SHAPES = RuleTable()


def _item(op: Node) -> Shape:
    """The shape of the items of the list that is the first operand."""
    held = op.held(0)
    if not held:
        return None
    require(len(held) == 1, "Trying to read from list with invalid variant data.")
    dtype = drop_subtypes(op.dtype("element_dtype"))
    require(drop_subtypes(held[0].element) is dtype, "Trying to read from list with wrong element dtype.")
    return held[0].shape


def _list_of(op: Node, item: Shape) -> Handle:
    return Handle.of(item, drop_subtypes(op.dtype("element_dtype")))


@SHAPES.on("tf.EmptyTensorList", "tf.TensorListReserve")
def new_list(op: Node, element_shape: Shape, size: Shape) -> Handle:
    return _list_of(op, op.as_any_shape(0))


@SHAPES.on("tf.TensorListFromTensor")
def from_tensor(op: Node, tensor: Shape, element_shape: Shape) -> Handle:
    item = op.as_any_shape(1)
    same_shape(part(tensor, 1), item)
    return _list_of(op, item)


@SHAPES.on("tf.TensorListScatter", "tf.TensorListScatterV2")
def scatter(op: Node, tensor: Shape, indices: Shape, element_shape: Shape, *size: Shape) -> Handle:
    return _list_of(op, op.as_any_shape(2))


@SHAPES.on("tf.TensorListPushBack")
def push_back(op: Node, handle: Shape, item: Shape) -> Handle:
    return _list_of(op, _item(op))


@SHAPES.on("tf.TensorListSetItem")
def set_item(op: Node, handle: Shape, index: Shape, item: Shape) -> Handle:
    same_shape(item, _item(op))
    return _list_of(op, _item(op))


@SHAPES.on("tf.TensorListScatterIntoExistingList")
def scatter_into(op: Node, handle: Shape, tensor: Shape, indices: Shape) -> Handle:
    at_least(tensor, 1)
    length(indices)
    return _list_of(op, _item(op))


@SHAPES.on("tf.TensorListResize")
def resize(op: Node, handle: Shape, size: Shape) -> Handle:
    scalars(size)
    return Handle(SCALAR, *op.held(0))


@SHAPES.on("tf.TensorListPopBack")
def pop_back(op: Node, handle: Shape, element_shape: Shape) -> list[Outcome]:
    return [Handle(SCALAR, *op.held(0)), _item(op)]


@SHAPES.on("tf.TensorListGetItem")
def get_item(op: Node, handle: Shape, index: Shape, element_shape: Shape) -> Shape:
    return same_shape(_item(op), op.as_any_shape(2))


@SHAPES.on("tf.TensorListStack")
def stack(op: Node, handle: Shape, element_shape: Shape) -> Shape:
    scalars(handle)
    return join(from_numbers([op.integer("num_elements")]), same_shape(_item(op), op.as_any_shape(1)))


@SHAPES.on("tf.TensorListGather")
def gather(op: Node, handle: Shape, indices: Shape, element_shape: Shape) -> Shape:
    return join(indices, same_shape(_item(op), op.as_any_shape(2)))


@SHAPES.on("tf.TensorListConcatV2")
def concat(op: Node, handle: Shape, element_shape: Shape, leading_dims: Shape) -> list[Shape]:
    """The items joined along their first axis, and their lengths."""
    scalars(handle)
    return [join((None,), part(same_shape(_item(op), op.as_any_shape(1)), 1)), (None,)]


@SHAPES.on("tf.TensorListLength")
def list_length(op: Node, handle: Shape) -> Shape:
    return SCALAR


@SHAPES.on("tf.TensorListElementShape")
def item_shape(op: Node, handle: Shape) -> Shape:
    """A vector, or the scalar -1 if the items are unranked."""
    item = op.held(0)[0].shape if op.held(0) else None
    return None if item is None else (len(item),)
