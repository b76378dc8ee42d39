"""The shapes of XLA's windows, convolutions and gathers. Arguments that do not fit raise `Refusal`."""

from collections.abc import Sequence
from typing import Any

from tfopt.inference.algebra import Size, Sizes
from tfopt.inference.windows import span, window_count
from tfopt.ir import Operation, StringAttr
from tfopt.opdefs import Refusal, require

Numbers = Sequence[int]


def dimension_numbers(op: Operation, message: str) -> Any:
    """Decode the attribute that says which axis plays which part."""
    from google.protobuf.message import DecodeError

    from tfopt.protos.schema import message_class

    encoded = op.attr("dimension_numbers", StringAttr)
    try:
        return message_class(message, "xla").FromString(encoded.data if encoded else b"")
    except DecodeError:
        raise Refusal(f"'dimension_numbers' is not a serialized {message}") from None


def windows(
    shape: Sizes,
    window: Numbers,
    strides: Numbers,
    padding: Numbers,
    base_dilations: Numbers,
    dilations: Numbers,
) -> Sizes:
    """How many windows fit along each axis. An empty list stands for ones, or for no padding."""
    rank = len(shape)
    lists = [window, *(each or [1] * rank for each in (strides, base_dilations, dilations))]
    padding = padding or [0, 0] * rank
    fits = all(len(each) == rank for each in lists) and len(padding) == 2 * rank
    require(fits, f"the window must describe {rank} dimensions")
    require(
        all(min(each, default=1) > 0 for each in lists),
        "window sizes, strides and dilations must be positive",
    )
    margins = [low + high for low, high in zip(padding[::2], padding[1::2], strict=True)]
    return tuple(map(_windows_along, shape, margins, *lists))


def _windows_along(
    size: Size, margin: int, window: int, stride: int, base_dilation: int, dilation: int
) -> Size:
    """The elements lie `base_dilation` apart. A window that does not fit has no places, and is no error."""
    spread = span(size, base_dilation) if size else size
    if spread is not None and (span(window, dilation) or 0) > spread + margin:
        return 0
    return window_count(spread, window, stride, margin, dilation)


def _convolution_axes(axes: Any) -> list[list[int]]:
    """For the input, the kernel and the output: two axes that are not spatial, and then those that are."""
    return [
        [axes.input_batch_dimension, axes.input_feature_dimension, *axes.input_spatial_dimensions],
        [
            axes.kernel_input_feature_dimension,
            axes.kernel_output_feature_dimension,
            *axes.kernel_spatial_dimensions,
        ],
        [axes.output_batch_dimension, axes.output_feature_dimension, *axes.output_spatial_dimensions],
    ]


def check_axes(image: Numbers, kernel: Numbers, axes: Any) -> None:
    for name, shape in (("input", image), ("kernel", kernel)):
        require(
            len(shape) > 2,
            f"{name} tensor argument is {len(shape)} which is invalid, "
            f"since {name} tensor argument must has a rank greater than 2.",
        )
    require(
        len(image) == len(kernel), "both input tensor and kernel tensor must have same number of dimensions."
    )
    of_input, of_kernel, of_output = lists = _convolution_axes(axes)
    require(
        len(of_input) == len(of_kernel), "Both arguments to convolution must have same number of dimensions."
    )
    require(
        len(of_input) == len(of_output),
        "Both input and output of convolution must have same number of dimensions.",
    )
    is_complete = all(sorted(each) == list(range(len(image))) for each in lists)
    require(is_complete, "'dimension_numbers' must name each dimension once")


