"""Convolutions and their gradients. A filter is [spatial..., input channels / groups, output channels]."""

from collections.abc import Sequence
from typing import Any

from tfopt.dialects.tf.image_layout import has_channels_first, per_axis
from tfopt.inference.algebra import Sizes
from tfopt.ir import StringAttr, Value
from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.builder import DEFAULT_PRECISION, TargetBuilder
from tfopt.passes.legalize.operands import constant_list, known_size, ranked_shape, static_shape
from tfopt.passes.legalize.tables import NATIVE, PORTABLE
from tfopt.passes.legalize.windows import Margins, feature_axis, spatial_axes, window_margins

_ACTIVATIONS = ("Relu", "Relu6", "Elu", "Tanh", "Sigmoid")


def _layout(op: OpView, count: int, input: str = "bf", filter: str = "io", is_of_filter: bool = False) -> str:
    """The text of the dimension numbers. Each pair of letters names the two axes that are not spatial."""
    spatial = list(map(str, range(count - 2)))

    def image(letters: str) -> list[str]:
        return [*letters, *spatial] if has_channels_first(op) else [letters[0], *spatial, letters[1]]

    if is_of_filter:
        parts = image(input), image(filter), [*spatial, *"bf"]
    else:
        parts = image(input), [*spatial, *filter], image("bf")
    return "[{}]x[{}]->[{}]".format(*map(", ".join, parts))


class _Windows:
    """How the filter slides along each spatial axis."""

    def __init__(self, op: OpView, filter: Sequence[int]) -> None:
        self._op, self._count = op, len(filter)
        self.axes = spatial_axes(op, len(filter))
        self.strides, self.dilations = (self._spatial(name) for name in ("strides", "dilations"))
        self.spans = [(size - 1) * step + 1 for size, step in zip(filter, self.dilations, strict=False)]

    def _spatial(self, name: str) -> list[int]:
        batch, *steps, channels = per_axis(self._op, name, self._count)
        require(batch == channels == 1 and min(steps) > 0, f"requires positive {name}, on spatial axes only")
        return steps

    def margins(self, shape: Sizes) -> Margins:
        require(len(shape) == self._count, "requires an input of the filter's rank")
        spans = [1] * self._count
        spans[self.axes.start : self.axes.stop] = self.spans
        return window_margins(self._op, shape, spans)[self.axes.start : self.axes.stop]

    def reaches(self, gradient: Value) -> list[int]:
        """How far the gradient reaches, once its elements are a stride apart."""
        return [
            (known_size(gradient, axis) - 1) * step + 1
            for axis, step in zip(self.axes, self.strides, strict=True)
        ]


def _group_count(channels: int, filter: Sequence[int]) -> int:
    require(filter[-2] and channels % filter[-2] == 0 and channels, "has channels that do not fit its filter")
    return channels // filter[-2]


def _as_grouped(op: OpView, filter: Sequence[int]) -> list[int]:
    """A depthwise filter [..., C, M] is one of C groups, [..., 1, C * M]."""
    return [*filter[:-2], 1, filter[-2] * filter[-1]] if "Depthwise" in op.name else list(filter)


def _computed_margins(hlo: TargetBuilder, x: Value, windows: _Windows) -> Value:
    """The SAME padding of each spatial axis, as a matrix."""
    amounts = []
    for axis, span, stride in zip(windows.axes, windows.spans, windows.strides, strict=True):
        beyond = hlo.remainder(hlo.subtract(hlo.as_scalar(hlo.extent(x, axis)), 1), stride)
        total = hlo.maximum(hlo.subtract(span - 1, beyond), 0)
        low = hlo.divide(total, 2)
        amounts += [low, hlo.subtract(total, low)]
    return hlo.reshape(hlo.as_vector(amounts), [len(windows.axes), 2])


@NATIVE.on("tf.Conv2D", "tf.Conv3D", "tf.DepthwiseConv2dNative")
def convolution(op: OpView, hlo: TargetBuilder) -> Value:
    """conv(x, filter)  =>  convolution, or dynamic_conv where the padding depends on unknown sizes"""
    x, filter = op.operands[:2]
    shape = _as_grouped(op, static_shape(filter))
    windows, filter = _Windows(op, shape), hlo.reshaped(filter, shape)
    settings = {
        "window_strides": windows.strides,
        "rhs_dilation": windows.dilations,
        "feature_group_count": _group_count(known_size(x, feature_axis(op, x)), shape),
        "batch_group_count": 1,
        "precision_config": DEFAULT_PRECISION,
    }
    layout = _layout(op, len(shape))
    is_unknown = None in ranked_shape(x)[windows.axes.start : windows.axes.stop]
    if op.string("padding") == "SAME" and is_unknown and max(windows.strides) > 1:
        return hlo.dynamic_conv(
            x, filter, _computed_margins(hlo, x, windows), dimension_numbers=layout, **settings
        )
    return hlo.convolution(x, filter, layout, padding=windows.margins(ranked_shape(x)), **settings)


