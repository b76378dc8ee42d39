"""Tensor lists. A list is a value: each op that changes one gives a new list."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import read_scalar, read_vector, require_least_rank
from tfopt.interpreter.data import Lasting, dtype_of, handle_to, held_by
from tfopt.interpreter.policy import allowed_shape
from tfopt.ir import Shape, Type
from tfopt.ir.arrays import Array
from tfopt.ir.types import spell_sizes
from tfopt.opdefs import Refusal, require
from tfopt.opdefs.type_rules import merge_shapes, shapes_compatible

_WORDS_OF_AN_ITEM = 16
"""About what a view costs."""


@dataclass(frozen=True)
class TensorList(Lasting):
    element: Type
    shape: Shape
    items: tuple[Array | None, ...]
    """One that was never set reads as zeros."""
    most_items: int = -1

    def contents(self) -> Mapping[str, Array]:
        items = {str(index): item for index, item in enumerate(self.items) if item is not None}
        return {"length": np.array(len(self.items), np.int32), **items}

    def holding(self, items: Iterable[Array | None]) -> Array:
        return handle_to(replace(self, items=tuple(items)))

    def check(self, item_shape: Shape) -> None:
        common_item_shape(self.shape, item_shape)

    def at(self, index: int) -> Array | None:
        require(
            0 <= index < len(self.items), f"has the index {index}, but the list has {len(self.items)} items"
        )
        return self.items[index]


def list_in(handle: Array, element: Type | None = None) -> TensorList:
    found = held_by(handle, TensorList, "a tensor list")
    if element is not None and dtype_of(element) != dtype_of(found.element):
        raise Refusal(f"requires a list of {element}, but got one of {found.element}")
    return found


def common_item_shape(*shapes: Shape) -> Shape:
    common: Shape = None
    for shape in dict.fromkeys(shapes):
        if not shapes_compatible(common, shape):
            raise Refusal(f"requires items of one shape, but got {_spelled(common)} and {_spelled(shape)}")
        common = merge_shapes(common, shape)
    return common


def _spelled(shape: Shape) -> str:
    return f"[{', '.join(spell_sizes(shape or ()))}]"


def _read_shape(sizes: Array) -> Shape:
    if sizes.ndim == 0:
        require(sizes == -1, f"requires a scalar element shape to be -1, but got {sizes}")
        return None
    return tuple(None if size < 0 else size for size in read_vector(sizes, "the element shape"))


def zeros(shape: Shape, dtype: np.dtype) -> Array:
    """What an item reads as that was never set."""
    if shape is None or None in shape:
        raise Refusal("reads an item that was never set, and whose shape is not known")
    blank = np.array(b"" if dtype.hasobject else 0, dtype)
    return np.broadcast_to(blank, allowed_shape([size or 0 for size in shape], blank))


def stacked(items: Sequence[Array | None], dtype: np.dtype, *shapes: Shape) -> Array:
    """`shapes` say what is known of the items' shape."""
    shape = common_item_shape(*shapes, *(item.shape for item in items if item is not None))
    blank = zeros(shape, dtype)
    allowed_shape([len(items), *blank.shape], blank)
    if not items:
        return np.empty((0, *blank.shape), dtype)
    return np.stack([blank if item is None else item for item in items])


def joined(items: Sequence[Array], dtype: np.dtype, row_shape: Shape) -> list[Array]:
    """The items one after another along their first axis, and the length of each."""
    for item in items:
        require_least_rank(item, "every item", 1)
    row = zeros(common_item_shape(row_shape, *(item.shape[1:] for item in items)), dtype)
    lengths = np.array([len(item) for item in items], np.int64)
    allowed_shape([lengths.sum(), *row.shape], row)
    return [np.concatenate([np.empty((0, *row.shape), dtype), *items]), lengths]


def rows_of(tensor: Array) -> list[Array]:
    require_least_rank(tensor, "the tensor", 1)
    allowed_shape([len(tensor), _WORDS_OF_AN_ITEM])
    return [tensor[index, ...] for index in range(len(tensor))]


def pieces_of(tensor: Array, lengths: Array) -> list[Array]:
    require_least_rank(tensor, "the tensor", 1)
    sizes = read_vector(lengths, "the lengths")
    is_sound = min(sizes, default=0) >= 0 and sum(sizes) == len(tensor)
    require(is_sound, f"requires lengths that add up to {len(tensor)}")
    return np.split(tensor, np.cumsum(sizes))[:-1] if sizes else []


def unset_items(count: int) -> list[Array | None]:
    return [None] * allowed_shape([count])[0]


def _padded(found: TensorList, length: int) -> list[Array | None]:
    return [*found.items, *unset_items(max(length - len(found.items), 0))]


def _read(found: TensorList, item: Array | None, shape: Array) -> Array:
    if item is not None:
        return item
    known = common_item_shape(found.shape, _read_shape(shape))
    if known is None or None in known:
        known = common_item_shape(known, *(each.shape for each in found.items if each is not None))
    return zeros(known, dtype_of(found.element))


# Making lists


@TF.kernel("EmptyTensorList")
def empty(shape: Array, most_items: Array, *, element_dtype: Type) -> Array:
    return handle_to(TensorList(element_dtype, _read_shape(shape), (), read_scalar(most_items, "the limit")))


@TF.kernel("TensorListReserve")
def reserve(shape: Array, count: Array, *, element_dtype: Type) -> Array:
    items = unset_items(read_scalar(count, "the number of elements"))
    return handle_to(TensorList(element_dtype, _read_shape(shape), tuple(items)))


