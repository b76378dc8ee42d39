"""Lower `tf.Einsum` to transposes, reshapes and one batched product, or to a sum."""

import math
from collections.abc import Iterable, Sequence

from tfopt.ir import FALSE, I32, I64, TRUE, DenseAttr, Operation, TensorType, Type, Value
from tfopt.opdefs.type_rules import broadcast_shapes, can_broadcast
from tfopt.passes.quantization.prepare_lifting.equations import Subscript, parse_equation
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet

RULES = RuleSet()

SizeList = Sequence[int | None]


@RULES.on("tf.Einsum")
def lower_einsum(op: Operation, rewriter: Rewriter) -> Outcome:
    ranks = [operand.type.rank for operand in op.operands if operand.type.rank is not None]
    terms = (
        parse_equation(op.string("equation", ""), ranks) if 0 < len(ranks) == len(op.operands) <= 2 else None
    )
    if terms is None:
        return None
    new = _Emitter(rewriter)
    return _reduce(new, op.operands[0], *terms) if len(ranks) == 1 else _multiply(new, op, *terms)


class _Emitter:
    def __init__(self, rewriter: Rewriter) -> None:
        self.create = rewriter.create

    def numbers(self, values: SizeList, element: Type = I32, shape: Sequence[int] | None = None) -> Value:
        type = TensorType([len(values)] if shape is None else shape, element)
        constant = DenseAttr.of(type, [-1 if value is None else value for value in values])
        return self.create("arith.constant", type=type, attributes={"value": constant})

    def shaped(self, name: str, value: Value, other: Value, sizes: Iterable[int | None]) -> Value:
        return self.create(name, value, other, type=TensorType(sizes, value.type.element))

    def transpose(self, value: Value, labels: Subscript, wanted: Subscript) -> Value:
        order = [labels.index(label) for label in wanted]
        return self.shaped("tf.Transpose", value, self.numbers(order), _sizes(value, labels, wanted))

    def shape_of(self, value: Value) -> Value:
        return self.create("tf.Shape", value, type=TensorType([value.type.rank], I32))

    def merge(self, value: Value, labels: Subscript, groups: list[Subscript]) -> Value:
        """Give each group of dimensions one dimension."""
        sizes = [_product(_sizes(value, labels, group)) for group in groups]
        if all(len(group) == 1 for group in groups):
            return value
        if sizes.count(None) <= 1:
            return self.shaped("tf.Reshape", value, self.numbers(sizes, I64), sizes)
        segments = [number for number, group in enumerate(groups) for _ in group]
        operands = self.shape_of(value), self.numbers(segments), self.numbers([len(groups)], shape=())
        shape = self.create("tf.UnsortedSegmentProd", *operands, type=TensorType([len(groups)], I32))
        return self.shaped("tf.Reshape", value, shape, sizes)

    def gathered_shape(self, operands: Sequence[Value], positions: Sequence[list[int]]) -> Value:
        shapes = list(map(self.shape_of, operands))
        pieces = [
            self.create(
                "tf.Gather",
                shape,
                self.numbers(chosen),
                type=TensorType([len(chosen)], I32),
                attributes={"validate_indices": TRUE},
            )
            for shape, chosen in zip(shapes, positions, strict=True)
        ]
        type = TensorType([sum(map(len, positions))], I32)
        return self.create("tf.Concat", self.numbers([0], shape=()), *pieces, type=type)


def _sizes(value: Value, labels: Subscript, wanted: Subscript) -> list[int | None]:
    return [(value.type.shape or ())[labels.index(label)] for label in wanted]


def _product(sizes: SizeList) -> int | None:
    return None if None in sizes else math.prod(size or 0 for size in sizes)


def _reduce(new: _Emitter, value: Value, labels: Subscript, output: Subscript) -> Value | None:
    kept = [label for label in labels if label in output]
    if labels == output:
        return None
    if kept != labels:
        axes = new.numbers([axis for axis, label in enumerate(labels) if label not in output])
        type = TensorType(_sizes(value, labels, kept), value.type.element)
        value = new.create("tf.Sum", value, axes, type=type, attributes={"keep_dims": FALSE})
    return value if kept == output else new.transpose(value, kept, output)


def _multiply(
    new: _Emitter, op: Operation, left: Subscript, right: Subscript, output: Subscript
) -> Value | None:
    x, y = op.operands
    batch = [label for label in left if label in right and label in output]
    inner = [label for label in left if label in right and label not in output]
    rows = [each for each in left if each not in right]
    columns = [each for each in right if each not in left]
    order = batch + rows + columns
    if op.result.type.rank != len(output) or set(order) != set(output):
        return None
    if not can_broadcast(tuple(_sizes(x, left, batch)), tuple(_sizes(y, right, batch))):
        return None

    apart = [[label] for label in batch]
    row_groups = [[label] for label in rows] if rows and not batch else [rows]
    first, second = batch + rows + inner, batch + inner + columns
    a, b = new.transpose(x, left, first), new.transpose(y, right, second)
    a = new.merge(a, first, [*apart, *row_groups, inner])
    b = new.merge(b, second, [*apart, inner, columns])
    a_sizes, b_sizes = a.type.shape or (), b.type.shape or ()
    leading = broadcast_shapes(a_sizes[: len(batch)], b_sizes[: len(batch)]) or ()
    type = TensorType([*leading, *a_sizes[len(batch) : -1], b_sizes[-1]], op.result.type.element)
    product = new.create("tf.BatchMatMulV2", a, b, type=type, attributes={"adj_x": FALSE, "adj_y": FALSE})

    sizes = _sizes(op.result, output, order)
    result: Value = product
    if sizes.count(None) <= 1:
        return new.transpose(new.shaped("tf.Reshape", product, new.numbers(sizes, I64), sizes), order, output)
    if any(len(group) != 1 for group in (*row_groups, columns)):
        positions = [list(map(left.index, batch + rows)), list(map(right.index, columns))]
        result = new.shaped("tf.Reshape", product, new.gathered_shape(op.operands, positions), sizes)
    return new.transpose(result, order, output)