def check_groups(image: Numbers, kernel: Numbers, axes: Any, feature_groups: int, batch_groups: int) -> None:
    batch = image[axes.input_batch_dimension]
    features = image[axes.input_feature_dimension]
    inputs = kernel[axes.kernel_input_feature_dimension]
    outputs = kernel[axes.kernel_output_feature_dimension]
    require(feature_groups > 0, f"feature_group_count must be a positive number, got {feature_groups}")
    require(batch_groups > 0, f"batch_group_count must be a positive number, got {batch_groups}")
    require(
        1 in (feature_groups, batch_groups),
        f"both batch_group_count {batch_groups}and feature_group_count {feature_groups} "
        "cannot be greater than 1",
    )
    require(
        outputs % batch_groups == 0,
        f"Expected output feature dimension size (value {outputs}) "
        f"to be a multiple of batch group count {batch_groups}",
    )
    require(
        features == inputs * feature_groups,
        f"Expected the size of kernel_input_features (value {inputs}) in rhs times feature_group_count "
        f"(value {feature_groups}) in lhs should equal the size of the z dimension "
        f"(value {features}) in lhs.",
    )
    require(
        outputs % feature_groups == 0,
        f"Expected output feature dimension (value {outputs}) "
        f"to be divisible by feature_group_count (value {feature_groups}).",
    )
    require(
        batch % batch_groups == 0,
        f"Expected input batch dimension (value {batch} ) "
        f"to be divisible by batch_group_count (value {batch_groups}); ",
    )


def convolution(
    image: Numbers, kernel: Numbers, axes: Any, batch_groups: int, window: Sequence[Numbers]
) -> Sizes:
    """`window` has the strides, the padding, and the dilations of the input and of the kernel."""
    require(batch_groups > 0, f"batch_group_count must be a positive number, got {batch_groups}")
    of_input, of_kernel, of_output = _convolution_axes(axes)
    batch, _, *spatial = (image[axis] for axis in of_input)
    _, features, *sizes = (kernel[axis] for axis in of_kernel)
    output = batch // batch_groups, features, *windows(tuple(spatial), sizes, *window)
    return tuple(output[of_output.index(axis)] for axis in range(len(output)))


def gather(operand: Numbers, indices: Sizes, slice_sizes: Numbers, axes: Any) -> Sizes:
    """The slice's sizes at `offset_dims`, and elsewhere those of the indices without their vector axis."""
    vector_axis = axes.index_vector_dim
    offset_axes = list(axes.offset_dims)
    dropped = {*axes.collapsed_slice_dims, *axes.operand_batching_dims}
    require(
        0 <= vector_axis <= len(indices),
        "Gather index leaf dimension must be within [0, rank(start_indices) + 1). "
        f"rank(start_indices) is {len(indices)} and gather index leaf dimension is {vector_axis}.",
    )
    vector_size = (*indices, 1)[vector_axis]
    require(
        vector_size in (None, len(axes.start_index_map)),
        f"Gather op has {len(axes.start_index_map)} elements in start_index_map and the bound of dimension "
        f"index_vector_dim={vector_axis} of start_indices is {vector_size}. These two numbers must be equal.",
    )
    _check_slice(operand, slice_sizes, dropped)
    offsets = [size for axis, size in enumerate(slice_sizes) if axis not in dropped]
    require(
        len(offsets) == len(offset_axes),
        "All components of the offset index in a gather op must either be a offset dimension or explicitly "
        "collapsed or explicitly batched",
    )
    require(
        offset_axes == sorted(set(offset_axes)), "Output window dimensions in gather op must be ascending"
    )
    sizes = [*indices[:vector_axis], *indices[vector_axis + 1 :]]
    for axis, size in zip(offset_axes, offsets, strict=True):
        require(0 <= axis <= len(sizes), f"Offset dimension {axis} in gather op is out of bounds")
        sizes.insert(axis, size)
    return tuple(sizes)


def _check_slice(operand: Numbers, slice_sizes: Numbers, dropped: set[int]) -> None:
    require(
        len(slice_sizes) == len(operand),
        "Gather op must have one slice size for every input dimension; "
        f"got: len(slice_sizes)={len(slice_sizes)}, input_shape.rank={len(operand)}.",
    )
    for axis, (size, limit) in enumerate(zip(slice_sizes, operand, strict=True)):
        require(
            0 <= size <= limit,
            f"Slice size at index {axis} in gather op is out of range, "
            f"must be within [0, {limit + 1}), got {size}.",
        )
        require(
            size <= 1 or axis not in dropped,
            f"Gather op can only collapse slice dims with bound 1 or 0, but bound is {size} for index {axis}",
        )
