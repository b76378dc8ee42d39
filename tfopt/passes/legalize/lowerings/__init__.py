"""The lowerings, a file for each family of ops. Importing this fills the tables."""

from tfopt.passes.legalize.lowerings import (
    activations,
    control_flow,
    convolution,
    elementwise,
    filling,
    gathering,
    matrices,
    normalization,
    outside,
    pooling,
    products,
    reductions,
    shaping,
    slicing,
    spectral,
    xla,
)

__all__ = [
    "activations",
    "control_flow",
    "convolution",
    "elementwise",
    "filling",
    "gathering",
    "matrices",
    "normalization",
    "outside",
    "pooling",
    "products",
    "reductions",
    "shaping",
    "slicing",
    "spectral",
    "xla",
]
