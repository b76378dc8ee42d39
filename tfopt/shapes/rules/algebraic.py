"""Matrix products and reductions."""

from tfopt.ir import Shape
from tfopt.opdefs.by_op import tf_ops
from tfopt.shapes.algebra import (
    SCALAR,
    Size,
    at_least,
    at_most,
    axis_in,
    broadcast,
    join,
    length,
    part,
    rank_of,
    replace,
    require,
    same_shape,
    same_size,
    scalars,
    unknown,
    with_rank,
)
from tfopt.shapes.node import Node, RuleTable

SHAPES = RuleTable()

_ELLIPSIS = "..."


@SHAPES.on("tf.MatMul", "tf._FusedMatMul", "tf.SparseMatMul")
def matmul(op: Node, a: Shape, b: Shape, *fused: Shape) -> Shape:
    """[m, k] x [k, n]  ->  [m, n]"""
    return _product(with_rank(a, 2), with_rank(b, 2), op.flag("transpose_a"), op.flag("transpose_b"))


@SHAPES.on("tf.BatchMatMul")
def batch_matmul(op: Node, x: Shape, y: Shape) -> Shape:
    """[..., m, k] x [..., k, n]  ->  [..., m, n]"""
    matrix = _product(x, y, op.flag("adj_x"), op.flag("adj_y"))
    return join(same_shape(part(x, 0, -2), part(y, 0, -2)), matrix)


@SHAPES.on("tf.BatchMatMulV2", "tf.BatchMatMulV3")
def broadcasting_matmul(op: Node, x: Shape, y: Shape) -> Shape:
    matrix = _product(x, y, op.flag("adj_x"), op.flag("adj_y"))
    return join(broadcast(part(x, 0, -2), part(y, 0, -2)), matrix)


def _product(a: Shape, b: Shape, transpose_a: bool, transpose_b: bool) -> Shape:
    """The product of the last two axes."""
    m, k_a = with_rank(part(at_least(a, 2), -2), 2)
    k_b, n = with_rank(part(at_least(b, 2), -2), 2)
    if transpose_a:
        m, k_a = k_a, m
    if transpose_b:
        k_b, n = n, k_b
    same_size(k_a, k_b)
    return m, n


@SHAPES.on("tf.Einsum")
def einsum(op: Node, first: Shape, *others: Shape) -> Shape:
    """Each letter stands for one size, and `...` for axes that broadcast."""
    equation = op.string("equation")
    inputs = (first, *others)
    left, arrow, output = equation.partition("->")
    subscripts = left.split(",")
    require(arrow and len(subscripts) == len(inputs) <= 2, f"Invalid einsum equation: {equation}")
    sizes: dict[str, Size] = {}
    batch: Shape = SCALAR
    for subscript, shape in zip(subscripts, inputs, strict=True):
        batch = broadcast(batch, _bind(subscript, shape, sizes))
    before, ellipsis, after = _split(output)
    if ellipsis and batch is None:
        return None
    require(ellipsis or not batch, "Output contains no ellipsis, but the inputs have broadcast dimensions")
    require(
        sizes.keys() >= {*before, *after}, f"Einsum output subscripts of '{equation}' are not in its inputs"
    )
    return join(tuple(map(sizes.get, before)), batch if ellipsis else SCALAR, tuple(map(sizes.get, after)))


def _split(subscript: str) -> tuple[str, str, str]:
    before, ellipsis, after = subscript.partition(_ELLIPSIS)
    letters = before + after
    require(
        not letters or (letters.isascii() and letters.isalpha()), f"Invalid einsum subscript: {subscript}"
    )
    return before, ellipsis, after


def _bind(subscript: str, shape: Shape, sizes: dict[str, Size]) -> Shape:
    """Note the size of each letter, and return the axes that the ellipsis stands for."""
    before, ellipsis, after = _split(subscript)
    letters = before + after
    shape = at_least(shape, len(letters)) if ellipsis else with_rank(shape, len(letters))
    named = with_rank(None, len(letters))
    batch = None
    if shape is not None:
        end = len(shape) - len(after)
        named = shape[: len(before)] + shape[end:]
        batch = shape[len(before) : end]
    for letter, size in zip(letters, named, strict=True):
        sizes[letter] = same_size(sizes.get(letter), size)
    return batch


@SHAPES.on(*tf_ops("All Any EuclideanNorm Max Mean Min Prod Sum"))
def reduction(op: Node, x: Shape, indices: Shape) -> Shape:
    if op.producer >= 21:
        at_most(indices, 1)
    keep_dims = op.flag("keep_dims")
    listed = op.numbers(1)
    if x is None or listed is None:
        return unknown(rank_of(x)) if keep_dims else None
    axes = {axis_in(axis, len(x)) for axis in listed}
    return tuple(1 if axis in axes else size for axis, size in enumerate(x) if keep_dims or axis not in axes)


@SHAPES.on("tf.ArgMax", "tf.ArgMin")
def arg_reduction(op: Node, x: Shape, dimension: Shape) -> Shape:
    scalars(dimension)
    if x is None:
        return None
    if len(x) <= 1:
        return SCALAR
    axis = op.number(1)
    return unknown(len(x) - 1) if axis is None else replace(x, axis)


@SHAPES.on(*tf_ops("SegmentMax SegmentMean SegmentMin SegmentProd SegmentSum"))
def segment_reduction(op: Node, data: Shape, ids: Shape) -> Shape:
    length(ids)
    return replace(data, 0, None)


@SHAPES.on(*tf_ops("UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum"))
def unsorted_segment_reduction(op: Node, data: Shape, ids: Shape, segments: Shape) -> Shape:
    """[ids..., rest...]  ->  [segments, rest...]"""
    scalars(segments)
    if ids is None:
        return None
    same_shape(part(data, 0, len(ids)), ids)
    return join((op.size(2),), part(data, len(ids)))
