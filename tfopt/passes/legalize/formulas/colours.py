"""Colour spaces, and the adjustments of images."""

from collections.abc import Sequence

from tfopt.opdefs import OpView
from tfopt.passes.legalize.formulas.table import formula, widened
from tfopt.passes.legalize.formulas.traced import Traced, stack, where


def _channels(image: Traced) -> list[Traced]:
    return [widened(image).along(-1, index) for index in range(3)]


def _to_hsv(red: Traced, green: Traced, blue: Traced) -> Sequence[Traced]:
    value = red.maximum(green).maximum(blue)
    spread = value - red.minimum(green).minimum(blue)
    others = where(green.equals(value), (blue - red) / spread + 2, (red - green) / spread + 4)
    hue = where(spread > 0, where(red.equals(value), (green - blue) / spread, others) / 6, 0)
    return where(hue < 0, hue + 1, hue), where(value > 0, spread / value, 0), value


def _to_rgb(hue: Traced, saturation: Traced, value: Traced) -> Sequence[Traced]:
    sixths = hue * 6
    ramps = abs(sixths - 3) - 1, 2 - abs(sixths - 2), 2 - abs(sixths - 4)
    return [(1 - saturation + saturation * ramp.clip(0, 1)) * value for ramp in ramps]


@formula("RGBToHSV HSVToRGB")
def converted(op: OpView, image: Traced) -> Traced:
    convert = _to_hsv if op.name == "tf.RGBToHSV" else _to_rgb
    return stack(convert(*_channels(image)), -1).astype(image.element)


@formula("AdjustHue")
def adjust_hue(op: OpView, image: Traced, delta: Traced) -> Traced:
    hue, saturation, value = _to_hsv(*_channels(image))
    turned = hue + delta
    return stack(_to_rgb(turned - turned.floor(), saturation, value), -1).astype(image.element)


@formula("AdjustSaturation")
def adjust_saturation(op: OpView, image: Traced, factor: Traced) -> Traced:
    hue, saturation, value = _to_hsv(*_channels(image))
    return stack(_to_rgb(hue, (saturation * factor).clip(0, 1), value), -1).astype(image.element)


@formula("AdjustContrastv2")
def adjust_contrast(op: OpView, image: Traced, factor: Traced) -> Traced:
    """(x - mean) * factor + mean, with a mean for each channel of each image"""
    mean = (widened(image).sum(-3, -2) / (image.shape[-3] * image.shape[-2])).expand(-2).expand(-2)
    return ((widened(image) - mean) * factor + mean).astype(image.element)
