"""Ops that reshape, reorder, repeat, join and pad."""

from collections.abc import Sequence

from tfopt.inference.algebra import axis_in
from tfopt.ir import I32, Value
from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.builder import Extent, TargetBuilder
from tfopt.passes.legalize.operands import (
    constant_axes,
    constant_axis,
    constant_list,
    constant_number,
    constant_pairs,
    known_size,
    rank,
    ranked_shape,
    static_shape,
)
from tfopt.passes.legalize.tables import NATIVE, PORTABLE


@NATIVE.on("tf.Reshape")
def reshape(op: OpView, hlo: TargetBuilder) -> Value:
    """reshape(x, shape)  =>  the same, when the result is static"""
    return hlo.reshape(op["tensor"], static_shape(op.result))


@NATIVE.on("tf.ExpandDims")
def expand_dims(op: OpView, hlo: TargetBuilder) -> Value:
    """expand_dims(x, axis)  =>  reshape(x)"""
    x = op["input"]
    if op.result.type.size is not None:
        return hlo.reshape(x, static_shape(op.result))
    extents = hlo.extents(x)
    extents.insert(axis_in(constant_number(op, "dim"), rank(x) + 1), 1)
    return hlo.reshaped(x, extents)


@NATIVE.on("tf.Squeeze")
def squeeze(op: OpView, hlo: TargetBuilder) -> Value:
    """squeeze(x, axes)  =>  reshape(x)"""
    x = op["input"]
    if op.result.type.size is not None:
        return hlo.reshape(x, static_shape(op.result))
    axes = [axis_in(axis, rank(x)) for axis in op.integers("squeeze_dims")]
    axes = axes or [axis for axis, size in enumerate(static_shape(x)) if size == 1]
    return hlo.reshaped(x, [hlo.extent(x, axis) for axis in range(rank(x)) if axis not in axes])


@NATIVE.on("tf.Transpose")
def transpose(op: OpView, hlo: TargetBuilder) -> Value:
    """transpose(x, order)  =>  the same"""
    x = op["x"]
    return hlo.permuted(x, [axis_in(axis, rank(x)) for axis in constant_list(op, "perm")])


@NATIVE.on("tf.ReverseV2")
def reverse(op: OpView, hlo: TargetBuilder) -> Value:
    """reverse(x, axes)  =>  the same"""
    return hlo.reversed(op["tensor"], constant_axes(op, "axis", of=op["tensor"]))


@NATIVE.on("tf.ConcatV2")
def concatenate(op: OpView, hlo: TargetBuilder) -> Value:
    """concat(parts, axis)  =>  concatenate(parts)"""
    parts = op.group("values")
    return hlo.joined(parts, constant_axis(op, "axis", of=parts[0]))


@NATIVE.on("tf.BroadcastTo")
def broadcast_to(op: OpView, hlo: TargetBuilder) -> Value:
    """broadcast_to(x, shape)  =>  dynamic_broadcast_in_dim(x, shape), along the last axes"""
    x, sizes = op.operands
    old, new = ranked_shape(x), ranked_shape(op.result)
    pairs = zip(reversed(old), reversed(new), strict=False)
    fits = len(old) <= len(new) and all(a in (1, b, None) or b is None for a, b in pairs)
    require(fits, f"cannot broadcast '{x.type}' to '{op.result.type}'")
    require(min(op.numbers("shape") or [0]) >= 0, "requires sizes that are not negative")
    if hlo.is_portable and None not in (x.type.size, op.result.type.size):
        return hlo.expanded(x, static_shape(op.result))
    return hlo.dynamic_broadcast_in_dim(x, sizes, ranked_shape(op.result))


@NATIVE.on("tf.Tile")
def tile(op: OpView, hlo: TargetBuilder) -> Value:
    """tile(x, m)  =>  reshape(broadcast(x) to [m0, n0, m1, n1, ...]), where n is x's shape"""
    x = op["input"]
    multiples: Sequence[Extent] | None = op.numbers("multiples")
    if multiples is None:
        multiples = hlo.items_of(hlo.to(op["multiples"], I32), rank(x))
    require(len(multiples) == rank(x), "requires a multiple for each axis")
    pairs = list(zip(multiples, hlo.extents(x), strict=True))
    split: list[Extent] = []
    axes = []
    for times, size in pairs:
        split += [size] if times == 1 else [times] if size == 1 else [times, size]
        axes.append(len(split) - 1)
    return hlo.reshaped(hlo.expanded(x, split, axes), list(map(hlo.product, pairs)))


@NATIVE.on("tf.PadV2")
@PORTABLE.on("tf.Pad")
def pad(op: OpView, hlo: TargetBuilder) -> Value:
    """pad(x, amounts, filler)  =>  the same, or dynamic_pad if the amounts are not constant"""
    x, amounts, *given = op.operands
    filler = given[0] if given else hlo.scalar(0, like=x)
    if op.numbers("paddings") is not None:
        return hlo.padded(x, filler, constant_pairs(op, "paddings"))
    count = rank(x)
    flat = hlo.reshape(hlo.permuted(amounts, [1, 0]), [2 * count])
    low, high = (hlo.sliced(flat, {0: range(start, start + count)}) for start in (0, count))
    return hlo.dynamic_pad(x, filler, low, high, hlo.like(0, low))


@PORTABLE.on("tf.MirrorPad")
def mirror_pad(op: OpView, hlo: TargetBuilder) -> Value:
    """mirror_pad(x, amounts)  =>  on each axis, x between its reversed ends. REFLECT skips the edges."""
    x, skipped = op["input"], int(op.string("mode") == "REFLECT")
    for axis, (low, high) in enumerate(constant_pairs(op, "paddings")):
        if low or high:
            end = known_size(x, axis) - skipped
            require(0 <= min(low, high) <= max(low, high) <= end, "pads by more than there is to mirror")
            before, after = (
                [hlo.reversed(hlo.sliced(x, {axis: part}), [axis])] if part else []
                for part in (range(skipped, skipped + low), range(end - high, end))
            )
            x = hlo.joined([*before, x, *after], axis)
    return x


@NATIVE.on("tf.Roll")
def roll(op: OpView, hlo: TargetBuilder) -> Value | None:
    """roll(x, shift, axis)  =>  n elements of concatenate(x, x) from n - shift mod n, for a computed shift"""
    x, shifts, axes = op["input"], op["shift"], constant_list(op, "axis")
    shape = static_shape(x)
    if op.numbers("shift") is not None:
        return None
    for axis, shift in zip(axes, hlo.items_of(shifts, len(axes)) if rank(shifts) else [shifts], strict=True):
        if count := known_size(x, axis):
            size, zero = hlo.scalar(count, like=shift), hlo.scalar(0, like=shift)
            steps = hlo.remainder(hlo.add(hlo.remainder(shift, size), size), size)
            twice = hlo.joined([x, x], axis % len(shape))
            starts = [zero] * len(shape)
            starts[axis] = hlo.subtract(size, steps)
            x = hlo.dynamic_slice(twice, *starts, slice_sizes=shape)
    return x