@TF.kernel("TensorListFromTensor")
def from_tensor(tensor: Array, shape: Array, *, element_dtype: Type) -> Array:
    made = TensorList(element_dtype, _read_shape(shape), tuple(rows_of(tensor)))
    made.check(tensor.shape[1:])
    return handle_to(made)


@TF.kernel("TensorListSplit")
def split(tensor: Array, shape: Array, lengths: Array, *, element_dtype: Type) -> Array:
    return handle_to(TensorList(element_dtype, _read_shape(shape), tuple(pieces_of(tensor, lengths))))


@TF.kernel("TensorListScatter TensorListScatterV2")
def scatter(
    tensor: Array, indices: Array, shape: Array, count: Array | None = None, *, element_dtype: Type
) -> Array:
    length = -1 if count is None else read_scalar(count, "the number of elements")
    require(length >= -1, f"requires a number of elements of at least -1, but got {length}")
    require(length < 0 or indices.max(initial=-1) < length, f"has an index past its {length} elements")
    blank = TensorList(element_dtype, _read_shape(shape), tuple(unset_items(max(length, 0))))
    return scatter_into(handle_to(blank), tensor, indices, element_dtype=element_dtype)


# Changing them


@TF.kernel("TensorListScatterIntoExistingList")
def scatter_into(handle: Array, tensor: Array, indices: Array, *, element_dtype: Type) -> Array:
    found, rows = list_in(handle, element_dtype), rows_of(tensor)
    places = read_vector(indices, "the indices", len(rows))
    require(min(places, default=0) >= 0, "requires indices that are not negative")
    items = _padded(found, max(places, default=-1) + 1)
    for place, row in zip(places, rows, strict=True):
        items[place] = row
    return found.holding(items)


@TF.kernel("TensorListSetItem")
def set_item(
    handle: Array, index: Array, item: Array, *, element_dtype: Type, resize_if_index_out_of_bounds: bool
) -> Array:
    found, place = list_in(handle, element_dtype), read_scalar(index, "the index")
    found.check(item.shape)
    if place < 0 or not resize_if_index_out_of_bounds:
        found.at(place)
    items = _padded(found, place + 1)
    items[place] = item
    return found.holding(items)


@TF.kernel("TensorListPushBack")
def push(handle: Array, item: Array, *, element_dtype: Type) -> Array:
    found = list_in(handle, element_dtype)
    found.check(item.shape)
    require(
        len(found.items) != found.most_items, f"pushes to a list that is full at {found.most_items} items"
    )
    return found.holding((*found.items, item))


@TF.kernel("TensorListPopBack")
def pop(handle: Array, shape: Array, *, element_dtype: Type) -> list[Array]:
    found = list_in(handle, element_dtype)
    require(found.items, "pops from an empty list")
    return [found.holding(found.items[:-1]), _read(found, found.items[-1], shape)]


@TF.kernel("TensorListResize")
def resize(handle: Array, size: Array) -> Array:
    found, length = list_in(handle), read_scalar(size, "the size")
    require(length >= 0, f"requires a size that is not negative, but got {length}")
    return found.holding(_padded(found, length)[:length])


@TF.kernel("TensorListConcatLists")
def concat_lists(first: Array, second: Array, *, element_dtype: Type) -> Array:
    front, back = list_in(first, element_dtype), list_in(second, element_dtype)
    front.check(back.shape)
    return front.holding(front.items + back.items)


# Reading them


@TF.kernel("TensorListLength")
def length(handle: Array) -> int:
    return len(list_in(handle).items)


@TF.kernel("TensorListGetItem")
def get_item(handle: Array, index: Array, shape: Array, *, element_dtype: Type) -> Array:
    found = list_in(handle, element_dtype)
    return _read(found, found.at(read_scalar(index, "the index")), shape)


@TF.kernel("TensorListStack")
def stack(handle: Array, shape: Array, *, element_dtype: Type, num_elements: int) -> Array:
    found = list_in(handle, element_dtype)
    count = len(found.items)
    require(num_elements in (-1, count), f"requires a list of {num_elements} items, but got one of {count}")
    return stacked(found.items, dtype_of(element_dtype), found.shape, _read_shape(shape))


@TF.kernel("TensorListGather")
def gather(handle: Array, indices: Array, shape: Array, *, element_dtype: Type) -> Array:
    found = list_in(handle, element_dtype)
    items = list(map(found.at, indices.ravel().tolist()))
    return stacked(items, dtype_of(element_dtype), found.shape, _read_shape(shape))


@TF.kernel("TensorListConcat TensorListConcatV2")
def concat(
    handle: Array,
    shape: Array | None = None,
    leading: Array | None = None,
    *,
    element_dtype: Type,
    element_shape: Shape = None,
) -> list[Array]:
    """The first size of an item that was never set is that of the shape, or else its entry in `leading`."""
    found, dtype = list_in(handle, element_dtype), dtype_of(element_dtype)
    known = common_item_shape(found.shape, element_shape if shape is None else _read_shape(shape))
    require(known != (), "cannot join scalars")
    present = [item for item in found.items if item is not None]
    require(leading is not None or len(present) == len(found.items), "joins an item that was never set")
    row_shape = common_item_shape(known and known[1:], *(item.shape[1:] for item in present))
    firsts = {item.shape[:1] for item in present}
    usual = known[0] if known and known[0] is not None else None
    lengths = [] if leading is None else read_vector(leading, "the leading sizes")
    if usual is None and not lengths and len(firsts) == 1:
        usual = next(iter(firsts.pop()), None)

    def blank(index: int) -> Array:
        first = lengths[index] if usual is None and index < len(lengths) else usual
        return zeros(None if row_shape is None else (first, *row_shape), dtype)

    return joined(
        [blank(i) if item is None else item for i, item in enumerate(found.items)], dtype, row_shape
    )
