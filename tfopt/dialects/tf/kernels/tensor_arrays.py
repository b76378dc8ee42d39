"""Tensor arrays and stacks, which their ops change in place. A flow only orders those ops."""

from dataclasses import dataclass, field

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.lists import (
    common_item_shape,
    joined,
    pieces_of,
    rows_of,
    stacked,
    unset_items,
    zeros,
)
from tfopt.dialects.tf.kernels.operands import read_scalar, read_vector, require_shape
from tfopt.interpreter.data import dtype_of, handle_to, held_by
from tfopt.interpreter.kernels import State
from tfopt.ir import Shape, Type
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


@dataclass(eq=False)
class TensorArray:
    dtype: np.dtype
    shape: Shape
    items: list[Array | None]
    grows: bool = False
    clears: bool = True
    has_one_shape: bool = False
    forward: "TensorArray | None" = None
    """The array that this one holds the gradient of. Writes to one item then add up."""
    shapes: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """Of each item that was written or read."""
    read: set[int] = field(default_factory=set)
    gradients: "dict[str, TensorArray]" = field(default_factory=dict)

    def write(self, index: int, value: Array) -> None:
        if self.grows and index >= len(self.items):
            self.items += unset_items(index + 1 - len(self.items))
        self._require_index(index)
        require(value.dtype == self.dtype, f"writes {value.dtype} to an array of {self.dtype}")
        common = common_item_shape(self.shape, value.shape)
        self.shape = common if self.has_one_shape else self.shape
        require(index not in self.read, f"writes item {index}, which has been read already")
        if (old := self.items[index]) is not None:
            require(self.forward, f"writes item {index}, which has been written already")
            require_shape(value, "the gradient", old.shape)
            value = np.asarray(old + value)
        self.items[index], self.shapes[index] = value, value.shape

    def take(self, index: int, shape: Shape = None) -> Array:
        self._require_index(index)
        require(
            not (self.clears and index in self.read), f"reads item {index} twice, despite clear_after_read"
        )
        item = self.items[index]
        if item is None:
            known = self.forward.shapes.get(index) if self.forward else None
            item = zeros(common_item_shape(self.shape, shape) if known is None else known, self.dtype)
        self.read.add(index)
        self.items[index], self.shapes[index] = None if self.clears else item, item.shape
        return item

    def _require_index(self, index: int) -> None:
        require(
            0 <= index < len(self.items), f"has the index {index}, but the array has {len(self.items)} items"
        )


def _array(handle: Array, element: Type | None = None) -> TensorArray:
    array = held_by(handle, TensorArray, "a tensor array")
    require(
        element is None or dtype_of(element) == array.dtype, f"reads {element} from an array of {array.dtype}"
    )
    return array


def _handle(op: OpView, held: object) -> Array:
    """TensorFlow's handle has two elements, though a type may say otherwise."""
    shape = op.results[0].type.static_shape
    return np.broadcast_to(handle_to(held), (2,) if shape is None else shape)


@TF.kernel("TensorArrayV3")
def new_array(
    op: OpView,
    state: State,
    size: Array,
    *,
    dtype: Type,
    element_shape: Shape,
    dynamic_size: bool,
    clear_after_read: bool,
    identical_element_shapes: bool,
) -> list[object]:
    items = unset_items(read_scalar(size, "the size"))
    array = TensorArray(
        dtype_of(dtype), element_shape, items, dynamic_size, clear_after_read, identical_element_shapes
    )
    return [_handle(op, array), 0.0]


@TF.kernel("TensorArrayGradV3")
def gradient_array(op: OpView, handle: Array, flow: Array, *, source: str) -> list[object]:
    array = _array(handle)
    array.grows = False
    gradient = TensorArray(array.dtype, array.shape, unset_items(len(array.items)), forward=array)
    return [_handle(op, array.gradients.setdefault(source, gradient)), flow]


@TF.kernel("TensorArrayWriteV3")
def write(handle: Array, index: Array, value: Array, flow: Array) -> Array:
    _array(handle).write(read_scalar(index, "the index"), value)
    return flow


@TF.kernel("TensorArrayScatterV3")
def scatter(handle: Array, indices: Array, value: Array, flow: Array) -> Array:
    array, rows = _array(handle), rows_of(value)
    for index, row in zip(read_vector(indices, "the indices", len(rows)), rows, strict=True):
        array.write(index, row)
    return flow


@TF.kernel("TensorArraySplitV3")
def split(handle: Array, value: Array, lengths: Array, flow: Array) -> Array:
    array, pieces = _array(handle), pieces_of(value, lengths)
    fits = len(pieces) == len(array.items) or (array.grows and len(pieces) > len(array.items))
    require(fits, f"splits into {len(pieces)} pieces, but the array has {len(array.items)} items")
    for index, piece in enumerate(pieces):
        array.write(index, piece)
    return flow


@TF.kernel("TensorArrayReadV3")
def read(handle: Array, index: Array, flow: Array, *, dtype: Type) -> Array:
    return _array(handle, dtype).take(read_scalar(index, "the index"))


@TF.kernel("TensorArrayGatherV3")
def gather(handle: Array, indices: Array, flow: Array, *, dtype: Type, element_shape: Shape) -> Array:
    array = _array(handle, dtype)
    items = [array.take(index, element_shape) for index in read_vector(indices, "the indices")]
    return stacked(items, array.dtype, array.shape, element_shape)


@TF.kernel("TensorArrayConcatV3")
def concat(handle: Array, flow: Array, *, dtype: Type, element_shape_except0: Shape) -> list[Array]:
    array = _array(handle, dtype)
    return joined(list(map(array.take, range(len(array.items)))), array.dtype, element_shape_except0)


@TF.kernel("TensorArraySizeV3")
def array_size(handle: Array, flow: Array) -> int:
    return len(_array(handle).items)


@TF.kernel("TensorArrayCloseV3")
def close_array(handle: Array) -> None:
    _array(handle).items.clear()


@dataclass
class _Stack:
    most_items: int
    items: list[Array] = field(default_factory=list)


@TF.kernel("StackV2")
def new_stack(state: State, most_items: Array) -> Array:
    return handle_to(_Stack(read_scalar(most_items, "the limit")))


@TF.kernel("StackPushV2")
def push(handle: Array, item: Array) -> Array:
    stack = held_by(handle, _Stack, "a stack")
    require(
        len(stack.items) != stack.most_items, f"pushes to a stack that is full at {stack.most_items} items"
    )
    stack.items.append(item)
    return item


@TF.kernel("StackPopV2")
def pop(handle: Array, *, elem_type: Type) -> Array:
    stack = held_by(handle, _Stack, "a stack")
    require(stack.items, "pops from an empty stack")
    require(
        stack.items[-1].dtype == dtype_of(elem_type),
        f"pops {elem_type} from a stack of {stack.items[-1].dtype}",
    )
    return stack.items.pop()


@TF.kernel("StackCloseV2")
def close_stack(handle: Array) -> None:
    held_by(handle, _Stack, "a stack").items.clear()
