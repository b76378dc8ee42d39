"""Write tfopt/dialects/tf/cpu_kernels.table from the TensorFlow that this Python has installed.

For each op that tfopt evaluates, it lists the element types for which TensorFlow has a CPU kernel.
"""

import sys
from pathlib import Path

import tensorflow as tf
from tensorflow.core.framework import types_pb2
from tensorflow.python.framework import kernels

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from tfopt.dialects.tf import TF  # noqa: E402
from tfopt.ir import TfType  # noqa: E402
from tfopt.ir.dtypes import ELEMENTS  # noqa: E402
from tfopt.opdefs.dialect import KERNEL  # noqa: E402

HEADING = """\
# The CPU kernels of TensorFlow {}. Do not edit: scripts/generate/write_kernel_types.py writes this.
# Kernels are separated by `;`. Each names the types that it allows for an attribute, or allows `any`.
"""
HELD = [name for name, element in ELEMENTS.items() if not isinstance(element, TfType) or name == "DT_STRING"]

Constraints = dict[str, frozenset[str]]


def cpu_kernels(name: str) -> list[Constraints]:
    """Those for types that a dense constant can hold."""
    registered = [kernel for kernel in kernels.get_registered_kernels_for_op(name).kernel if not kernel.label]
    on_cpu = [kernel for kernel in registered if kernel.device_type == "CPU"]
    found = [
        {
            each.name: frozenset(map(types_pb2.DataType.Name, each.allowed_values.list.type)).intersection(
                HELD
            )
            for each in kernel.constraint
            if each.allowed_values.list.type
        }
        for kernel in on_cpu or [kernel for kernel in registered if kernel.device_type == "DEFAULT"]
    ]
    return [constraints for constraints in found if all(constraints.values())]


def merged(found: list[Constraints]) -> list[Constraints]:
    """Join the kernels that differ in one attribute."""
    for attribute in sorted({name for each in found for name in each}):
        groups: dict[object, Constraints] = {}
        for each in found:
            key = frozenset((name, name == attribute or types) for name, types in each.items())
            group = groups.setdefault(key, dict(each))
            if attribute in each:
                group[attribute] |= each[attribute]
        found = list(groups.values())
    return found


def spell(constraints: Constraints) -> str:
    words = [
        f"{name}={'|'.join(dtype.removeprefix('DT_') for dtype in HELD if dtype in types)}"
        for name, types in sorted(constraints.items())
    ]
    return " ".join(words) or "any"


def main() -> None:
    names = sorted(name.removeprefix("tf.") for name in TF.all_functions(KERNEL))
    rows = [f"{name} {'; '.join(sorted(map(spell, merged(cpu_kernels(name)))))}\n" for name in names]
    (ROOT / "tfopt/dialects/tf/cpu_kernels.table").write_text(
        "".join([HEADING.format(tf.__version__), *rows])
    )


if __name__ == "__main__":
    main()
