"""Running a kernel on constants, if TensorFlow has one for their types."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels import Kernel
from tfopt.dialects.tf.kernels.node import Node, allowed_shape, require
from tfopt.dialects.tf.kernels.numbers import as_array
from tfopt.dialects.tf.registry import ArgDef, find_op
from tfopt.ir import Attribute, Operation, Type
from tfopt.ir.arrays import from_array, to_array
from tfopt.ir.dtypes import ELEMENTS
from tfopt.opdefs.tables import Table

_CPU_KERNELS = Table(TF.file("cpu_kernels.table"))


def run_kernel(kernel: Kernel, op: Operation, operands: Sequence[Attribute]) -> list[Attribute] | None:
    """The results, or None if the types or the values are refused."""
    definition = find_op(op.name.removeprefix("tf."))
    assert definition is not None
    node = Node(op, definition)
    try:
        arrays = [to_array(operand) for operand in operands]
        elements = _elements(node, definition.outputs)
        require(_elements(node, definition.inputs) == [value.type.element for value in op.operands])
        require(elements == [value.type.element for value in op.results] and _has_cpu_kernel(node))
        for array in arrays:
            allowed_shape(array.shape, array)
        with np.errstate(all="ignore"):
            outcome = kernel(node, *arrays)
            results = map(as_array, outcome if isinstance(outcome, list) else [outcome])
            return [from_array(result, element) for result, element in zip(results, elements, strict=True)]
    except (ValueError, IndexError, OverflowError, TypeError):  # TypeError: numpy cannot hold the constant
        return None


def _elements(node: Node, arguments: Sequence[ArgDef]) -> list[Type]:
    elements: list[Type] = []
    for each in arguments:
        if each.type_list_attr:
            elements += node[each.type_list_attr]
        else:
            count = node[each.number_attr] if each.number_attr else 1
            require(count <= 1 << 20)
            elements += [node[each.type_attr] if each.type_attr else ELEMENTS[str(each.dtype)]] * count
    return elements


def _has_cpu_kernel(node: Node) -> bool:
    return any(all(node[name] in types for name, types in each.items()) for each in _cpu_types(node.name))


@cache
def _cpu_types(name: str) -> list[dict[str, set[Type]]]:
    """For each of the op's CPU kernels, the types that it allows for each attribute that it restricts."""
    row = _CPU_KERNELS.row(name)
    return [
        {
            attribute: {ELEMENTS[f"DT_{dtype}"] for dtype in dtypes.split("|")}
            for attribute, _, dtypes in (word.partition("=") for word in kernel.split() if word != "any")
        }
        for kernel in (row.split(";") if row else ())
    ]
