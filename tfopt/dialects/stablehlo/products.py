"""Matrix products, convolutions, Fourier transforms and triangular matrices."""

import re

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.ops import for_each_axis, one_shape, padding_of, require_axes, window_count
from tfopt.dialects.stablehlo.settings import setting
from tfopt.inference.algebra import Size, Sizes, at_least, broadcast, divide, multiply, same_size, with_rank
from tfopt.inference.hooks import RESULT_ELEMENTS
from tfopt.ir import ComplexType, Shape, Type
from tfopt.opdefs import OpView, Refusal, require


@STABLEHLO.shape("dot")
def dot_shape(op: OpView, lhs: Sizes, rhs: Sizes) -> Sizes:
    """[m, k] x [k, n]  ->  [m, n], where either may be a vector"""
    require({len(lhs), len(rhs)} <= {1, 2}, "expected both lhs/rhs ranks to be either 1 or 2")
    same_size(lhs[-1], rhs[0])
    return (*lhs[:-1], *rhs[1:])


@STABLEHLO.shape("dot_general")
def dot_general_shape(op: OpView, lhs: Sizes, rhs: Sizes) -> Sizes:
    """The batch axes, then the free axes of each side."""
    numbers = setting(op, "dot_dimension_numbers")
    batches, contracted, free = [], [], []
    for side, shape in ("lhs", lhs), ("rhs", rhs):
        batching, contracting = (
            numbers[f"{side}_batching_dimensions"],
            numbers[f"{side}_contracting_dimensions"],
        )
        require_axes(batching + contracting, len(shape), f"batching and contracting dimensions of {side}")
        batches.append(tuple(shape[axis] for axis in batching))
        contracted.append(tuple(shape[axis] for axis in contracting))
        free += [size for axis, size in enumerate(shape) if axis not in batching + contracting]
    one_shape(*contracted)
    return (*one_shape(*batches), *free)


@STABLEHLO.shape("einsum")
def einsum_shape(op: OpView, lhs: Sizes, rhs: Sizes) -> Shape:
    labels = r"([A-Za-z]*)(\.\.\.)?([A-Za-z]*)"
    match = re.fullmatch(f"{labels},{labels}->{labels}", setting(op, "einsum_config").replace(" ", ""))
    if match is None:
        return op.result.type.shape
    sizes: dict[str, Size] = {}
    batch: Shape = ()
    for shape, (before, dots, after) in (lhs, match.groups()[:3]), (rhs, match.groups()[3:6]):
        spare = len(shape) - len(before + after)
        require(spare == 0 or (dots and spare > 0), f"has a config that does not fit rank {len(shape)}")
        batch = broadcast(batch, shape[len(before) : len(before) + spare])
        for label, size in zip(
            before + after, shape[: len(before)] + shape[len(before) + spare :], strict=True
        ):
            (sizes[label],) = broadcast((sizes.get(label, 1),), (size,)) or ()
    before, dots, after = match.groups()[6:]
    require(sizes.keys() >= set(before + after), "has an output label that no operand has")
    return (*map(sizes.get, before), *(batch if dots and batch else ()), *map(sizes.get, after))


@STABLEHLO.shape("convolution dynamic_conv")
def convolution_shape(op: OpView, lhs: Sizes, rhs: Sizes, *dynamic_padding: Sizes) -> Sizes:
    axes = setting(op, "dimension_numbers")
    count = len(axes["input_spatial_dimensions"])
    with_rank(lhs, count + 2)
    with_rank(rhs, count + 2)
    feature_groups, batch_groups = setting(op, "feature_group_count"), setting(op, "batch_group_count")
    require(min(feature_groups, batch_groups) == 1, "requires positive group counts, of which one is 1")
    same_size(
        lhs[axes["input_feature_dimension"]],
        multiply(rhs[axes["kernel_input_feature_dimension"]], feature_groups),
    )
    features = rhs[axes["kernel_output_feature_dimension"]]
    divide(features, feature_groups * batch_groups)
    for_each_axis(op, "window_reversal", count)
    counts = list(
        map(
            window_count,
            [lhs[axis] for axis in axes["input_spatial_dimensions"]],
            [rhs[axis] for axis in axes["kernel_spatial_dimensions"]],
            for_each_axis(op, "window_strides", count, least=1),
            padding_of(op, count),
            for_each_axis(op, "lhs_dilation", count, least=1),
            for_each_axis(op, "rhs_dilation", count, least=1),
        )
    )
    sizes = dict(
        zip(axes["output_spatial_dimensions"], [None] * count if dynamic_padding else counts, strict=True)
    )
    sizes[axes["output_batch_dimension"]] = divide(lhs[axes["input_batch_dimension"]], batch_groups)
    sizes[axes["output_feature_dimension"]] = features
    return tuple(sizes[axis] for axis in range(count + 2))


@STABLEHLO.shape("fft")
def fft_shape(op: OpView, operand: Sizes) -> Sizes:
    """A real signal of length n has n // 2 + 1 frequencies."""
    kind, lengths = setting(op, "fft_type"), tuple(setting(op, "fft_length"))
    require(1 <= len(lengths) <= min(3, len(operand)), f"cannot transform {len(lengths)} dimensions")
    require(min(lengths) >= 0, "requires lengths that are not negative")
    if kind in ("FFT", "IFFT"):
        return operand
    batch, halved = operand[: -len(lengths)], (*lengths[:-1], lengths[-1] and lengths[-1] // 2 + 1)
    one_shape(operand[len(batch) :], lengths if kind == "RFFT" else halved)
    return (*batch, *(halved if kind == "RFFT" else lengths))


@STABLEHLO.on(RESULT_ELEMENTS, "fft")
def fft_element(op: OpView) -> list[Type]:
    match setting(op, "fft_type"), op.element(0):
        case "IRFFT", ComplexType(part):
            return [part]
        case "FFT" | "IFFT", ComplexType() as element:
            return [element]
        case "RFFT", element if not isinstance(element, ComplexType):
            return [ComplexType(element)]
    raise Refusal(f"cannot take the {setting(op, 'fft_type')} of '{op.element(0)}' elements")


@STABLEHLO.shape("cholesky")
def cholesky_shape(op: OpView, a: Sizes) -> Sizes:
    at_least(a, 2)
    same_size(*a[-2:])
    return a


@STABLEHLO.shape("triangular_solve")
def triangular_solve_shape(op: OpView, a: Sizes, b: Sizes) -> Sizes:
    at_least(a, 2)
    with_rank(b, len(a))
    one_shape(a[:-2], b[:-2])
    same_size(*a[-2:], b[-2 if setting(op, "left_side") else -1])
    return b