@PORTABLE.on("tf._FusedConv2D")
def fused_convolution(op: OpView, hlo: TargetBuilder) -> Value:
    """fused_conv(x, filter, arguments)  =>  conv(x, filter), and then each of the fused ops"""
    require(op.string("filter_format") == "HWIO", "requires the filter format HWIO")
    y, arguments, layout = convolution(op, hlo), list(op.group("args")), op.string("data_format")
    for name in (each.value for each in op.items("fused_ops", StringAttr)):
        count = {"BiasAdd": 1, "Add": 1, "FusedBatchNorm": 4}.get(name, 0)
        require(count <= len(arguments), f"lacks arguments for {name}")
        taken, arguments = arguments[:count], arguments[count:]
        if name == "BiasAdd":
            y = hlo.tf.BiasAdd(y, *taken, data_format=layout)
        elif name == "FusedBatchNorm":
            settings: dict[str, Any] = {
                "epsilon": op.real("epsilon"),
                "data_format": layout,
                "is_training": False,
            }
            types = [y.type, *[taken[0].type] * 4]
            y = hlo.tf.op("FusedBatchNormV2", y, *taken, types=types, **settings).results[0]
        elif name == "LeakyRelu":
            y = hlo.tf.LeakyRelu(y, alpha=op.real("leakyrelu_alpha"))
        else:
            require(name == "Add" or name in _ACTIVATIONS, f"has the fused op {name}, which has no lowering")
            y = hlo.tf.value(name, y, *taken)
    return y


@NATIVE.on("tf.Conv2DBackpropInput", "tf.Conv3DBackpropInputV2")
@PORTABLE.on("tf.DepthwiseConv2dNativeBackpropInput")
def input_gradient(op: OpView, hlo: TargetBuilder) -> Value:
    """backprop_input(filter, g)  =>  convolution of g, spread out by the strides, with the reversed filter"""
    _, filter, gradient = op.operands
    *spatial, inputs, outputs = shape = _as_grouped(op, static_shape(filter))
    windows, x = _Windows(op, shape), op.result
    groups = _group_count(known_size(x, feature_axis(op, x)), shape)
    if groups > 1:
        count = len(spatial)
        filter = hlo.reshape(filter, [*spatial, inputs, groups, outputs // groups])
        filter = hlo.permuted(filter, [*range(count), count + 1, count, count + 2])
        filter = hlo.reshape(filter, [*spatial, groups * inputs, outputs // groups])
    margins = [
        (span - 1 - low, known_size(x, axis) + low - reach)
        for axis, span, (low, _), reach in zip(
            windows.axes,
            windows.spans,
            windows.margins(ranked_shape(x)),
            windows.reaches(gradient),
            strict=True,
        )
    ]
    return hlo.convolution(
        gradient,
        hlo.reversed(filter, range(len(spatial))),
        _layout(op, len(shape), filter="oi"),
        window_strides=[1] * len(spatial),
        padding=margins,
        lhs_dilation=windows.strides,
        rhs_dilation=windows.dilations,
        feature_group_count=groups,
        precision_config=DEFAULT_PRECISION,
    )


@NATIVE.on("tf.Conv2DBackpropFilter", "tf.Conv3DBackpropFilterV2")
@PORTABLE.on("tf.DepthwiseConv2dNativeBackpropFilter")
def filter_gradient(op: OpView, hlo: TargetBuilder) -> Value:
    """backprop_filter(x, g)  =>  convolution of x with g as the filter, batch and channels trading places"""
    x, _, gradient = op.operands
    declared = op.result.type.static_shape or constant_list(op, "filter_sizes")
    shape = _as_grouped(op, declared)
    windows = _Windows(op, shape)
    margins = [
        (low, reach + span - 1 - known_size(x, axis) - low)
        for axis, span, (low, _), reach in zip(
            windows.axes,
            windows.spans,
            windows.margins(ranked_shape(x)),
            windows.reaches(gradient),
            strict=True,
        )
    ]
    summed = hlo.convolution(
        x,
        gradient,
        _layout(op, len(shape), input="fb", is_of_filter=True),
        window_strides=windows.dilations,
        padding=margins,
        rhs_dilation=windows.strides,
        batch_group_count=_group_count(known_size(x, feature_axis(op, x)), shape),
        precision_config=DEFAULT_PRECISION,
    )
    return hlo.reshaped(summed, declared)
