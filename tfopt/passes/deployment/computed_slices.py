"""The size of `x[i:i + 3]`. It is less where the slice reaches past an end, so `i` must be known not to."""

from tfopt.dialects.tf.strided_slices import MASKS, index_by_axis, strided_index
from tfopt.ir import I32, I64, Operation, TensorType, Value
from tfopt.opdefs.view import constant_integers
from tfopt.passes.deployment.integer_ranges import LinearSum, as_sum
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome


def size_of_computed_slice(op: Operation, rewriter: Rewriter) -> Outcome:
    """Give x[i:i + n] the size n, if it lies within x for each i that can occur."""
    x, begin, end, strides = op.operands
    shape, steps = op.result.type.shape, constant_integers(strides)
    if (
        op.result.type.size is not None
        or x.type.shape is None
        or not steps
        or begin.type.element not in (I32, I64)
    ):
        return None
    starts, stops, places = _items(begin), _items(end), range(len(steps))
    index = strided_index(places, places, steps, [op.integer(each, 0) for each in MASKS])
    items = index_by_axis(index, len(x.type.shape)) if index else None
    if items is None or not len(starts) == len(stops) == len(steps):
        return None
    found: list[int | None] = []
    sizes = iter(x.type.shape)
    for _, item in items:
        size = 1 if item is None else next(sizes)
        if item is None or item == slice(None, None, 1):
            found.append(size)
        elif isinstance(item, slice):
            first = LinearSum({}) if item.start is None else starts[item.start]
            last = LinearSum({}, size or 0) if item.stop is None else stops[item.stop]
            found.append(_length(first, last, size) if size is not None and item.step == 1 else None)
    if shape is not None:
        if len(shape) != len(found):
            return None
        found = [new if old is None else old for old, new in zip(shape, found, strict=True)]
    if tuple(found) == shape:
        return None
    op.result.type = TensorType(found, op.result.type.element)
    for user in op.users():
        rewriter.modified(user)
    return EDITED


def _items(vector: Value) -> list[LinearSum]:
    if (numbers := constant_integers(vector)) is not None:
        return [LinearSum({}, each) for each in numbers]
    pack = vector.defined_by("tf.Pack")
    return list(map(as_sum, pack.operands)) if pack and vector.type.rank == 1 else []


def _length(start: LinearSum, stop: LinearSum, size: int) -> int | None:
    if not (start.factors or stop.factors):
        return len(range(size)[start.offset : stop.offset])
    varying, length = stop.plus(start, -1)
    low, high = start.bounds()
    is_inside = (low >= 0 and high + length <= size) or (low >= -size and high + length < 0)
    return length if not varying and length >= 0 and is_inside else None
