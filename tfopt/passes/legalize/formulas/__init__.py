"""Portable lowerings for static shapes, written as formulas. Importing this adds them, and loads numpy."""

from tfopt.passes.legalize.formulas import (
    colours,
    elementwise,
    matrices,
    quantization,
    random,
    rearranging,
    resizing,
    searching,
    special,
    windows,
)

__all__ = [
    "colours",
    "elementwise",
    "matrices",
    "quantization",
    "random",
    "rearranging",
    "resizing",
    "searching",
    "special",
    "windows",
]
