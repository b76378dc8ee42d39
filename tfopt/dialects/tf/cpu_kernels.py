"""The element types that TensorFlow has CPU kernels for. It folds no others, and so neither do we."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from tfopt.dialects.tf import TF
from tfopt.ir import Type
from tfopt.ir.dtypes import ELEMENTS
from tfopt.opdefs.tables import Table

_CPU_KERNELS = Table(TF.file("cpu_kernels.table"))


def has_cpu_kernel(name: str, attributes: Mapping[str, Any]) -> bool:
    """For an op named as in a graph, with its attributes as Python values."""
    return any(all(attributes[key] in types for key, types in each.items()) for each in _cpu_types(name))


@cache
def _cpu_types(name: str) -> list[dict[str, set[Type]]]:
    """For each of the op's CPU kernels, the types that it allows for each attribute that it restricts.

    An op that the table lacks has a plugin's kernel, which gets any types.
    """
    row = _CPU_KERNELS.row(name)
    if row is None:
        return [{}]
    return [
        {
            attribute: {ELEMENTS[f"DT_{dtype}"] for dtype in dtypes.split("|")}
            for attribute, _, dtypes in (word.partition("=") for word in kernel.split() if word != "any")
        }
        for kernel in (row.split(";") if row else ())
    ]
