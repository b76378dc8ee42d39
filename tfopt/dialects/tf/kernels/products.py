"""Matrix products."""

import math
import re

import numpy as np

from tfopt.dialects.tf.kernels import KernelTable
from tfopt.dialects.tf.kernels.node import Node, allow_steps, allowed_shape, require
from tfopt.dialects.tf.kernels.numbers import precise, rounded
from tfopt.ir.arrays import Array

KERNELS = KernelTable()


def _product(a: Array, b: Array) -> Array:
    shape = allowed_shape([*np.broadcast_shapes(a.shape[:-2], b.shape[:-2]), a.shape[-2], b.shape[-1]])
    allow_steps(*shape, a.shape[-1])
    return rounded(precise(a) @ precise(b), a)


@KERNELS.on("MatMul", exact=False)
def matmul(node: Node, a: Array, b: Array) -> Array:
    require(a.ndim == b.ndim == 2)
    return _product(a.T if node["transpose_a"] else a, b.T if node["transpose_b"] else b)


@KERNELS.on("BatchMatMul BatchMatMulV2 BatchMatMulV3", exact=False)
def batch_matmul(node: Node, a: Array, b: Array) -> Array:
    """Only the first version does not broadcast. Mixed element types do not fold."""
    require(min(a.ndim, b.ndim) >= 2 and (node.name != "BatchMatMul" or a.shape[:-2] == b.shape[:-2]))
    require(node.get("Ta", None) is node.get("Tb", None) is node.get("Tout", None))
    return _product(_adjoint(a) if node["adj_x"] else a, _adjoint(b) if node["adj_y"] else b)


def _adjoint(x: Array) -> Array:
    return (x.conj() if x.dtype.kind == "c" else x).swapaxes(-1, -2)


@KERNELS.on("Einsum", exact=False)
def einsum(node: Node, *operands: Array) -> Array:
    """Unlike numpy, TensorFlow broadcasts only what an ellipsis stands for."""
    equation = node["equation"]
    require(re.fullmatch(r"[a-zA-Z.]*(,[a-zA-Z.]*)?->[a-zA-Z.]*", equation))
    inputs, output = equation.split("->")
    sizes: dict[str, int] = {}
    batches = []
    for labels, operand in zip(inputs.split(","), operands, strict=True):
        before, _, after = labels.partition("...")
        end = operand.ndim - len(after)
        batches.append(operand.shape[len(before) : end])
        for label, size in zip(
            before + after, operand.shape[: len(before)] + operand.shape[end:], strict=True
        ):
            require(sizes.setdefault(label, size) == size)
    require("..." in output or not any(batches))
    batch = math.prod(np.broadcast_shapes(*batches))
    allowed_shape([batch, *(sizes.get(label, 1) for label in output)])
    allow_steps(batch, *sizes.values())
    return rounded(np.einsum(equation, *map(precise, operands), optimize=True), operands[0])
