"""Express `tf.Einsum` by transposes, reshapes and one batched product, or by a sum.

    Einsum(%x, %y) {equation = "bik,bjk->bij"}     =>     BatchMatMulV2(%x, Transpose(%y, [0, 2, 1]))

Operands and result must be ranked. Left alone are an empty output, a label that repeats within a term, and,
of two operands, a label that only one has and that is summed away. So are some products that lack a
contracted label or a column, if an operand has several unknown sizes.
"""

import math
from collections.abc import Iterable, Mapping, Sequence

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.einsum_equations import Subscript, is_in_ellipsis, parse_equation
from tfopt.inference.algebra import Size
from tfopt.ir import I32, I64, DenseAttr, Operation, TensorType, Type, Value
from tfopt.opdefs import OpView
from tfopt.opdefs.type_rules import broadcast_shapes, can_broadcast
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)


def run(function: Operation) -> bool:
    apply_greedily(function, RULES)
    return True


@RULES.lower("tf.Einsum", keeps_types=False)
def lower_einsum(op: OpView, tf: OpBuilder) -> Value | None:
    ranks = [type.rank for type in op.operand_types if type.rank is not None]
    terms = parse_equation(op.string("equation"), ranks) if len(ranks) == len(op.operands) else None
    if terms is None:
        return None
    tf = OpBuilder(TF, tf.builder, writes_defaults=False)
    if len(op.operands) == 1:
        return _reduce(tf.at(op.operands[0].location), op.operands[0], *terms)
    return _multiply(tf, op, *terms)


class _Grouping:
    """How the axes of a tensor merge into those of a batch of matrices: each group becomes one axis."""

    def __init__(self, groups: list[Subscript], sizes: Mapping[str, Size], ones: set[str]) -> None:
        """`ones` are labels whose size is known to be 1, though `sizes` may not say so."""
        self.groups = groups
        self.labels = [label for group in groups for label in group]
        self.sizes = [sizes[label] for label in self.labels]
        self.merged = [_product([sizes[label] for label in group]) for group in groups]
        ones = ones | {label for label in self.labels if sizes[label] == 1}
        self.is_trivial = [set(group) - ones for group in groups] == [{label} - ones for label in self.labels]

    def needs_computed_shape(self) -> bool:
        return not self.is_trivial and self.merged.count(None) > 1


def _reduce(tf: OpBuilder, x: Value, labels: Subscript, output: Subscript) -> Value | None:
    kept = [label for label in labels if label in output]
    if labels == output or (kept != labels and not tf.accepts("Sum", x)):
        return None
    if kept != labels:
        axes = [axis for axis, label in enumerate(labels) if label not in output]
        x = tf.Sum(x, _numbers(tf, axes), keep_dims=False)
    return x if kept == output else _transpose(tf, x, kept, output)


def _multiply(
    tf: OpBuilder, op: OpView, left: Subscript, right: Subscript, output: Subscript
) -> Value | None:
    x, y = op.operands
    batch = [label for label in left if label in right and label in output]
    inner = [label for label in left if label in right and label not in output]
    rows = [label for label in left if label not in right]
    columns = [label for label in right if label not in left]
    if op.result.type.rank != len(output) or {*batch, *rows, *columns} != set(output):
        return None

    x_sizes, y_sizes, z_sizes = _sizes(x, left), _sizes(y, right), _sizes(op.result, output)
    ones = {label for label in output if z_sizes[label] == 1}
    batch_groups = [[label] for label in batch]
    row_groups = [[label] for label in rows] if rows and not batch else [rows]
    first = _Grouping([*batch_groups, *row_groups, inner], x_sizes, ones)
    second = _Grouping([*batch_groups, inner, columns], y_sizes, ones)
    result = _Grouping([*batch_groups, *row_groups, columns], z_sizes, ones)
    x_batch, y_batch = tuple(first.sizes[: len(batch)]), tuple(second.sizes[: len(batch)])
    if not can_broadcast(x_batch, y_batch) or not tf.accepts("BatchMatMulV2", x, y):
        return None
    for grouping, needed in (first, [inner]), (second, [inner, columns]):  # as far as TensorFlow goes
        if (
            not all(needed)
            and grouping.needs_computed_shape()
            and len(grouping.groups) != len(grouping.labels)
        ):
            return None

    a, b = _transpose(tf, x, left, first.labels), _transpose(tf, y, right, second.labels)
    a, b = _merge(tf, a, first), _merge(tf, b, second)
    shape = [*(broadcast_shapes(x_batch, y_batch) or ()), *first.merged[len(batch) : -1], second.merged[-1]]
    type = TensorType(shape, op.result.type.element)
    z: Value = tf.BatchMatMulV2(a, b, adj_x=False, adj_y=False, type=type)

    if result.sizes.count(None) <= 1:
        z = _reshape(tf, z, _numbers(tf, result.sizes, I64), result.sizes)
    elif not result.is_trivial:
        sources = [(x, list(map(left.index, batch + rows))), (y, list(map(right.index, columns)))]
        if any(
            is_in_ellipsis(label) and x_sizes[label] in (1, None) and y_sizes[label] != 1 for label in batch
        ):
            sources[:1] = [
                (z, list(range(len(batch)))),
                (x, list(map(left.index, rows))),
            ]  # x may be broadcast
        z = _reshape(tf, z, _gathered_sizes(tf, sources), result.sizes)
    return _transpose(tf, z, result.labels, output)


def _sizes(value: Value, labels: Subscript) -> dict[str, Size]:
    return dict(zip(labels, value.type.shape or (), strict=True))


def _product(sizes: Sequence[Size]) -> Size:
    return None if None in sizes else math.prod(size or 0 for size in sizes)


def _numbers(tf: OpBuilder, values: Sequence[Size], element: Type = I32) -> Value:
    """An `arith.constant`, as TensorFlow makes here, with -1 for an unknown size."""
    type = TensorType([len(values)], element)
    constant = DenseAttr.of(type, [-1 if value is None else value for value in values])
    return tf.builder.value("arith.constant", (), type, {"value": constant})


def _transpose(tf: OpBuilder, x: Value, labels: Subscript, wanted: Subscript) -> Value:
    return tf.Transpose(x, _numbers(tf, [labels.index(label) for label in wanted]))


def _reshape(tf: OpBuilder, x: Value, shape: Value, sizes: Iterable[Size]) -> Value:
    return tf.Reshape(x, shape, type=TensorType(sizes, x.type.element))


def _merge(tf: OpBuilder, x: Value, grouping: _Grouping) -> Value:
    if grouping.is_trivial:
        return x
    if not grouping.needs_computed_shape():
        return _reshape(tf, x, _numbers(tf, grouping.merged, I64), grouping.merged)
    count = len(grouping.groups)
    segments = [number for number, group in enumerate(grouping.groups) for _ in group]
    operands = tf.Shape(x, element=I32), _numbers(tf, segments), tf.scalar(count, I32)
    return _reshape(tf, x, tf.UnsortedSegmentProd(*operands, type=TensorType([count], I32)), grouping.merged)


def _gathered_sizes(tf: OpBuilder, sources: Sequence[tuple[Value, list[int]]]) -> Value:
    """A vector of the sizes of the given axes of each value."""
    shapes = [(tf.Shape(value, element=I32), axes) for value, axes in sources]
    pieces = [tf.Gather(shape, _numbers(tf, axes), validate_indices=True) for shape, axes in shapes]
    return tf.Concat(tf.scalar(0, I32), *pieces)
