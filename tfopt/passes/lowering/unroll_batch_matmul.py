"""Express a batched product by one `tf.MatMul` for each matrix of the batch.

    BatchMatMulV2(%x: 2x3x4, %y: 4x5)     =>     Pack(MatMul(%x[0], %y), MatMul(%x[1], %y))

The shapes must be static, unless both operands are plain matrices. Left alone are an empty batch, the adjoint
of a complex operand, mixed element types, and those that `tf.MatMul` does not take.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.products import conjugates, product_shape
from tfopt.ir import I32, IntegerType, Operation, TensorType, Value
from tfopt.opdefs import OpView
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)

MOST_PRODUCTS = 1 << 16


def run(function: Operation) -> bool:
    apply_greedily(function, RULES)
    return True


@RULES.lower("tf.BatchMatMul", "tf.BatchMatMulV2", "tf.BatchMatMulV3", keeps_types=False)
def unroll(op: OpView, tf: OpBuilder) -> Value | None:
    x, y = op.operands
    element = x.type.element
    if not (element is y.type.element is op.result.type.element and tf.accepts("MatMul", x)):
        return None
    shape = product_shape(op, x.type.shape, y.type.shape)
    if shape is None or conjugates(op) or (isinstance(element, IntegerType) and element.width == 8):
        return None

    def multiply(a: Value, b: Value) -> Value:
        type = TensorType(shape[-2:], element)
        return tf.MatMul(a, b, transpose_a=op.flag("adj_x"), transpose_b=op.flag("adj_y"), type=type)

    if len(shape) == 2:
        return multiply(x, y)
    left, right, result = x.type.static_shape, y.type.static_shape, TensorType(shape, element).static_shape
    if left is None or right is None or result is None or 0 in result[:-2]:
        return None
    batch = result[:-2]
    if (count := math.prod(batch)) > MOST_PRODUCTS:
        raise op.operation.op_error(f"would unroll into {count} products; the limit is {MOST_PRODUCTS}")
    lefts, rights = _matrices(tf, x, left), _matrices(tf, y, right)
    pairs = zip(_selected(left[:-2], batch), _selected(right[:-2], batch), strict=True)
    return tf.Reshape(tf.Pack(*[multiply(lefts[i], rights[j]) for i, j in pairs]), result)


def _matrices(tf: OpBuilder, x: Value, shape: Sequence[int]) -> list[Value]:
    """The matrices of a batch, in row-major order."""
    count, matrix = math.prod(shape[:-2]), shape[-2:]
    if count == 1:
        return [tf.Reshape(x, matrix)]
    stack = tf.Reshape(x, [count, *matrix])
    return [
        tf.Reshape(piece, matrix) for piece in tf.op("Split", tf.scalar(0, I32), stack, count=count).results
    ]


def _selected(own: Sequence[int], batch: Sequence[int]) -> Iterator[int]:
    """For each position in `batch`, which matrix is broadcast there from a batch of the shape `own`."""
    for position in product(*map(range, batch)):
        number = 0
        for index, size in zip(position[len(batch) - len(own) :], own, strict=True):
            number = number * size + index % size
        yield number
