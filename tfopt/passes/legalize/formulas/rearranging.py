"""Ops that move elements: between space, depth and batch, by slices, and by the older spellings of others."""

import math
from collections.abc import Sequence

from tfopt.dialects.tf.image_layout import has_channels_first
from tfopt.dialects.tf.strided_slices import MASKS, strided_index
from tfopt.ir import I32, ComplexType, Value
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.view import constant_integers
from tfopt.passes.legalize.formulas.table import formula, known_numbers, known_pairs, tf_builder
from tfopt.passes.legalize.formulas.traced import Traced, concatenate, where


@formula("DepthToSpace SpaceToDepth")
def between_depth_and_space(op: OpView, x: Traced) -> Traced:
    block, is_first = op.integer("block_size"), has_channels_first(op)
    x = x.move_axis(1, -1) if is_first else x
    batch, height, width, _ = x.shape
    if op.name == "tf.DepthToSpace":
        split, sizes = (height, width, block, block), (height * block, width * block)
    else:
        split, sizes = (height // block, block, width // block, block), (height // block, width // block)
    moved = x.reshape(batch, *split, -1).transpose(0, 1, 3, 2, 4, 5).reshape(batch, *sizes, -1)
    return moved.move_axis(-1, 1) if is_first else moved


def _blocks_and_edges(op: OpView, what: str) -> tuple[list[int], list[tuple[int, int]]]:
    is_square = len(op.operands) == 2
    blocks = [op.integer("block_size")] * 2 if is_square else known_numbers(op, 1, "block shape")
    return blocks, known_pairs(op, -1, what)


@formula("SpaceToBatch SpaceToBatchND")
def space_to_batch(op: OpView, x: Traced, *_: Traced) -> Traced:
    blocks, edges = _blocks_and_edges(op, "paddings")
    count, rest = len(blocks), x.shape[len(blocks) + 1 :]
    padded = x.pad([(0, 0), *edges, *[(0, 0)] * len(rest)])
    sizes = [size // block for size, block in zip(padded.shape[1:], blocks, strict=False)]
    split = padded.reshape(
        x.shape[0], *(each for pair in zip(sizes, blocks, strict=True) for each in pair), *rest
    )
    end = 2 * count + 1
    moved = split.transpose(*range(2, end, 2), 0, *range(1, end, 2), *range(end, split.rank))
    return moved.reshape(x.shape[0] * math.prod(blocks), *sizes, *rest)


@formula("BatchToSpace BatchToSpaceND")
def batch_to_space(op: OpView, x: Traced, *_: Traced) -> Traced:
    blocks, crops = _blocks_and_edges(op, "crops")
    count, batch = len(blocks), x.shape[0] // math.prod(blocks)
    split = x.reshape(*blocks, batch, *x.shape[1:])
    interleaved = [axis for block in range(count) for axis in (count + 1 + block, block)]
    sizes = [size * block for size, block in zip(x.shape[1:], blocks, strict=False)]
    moved = split.transpose(count, *interleaved, *range(2 * count + 1, split.rank))
    kept = [slice(low, size - high) for size, (low, high) in zip(sizes, crops, strict=True)]
    return moved.reshape(batch, *sizes, *x.shape[count + 1 :])[(slice(None), *kept)]


@formula("MirrorPadGrad")
def mirror_pad_gradient(op: OpView, gradient: Traced, _: Traced) -> Traced:
    """Fold each margin back onto what it mirrors."""
    skipped = int(op.string("mode") == "REFLECT")
    for axis, (low, high) in enumerate(known_pairs(op, 1, "paddings")):
        size = gradient.shape[axis] - low - high
        total = gradient.along(axis, slice(low, low + size))
        if low:
            total += gradient.along(axis, slice(low)).flip(axis).pad_axis(axis, skipped, size - low - skipped)
        if high:
            margin = gradient.along(axis, slice(low + size, None)).flip(axis)
            total += margin.pad_axis(axis, size - high - skipped, skipped)
        gradient = total
    return gradient


@formula("ReverseSequence")
def reverse_sequence(op: OpView, x: Traced, lengths: Traced) -> Traced:
    """x[b, i] = x[b, length[b] - 1 - i] if i < length[b]"""
    axes = [op.integer("batch_dim") % x.rank, op.integer("seq_dim") % x.rank]
    order = [*axes, *(axis for axis in range(x.rank) if axis not in axes)]
    rows = x.transpose(*order)
    steps, ends = x.iota(rows.shape[:2], 1), lengths.astype(I32).expand(1)
    turned = rows.take(where(steps < ends, ends - 1 - steps, steps), 1, batch_rank=1)
    return turned.transpose(*map(order.index, range(x.rank)))


@formula("ConjugateTranspose")
def conjugate_transpose(op: OpView, x: Traced, _: Traced) -> Traced:
    moved = x.transpose(*(axis % x.rank for axis in known_numbers(op, 1, "permutation")))
    return moved.real().complex(-moved.imag()) if isinstance(x.element, ComplexType) else moved


@formula("Gather")
def gather_rows(op: OpView, x: Traced, indices: Traced) -> Traced:
    return x.take(indices, 0)


@formula("Concat")
def concatenate_by_first_operand(op: OpView, _: Traced, *parts: Traced) -> Traced:
    return concatenate(parts, known_numbers(op, 0, "axis")[0])


@formula("Reverse")
def reverse_by_mask(op: OpView, x: Traced, _: Traced) -> Traced:
    return x.flip(*(axis for axis, is_reversed in enumerate(known_numbers(op, 1, "axes")) if is_reversed))


# Strided slices


def _known_elements(vector: Value) -> list[int | None]:
    """Those of a constant, or of what is packed."""
    if (numbers := constant_integers(vector)) is not None:
        return list(numbers)
    if joined := vector.defined_by("stablehlo.concatenate", "mhlo.concatenate"):
        return [each for part in joined.operands for each in _known_elements(part)]
    return [None] * (vector.type.size or 0)


def _index_by_axis(op: OpView, x: Traced, begin: Traced) -> tuple[list[slice | Traced], list[int]]:
    """What a strided slice takes of each axis, a slice or one computed position; and the result's shape."""
    starts, stops = map(_known_elements, op.operands[1:3])
    masks = [op.integer(name) for name in MASKS]
    positions = range(len(starts))
    index = strided_index(positions, positions, known_numbers(op, 3, "strides"), masks)
    if index is None:
        raise Refusal("has a slice that is not valid")
    spanned = x.rank - sum(isinstance(item, int | slice) for item in index)
    taken: list[slice | Traced] = []
    shape: list[int] = []
    for item in index if ... in index else (*index, ...):
        if item is None:
            shape.append(1)
        elif item is ...:
            shape += x.shape[len(taken) : len(taken) + spanned]
            taken += [slice(None)] * spanned
        elif isinstance(item, slice):
            bounds = [
                None if at is None else known[at] for at, known in ((item.start, starts), (item.stop, stops))
            ]
            is_known = bounds.count(None) == (item.start, item.stop).count(None)
            require(is_known, "requires constant bounds, or single indices; tf.slice takes a computed start")
            span = slice(bounds[0], bounds[1], item.step)
            shape.append(len(range(x.shape[len(taken)])[span]))
            taken.append(span)
        elif (start := starts[item]) is not None:
            require(
                -x.shape[len(taken)] <= start < x.shape[len(taken)],
                f"has the index {start}, which is out of range",
            )
            taken.append(slice(start, start + 1 or None))
        else:
            taken.append(where(begin[item] < 0, begin[item] + x.shape[len(taken)], begin[item]))
    return taken, shape


def _starts(taken: Sequence[slice | Traced], zero: Traced) -> list[Value]:
    return [(each if isinstance(each, Traced) else zero).value for each in taken]


@formula("StridedSlice")
def strided_slice(op: OpView, x: Traced, begin: Traced, *_: Traced) -> Traced:
    """Single indices may be computed, and all else is constant."""
    taken, shape = _index_by_axis(op, x, begin)
    part = x[tuple(each if isinstance(each, slice) else slice(None) for each in taken)]
    if all(isinstance(each, slice) for each in taken):
        return part.reshape(*shape)
    sizes = [size if isinstance(each, slice) else 1 for each, size in zip(taken, part.shape, strict=True)]
    return x.new(x.hlo.dynamic_slice(part.value, *_starts(taken, begin.full(0)), slice_sizes=sizes)).reshape(
        *shape
    )


def _spread(values: Traced, taken: Sequence[slice | Traced], whole: Sequence[int], zero: Traced) -> Traced:
    """The values in their places, with zeros around them."""
    spans = [
        range(size)[each] if isinstance(each, slice) else None
        for each, size in zip(taken, whole, strict=True)
    ]
    if not all(values.shape):
        return values.full(0, whole)
    block = values.reshape(*(len(each) if each else 1 for each in spans))
    block = block.flip(*(axis for axis, each in enumerate(spans) if each and each.step < 0))
    edges = [
        (min(each[0], each[-1]), size - 1 - max(each[0], each[-1])) if each else (0, 0)
        for each, size in zip(spans, whole, strict=True)
    ]
    block = block.pad(edges, gaps=[abs(each.step) - 1 if each else 0 for each in spans])
    if None not in spans:
        return block
    return zero.new(
        zero.hlo.dynamic_update_slice(values.full(0, whole).value, block.value, *_starts(taken, zero))
    )


@formula("StridedSliceGrad")
def strided_slice_gradient(op: OpView, _: Traced, begin: Traced, *rest: Traced) -> Traced:
    whole, gradient = known_numbers(op, 0, "shape"), rest[-1]
    taken, _shape = _index_by_axis(op, gradient.full(0, whole), begin)
    return _spread(gradient, taken, whole, begin.full(0))


@formula("TensorStridedSliceUpdate")
def strided_slice_update(op: OpView, x: Traced, begin: Traced, *rest: Traced) -> Traced:
    taken, shape = _index_by_axis(op, x, begin)
    marks = _spread(x.full(1, shape, I32), taken, x.shape, begin.full(0))
    return where(marks > 0, _spread(rest[-1].broadcast(shape), taken, x.shape, begin.full(0)), x)


@formula("InplaceAdd InplaceSub")
def add_to_rows(op: OpView, x: Traced, rows: Traced, values: Traced) -> Value:
    name = op.name.replace("tf.Inplace", "TensorScatter")
    return tf_builder(x).value(name, x.value, rows.expand(1).value, values.value, type=x.value.type)
