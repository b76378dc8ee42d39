"""Rounding floats to the values that a quantized tensor can hold. Every step is in 32 bits."""

from typing import Any

import numpy as np

from tfopt.dialects.tf.kernels import KernelTable
from tfopt.dialects.tf.kernels.node import Node, require
from tfopt.ir.arrays import Array

KERNELS = KernelTable()


@KERNELS.on("FakeQuantWithMinMaxArgs")
def with_attributes(node: Node, x: Array) -> Array:
    require(node["min"] < node["max"])
    return _snapped(node, x, np.float32(node["min"]), np.float32(node["max"]))


@KERNELS.on("FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsPerChannel")
def with_operands(node: Node, x: Array, low: Array, high: Array) -> Array:
    is_per_channel = node.name.endswith("PerChannel")
    require(low.shape == high.shape == ((x.shape[-1],) if is_per_channel else ()))
    return np.where((low == 0) & (high == 0), np.float32(0), _snapped(node, x, low, high))


def _snapped(node: Node, x: Array, low: Any, high: Any) -> Array:
    require(2 <= node["num_bits"] <= 16 and np.isfinite(high - low).all() and not np.isnan(x).any())
    least = np.float32(node["narrow_range"])
    most = np.float32(2 ** node["num_bits"] - 1)
    scale = (high - low) / (most - least)
    inverse = (most - least) / (high - low)
    unrounded = np.clip(least - low / scale, least, most)
    zero_point = np.floor(unrounded.astype(np.float64) + 0.5).astype(np.float32)
    bottom, top = (least - zero_point) * scale, (most - zero_point) * scale
    shifted = np.maximum(np.minimum(x, top), bottom) - bottom
    if node.name == "FakeQuantWithMinMaxVars":
        return np.asarray(np.floor(shifted / scale - np.floor(-bottom / scale + 0.5) + 0.5) * scale)
    return np.asarray(np.floor(shifted * inverse - np.floor(-bottom * inverse + 0.5) + 0.5) * scale)
