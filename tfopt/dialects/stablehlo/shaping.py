"""Ops that make, reshape, join and cut tensors."""

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.ops import (
    axis_setting,
    declared_shape,
    dilated,
    for_each_axis,
    one_shape,
    require_axes,
    spelled_shape,
)
from tfopt.dialects.stablehlo.settings import setting
from tfopt.inference.algebra import Size, Sizes, count, length, replace, same_size, scalars, spell, unknown
from tfopt.ir import Shape
from tfopt.opdefs import OpView, require


@STABLEHLO.verifier("constant")
def verify_constant(op: OpView) -> None:
    type = getattr(op.find("value"), "type", None)
    require(type is op.result.type, f"has a value of type '{type}', but a result of type '{op.result.type}'")


@STABLEHLO.shape("iota")
def iota_shape(op: OpView) -> Sizes:
    axis_setting(op, "iota_dimension", len(declared_shape(op)))
    return declared_shape(op)


@STABLEHLO.shape("dynamic_iota")
def dynamic_iota_shape(op: OpView, sizes: Sizes) -> Shape:
    shape = spelled_shape(op, 0)
    if shape is not None:
        axis_setting(op, "iota_dimension", len(shape))
    return shape


@STABLEHLO.shape("broadcast")
def broadcast_shape(op: OpView, operand: Sizes) -> Sizes:
    return (*setting(op, "broadcast_sizes"), *operand)


@STABLEHLO.shape("broadcast_in_dim dynamic_broadcast_in_dim")
def broadcast_in_dim_shape(op: OpView, operand: Sizes, *sizes: Sizes) -> Shape:
    shape = spelled_shape(op, 1) if sizes else declared_shape(op)
    axes = for_each_axis(op, "broadcast_dimensions", len(operand))
    if shape is not None:
        require_axes(axes, len(shape), "broadcast_dimensions")
        for size, axis in zip(operand, axes, strict=True):
            fits = size in (1, None) or shape[axis] in (size, None)
            require(fits, f"cannot broadcast size {size} to size {shape[axis]} of result dimension {axis}")
    return shape


@STABLEHLO.shape("reshape dynamic_reshape")
def reshape_shape(op: OpView, operand: Sizes, *sizes: Sizes) -> Shape:
    shape = spelled_shape(op, 1) if sizes else declared_shape(op)
    before, after = count(operand), count(shape)
    require(
        before is None or after in (before, None),
        f"number of output elements ({after}) doesn't match expected number of elements ({before})",
    )
    return shape


@STABLEHLO.shape("transpose")
def transpose_shape(op: OpView, operand: Sizes) -> Sizes:
    permutation = for_each_axis(op, "permutation", len(operand))
    require_axes(permutation, len(operand), "permutation")
    return tuple(operand[axis] for axis in permutation)


@STABLEHLO.shape("reverse")
def reverse_shape(op: OpView, operand: Sizes) -> Sizes:
    require_axes(setting(op, "dimensions"), len(operand), "dimensions")
    return operand


@STABLEHLO.shape("concatenate")
def concatenate_shape(op: OpView, *inputs: Sizes) -> Shape:
    require(inputs, "expected 1 or more operands")
    axis = axis_setting(op, "dimension", min(map(len, inputs)))
    sizes = [each[axis] for each in inputs]
    rest = one_shape(*[(*each[:axis], None, *each[axis + 1 :]) for each in inputs])
    return replace(rest, axis, None if None in sizes else sum(filter(None, sizes)))


def _padded(size: Size, low: int, high: int, interior: int) -> Size:
    require(interior >= 0, f"requires interior padding that is not negative, but got {interior}")
    padded = None if size is None else dilated(size, interior + 1) + low + high
    require((padded or 0) >= 0, f"pads a dimension to the negative size {padded}")
    return padded


@STABLEHLO.shape("pad")
def pad_shape(op: OpView, operand: Sizes, value: Sizes) -> Sizes:
    scalars(value)
    keys = "edge_padding_low", "edge_padding_high", "interior_padding"
    return tuple(map(_padded, operand, *[for_each_axis(op, key, len(operand)) for key in keys]))


def _last_three_vectors(op: OpView, rank: int) -> list[list[int]] | None:
    """Their values, if all are known. Each has a number for each axis."""
    same_size(rank, *[length(type.shape) for type in op.operand_types[-3:]])
    known = [each for position in (-3, -2, -1) if (each := op.numbers(position)) is not None]
    return known if len(known) == 3 else None


@STABLEHLO.shape("dynamic_pad")
def dynamic_pad_shape(op: OpView, operand: Sizes, value: Sizes, *amounts: Sizes) -> Shape:
    scalars(value)
    require(op.element(0) is op.element(1), "requires a padding value of the operand's element type")
    known = _last_three_vectors(op, len(operand))
    return tuple(map(_padded, operand, *known)) if known else unknown(len(operand))


def _sliced(size: Size, start: int, limit: int, stride: int) -> int:
    require(stride > 0, f"requires positive strides, but got {stride}")
    is_inside = 0 <= start <= limit and (size is None or limit <= size)
    require(is_inside, f"cannot take {start}:{limit} of a dimension of size {size}")
    return len(range(start, limit, stride))


@STABLEHLO.shape("slice")
def slice_shape(op: OpView, operand: Sizes) -> Sizes:
    keys = "start_indices", "limit_indices", "strides"
    return tuple(map(_sliced, operand, *[for_each_axis(op, key, len(operand)) for key in keys]))


@STABLEHLO.shape("real_dynamic_slice")
def real_dynamic_slice_shape(op: OpView, operand: Sizes, *bounds: Sizes) -> Shape:
    known = _last_three_vectors(op, len(operand))
    return tuple(map(_sliced, operand, *known)) if known else unknown(len(operand))


def _require_window(op: OpView, operand: Sizes, window: Sizes, starts: tuple[Sizes, ...]) -> None:
    require(len(starts) == len(operand), f"requires {len(operand)} start indices, but got {len(starts)}")
    scalars(*starts)
    types = op.operand_types[len(op.operands) - len(starts) :]
    require(len(set(types)) <= 1, "requires start indices of one element type")
    fits = len(window) == len(operand) and all(
        size is None or whole is None or size <= whole for size, whole in zip(window, operand, strict=True)
    )
    require(fits, f"requires a slice that fits in {spell(operand)}, but got {spell(window)}")


@STABLEHLO.shape("dynamic_slice")
def dynamic_slice_shape(op: OpView, operand: Sizes, *starts: Sizes) -> Sizes:
    window = tuple(for_each_axis(op, "slice_sizes", len(operand), least=0))
    _require_window(op, operand, window, starts)
    return window


@STABLEHLO.shape("dynamic_update_slice")
def dynamic_update_slice_shape(op: OpView, operand: Sizes, update: Sizes, *starts: Sizes) -> Sizes:
    require(op.element(0) is op.element(1), "requires an update of the operand's element type")
    _require_window(op, operand, update, starts)
    return operand


@STABLEHLO.shape("get_dimension_size")
def get_dimension_size_shape(op: OpView, operand: Sizes) -> Sizes:
    axis_setting(op, "dimension", len(operand))
    return ()


@STABLEHLO.shape("set_dimension_size")
def set_dimension_size_shape(op: OpView, operand: Sizes, size: Sizes) -> Shape:
    scalars(size)
    return replace(operand, axis_setting(op, "dimension", len(operand)), None)
