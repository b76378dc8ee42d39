"""What TensorFlow's CPU kernels compute, in numpy, in one module for each family of ops.

A kernel takes a `Node` and an array for each operand. It returns an array, or a list with one for each
result, which is then converted to the result's element type. Where TensorFlow's kernel reports an error, ours
raises ValueError or IndexError, as numpy does, and the op stays.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from tfopt.opdefs.by_op import ByOp, tf_ops

Kernel = Callable[..., Any]

FAMILIES = {
    "shaping": "Shapes and forwarding",
    "arithmetic": "Arithmetic",
    "functions": "Functions of one number",
    "logic": "Comparison, logic and selection",
    "casts": "Casts",
    "joining": "Joining, splitting and padding",
    "indexing": "Slicing, gathering and scattering",
    "reductions": "Reductions",
    "products": "Products",
    "windows": "Convolution and pooling",
    "fake_quant": "Fake quantization",
}
"""The title of each module. They load in this order, as far as needed."""


class KernelTable(ByOp[Kernel]):
    """The kernels of one family."""

    def __init__(self) -> None:
        self.approximate: set[str] = set()
        """The ops whose float results IEEE leaves open, and so may be off TensorFlow's in the last digits."""

    def on(self, *names: str, exact: bool = True) -> Callable[[Kernel], Kernel]:
        """Add a kernel for ops named as in a graph: `"Add AddV2"`."""
        ops = tf_ops(" ".join(names))
        if not exact:
            self.approximate.update(ops)
        return super().on(*ops)


def kernels_of(family: str) -> KernelTable:
    table: KernelTable = import_module(f"{__name__}.{family}").KERNELS
    return table


@cache
def kernel_for(name: str) -> Kernel | None:
    return next((table[name] for table in map(kernels_of, FAMILIES) if name in table), None)
