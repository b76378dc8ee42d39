"""Matrix products."""

import re
from collections.abc import Sequence

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.einsum_equations import Subscripts, split_equation
from tfopt.dialects.tf.kernels.fusion import apply_fused_ops
from tfopt.dialects.tf.kernels.numbers import is_folding, rounded, widened, working
from tfopt.dialects.tf.kernels.operands import (
    as_rows,
    common_shape,
    require_least_rank,
    require_rank,
    require_shape,
)
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import MOST_AXES, allow_steps, allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array, numpy_dtype
from tfopt.opdefs import OpView, require


def _product(a: Array, b: Array) -> Array:
    require(a.shape[-1] == b.shape[-2], f"has inner dimensions that differ: {a.shape[-1]} and {b.shape[-2]}")
    shape = allowed_shape([*common_shape(a.shape[:-2], b.shape[:-2]), a.shape[-2], b.shape[-1]])
    allow_steps(*shape, a.shape[-1])
    if b.ndim == 2 and not is_folding():  # one large product is faster than a batch of small ones
        a = as_rows(a)
    return rounded(working(a) @ working(b), a).reshape(shape)


@TF.kernel("MatMul")
@inexact
def matmul(a: Array, b: Array, *, transpose_a: bool, transpose_b: bool) -> Array:
    require_rank(a, "a", 2)
    require_rank(b, "b", 2)
    return _product(a.T if transpose_a else a, b.T if transpose_b else b)


@TF.kernel("BatchMatMul BatchMatMulV2 BatchMatMulV3")
@inexact
def batch_matmul(op: OpView, x: Array, y: Array, *, adj_x: bool, adj_y: bool) -> Array:
    """Only the first version does not broadcast."""
    require_least_rank(x, "x", 2)
    require_least_rank(y, "y", 2)
    if op.name == "tf.BatchMatMul":
        require_shape(y, "y", x.shape[:-2] + y.shape[-2:])
    require_supported(
        x.dtype.kind != "c" != y.dtype.kind or x.dtype == y.dtype == numpy_dtype(op.result.type.element),
        "mixed complex types",
    )
    x, y = (each.astype(numpy_dtype(op.result.type.element), copy=False) for each in (x, y))
    require_certain(lambda: op.element(0) is op.element(1) is op.result.type.element, "mixed element types")
    return _product(_adjoint(x) if adj_x else x, _adjoint(y) if adj_y else y)


def _adjoint(x: Array) -> Array:
    return (x.conj() if x.dtype.kind == "c" else x).swapaxes(-1, -2)


@TF.kernel("Einsum")
@inexact
def einsum(*operands: Array, equation: str) -> Array:
    """Unlike numpy, TensorFlow broadcasts only what an ellipsis stands for."""
    require(operands[0].dtype != object, "requires numbers")
    require_supported(re.fullmatch(r"[a-zA-Z.,>-]*", equation), "labels that are not letters")
    *terms, (before, ellipsis, after) = split_equation(equation, len(operands))
    sizes, batch = _einsum_sizes(terms, operands)
    labels = before + after
    require(sizes.keys() >= set(labels), f"has an output label that no input has in '{equation}'")
    require(ellipsis or not batch, f"requires an ellipsis in the output of '{equation}'")
    require_supported(len(set(labels)) == len(labels), "a repeated output label")
    require_supported(len(batch) + len(sizes) <= MOST_AXES, f"over {MOST_AXES} axes")
    allowed_shape([*batch, *(sizes[label] for label in labels)])
    allow_steps(*batch, *sizes.values())
    return rounded(np.einsum(equation, *map(working, operands), optimize=True), operands[0])


def _einsum_sizes(
    terms: Sequence[Subscripts], operands: Sequence[Array]
) -> tuple[dict[str, int], tuple[int, ...]]:
    """The size of each label, and the shape of the ellipsis."""
    sizes: dict[str, int] = {}
    batches = []
    for term, operand in zip(terms, operands, strict=True):
        before, ellipsis, after = term
        check = require_least_rank if ellipsis else require_rank
        check(operand, f"the operand for '{before}{ellipsis}{after}'", len(before + after))
        end = operand.ndim - len(after)
        batches.append(operand.shape[len(before) : end])
        labelled = operand.shape[: len(before)] + operand.shape[end:]
        for label, size in zip(before + after, labelled, strict=True):
            first = sizes.setdefault(label, size)
            require(first == size, f"has the sizes {first} and {size} for the label '{label}'")
    return sizes, common_shape(*batches)


@TF.kernel("SparseMatMul")
@inexact
def sparse_matmul(a: Array, b: Array, *, transpose_a: bool, transpose_b: bool) -> Array:
    """That an operand is sparse is only a hint."""
    return matmul(widened(a), widened(b), transpose_a=transpose_a, transpose_b=transpose_b)


@TF.kernel("_FusedMatMul")
@inexact
def fused_matmul(
    op: OpView, a: Array, b: Array, *arguments: Array, transpose_a: bool, transpose_b: bool
) -> Array:
    product = matmul(widened(a), widened(b), transpose_a=transpose_a, transpose_b=transpose_b)
    return rounded(apply_fused_ops(op, product, arguments), a)
