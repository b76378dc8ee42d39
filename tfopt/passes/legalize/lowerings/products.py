"""Products of matrices, and Einstein sums."""

from tfopt.dialects.tf.einsum_equations import split_equation
from tfopt.ir import I32, INDEX, TensorType, Value
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import broadcast_shapes, can_broadcast
from tfopt.passes.legalize.builder import DEFAULT_PRECISION, TargetBuilder
from tfopt.passes.legalize.operands import accumulator, is_complex, rank, ranked_shape
from tfopt.passes.legalize.tables import NATIVE, PORTABLE

Labels = list[str]
"""A label for each axis."""


def _matrices(op: OpView, hlo: TargetBuilder) -> list[Value]:
    orders = [[1, 0] if op.flag(flag) else [0, 1] for flag in ("transpose_a", "transpose_b")]
    return list(map(hlo.tf.Transpose, op.operands, orders))


@NATIVE.on("tf.MatMul", "tf.RiscDot")
def matmul(op: OpView, hlo: TargetBuilder) -> Value:
    """matmul(a, b)  =>  dot(a, b), each transposed if its flag says so"""
    return hlo.dot(*_matrices(op, hlo), precision_config=DEFAULT_PRECISION)


@PORTABLE.on("tf.MatMul")
def general_matmul(op: OpView, hlo: TargetBuilder) -> Value:
    """matmul(a, b)  =>  dot_general(a, b), where the flags choose the contracted axes"""
    a, b = op.operands
    require(rank(a) == rank(b) == 2, "requires matrices")
    return hlo.dot_general(a, b, ([0 if op.flag("transpose_a") else 1], [1 if op.flag("transpose_b") else 0]))


def _conjugated(op: OpView, hlo: TargetBuilder) -> list[Value]:
    require(min(map(rank, op.operands)) >= 2, "requires matrices")
    flags = op.flag("adj_x"), op.flag("adj_y")
    return [
        hlo.tf.Conj(x) if flag and is_complex(x) else x for x, flag in zip(op.operands, flags, strict=True)
    ]


@NATIVE.on("tf.BatchMatMulV2")
def batch_matmul(op: OpView, hlo: TargetBuilder) -> Value:
    """batch_matmul(x, y)  =>  dot_general of both, broadcast to their common batch shape"""
    sides = [hlo.to(each, op.result.type.element) for each in _conjugated(op, hlo)]
    batches = [ranked_shape(each)[:-2] for each in sides]
    require(can_broadcast(*batches), "has batch shapes that do not broadcast")
    batch = broadcast_shapes(*batches) or ()
    shapes = list(map(hlo.shape.shape_of, sides))
    at = hlo.index(-2)
    heads, tails = zip(*[hlo.shape.op("split_at", shape, at).results for shape in shapes], strict=True)
    head = hlo.shape.broadcast(*heads)

    def widened(x: Value, tail: Value) -> Value:
        extents = hlo.shape.to_extent_tensor(
            hlo.shape.concat(head, tail), type=TensorType([len(batch) + 2], INDEX)
        )
        shape = (*batch, *ranked_shape(x)[-2:])
        return x if x.type.static_shape == shape else hlo.dynamic_broadcast_in_dim(x, extents, shape)

    x, y = map(widened, sides, tails)
    count = len(batch)
    contracting = [count + (not op.flag("adj_x"))], [count + op.flag("adj_y")]
    return hlo.dot_general(x, y, contracting, (range(count),) * 2, precision_config=DEFAULT_PRECISION)


@PORTABLE.on("tf.BatchMatMul", "tf.BatchMatMulV2", "tf.BatchMatMulV3")
def batch_matmul_without_broadcast(op: OpView, hlo: TargetBuilder) -> Value:
    """batch_matmul(x, y)  =>  einsum("...ij,...jk->...ik", x, y)"""
    x, y = (hlo.to(each, op.result.type.element) for each in _conjugated(op, hlo))
    left = [*_ellipsis(rank(x) - 2), *("ji" if op.flag("adj_x") else "ij")]
    right = [*_ellipsis(rank(y) - 2), *("kj" if op.flag("adj_y") else "jk")]
    return _contract(hlo, [(x, left), (y, right)], [*_ellipsis(max(rank(x), rank(y)) - 2), *"ik"])


PORTABLE.on("tf.BatchMatMul", "tf.BatchMatMulV3")(batch_matmul)


@NATIVE.on("tf.Einsum", "tf.XlaEinsum")
def einsum(op: OpView, hlo: TargetBuilder) -> Value:
    """einsum(x, y)  =>  the same; einsum(x)  =>  einsum(1, x)"""
    equation, operands = op.string("equation"), list(op.operands)
    require(len(operands) in (1, 2), "requires one or two operands")
    if len(operands) == 1:
        equation, operands = f",{equation}", [hlo.scalar(1, like=operands[0]), *operands]
    shape = op.result.type.shape
    type = None if shape is None else TensorType(shape, op.result.type.element)
    return hlo.einsum(*operands, einsum_config=equation, type=type)


@PORTABLE.on("tf.Einsum", "tf.XlaEinsum")
def einsum_by_parts(op: OpView, hlo: TargetBuilder) -> Value:
    """einsum(x, y)  =>  transpose(dot_general(reduce(x), reduce(y)))"""
    *inputs, (before, dots, after) = split_equation(op.string("equation").replace(" ", ""), len(op.operands))
    terms, widest = [], 0
    for x, (first, has_dots, last) in zip(op.operands, inputs, strict=True):
        spare = rank(x) - len(first + last)
        require(spare == 0 or (has_dots and spare > 0), f"has an equation that does not fit '{x.type}'")
        terms.append((x, [*first, *_ellipsis(spare), *last]))
        widest = max(widest, spare)
    output = [*before, *_ellipsis(widest if dots else 0), *after]
    labels = list(dict.fromkeys(output))
    require({label for _, each in terms for label in each} >= set(labels), "has an unknown output label")
    product = _contract(hlo, terms, labels)
    if labels == output:
        return product
    extents = [hlo.extent(product, labels.index(label)) for label in output]
    return _on_diagonals(hlo, hlo.expanded(product, extents, list(map(output.index, labels))), output)


def _ellipsis(count: int) -> Labels:
    """Labels for axes that broadcast, lined up at the last."""
    return [str(number) for number in range(count, 0, -1)]


def _on_diagonals(hlo: TargetBuilder, x: Value, labels: Labels) -> Value:
    """x, with zeros where two axes of one label are at different positions."""
    for axis, label in enumerate(labels):
        if (first := labels.index(label)) != axis:
            positions = (hlo.counting(hlo.extents(x), I32, each) for each in (first, axis))
            x = hlo.select(hlo.compare("EQ", *positions), x, 0)
    return x


def _summed(hlo: TargetBuilder, x: Value, labels: Labels, needed: set[str]) -> tuple[Value, Labels]:
    """x with one axis for each of its labels that is needed."""
    x = _on_diagonals(hlo, x, labels)
    axes = [axis for axis, label in enumerate(labels) if label not in needed or labels.index(label) != axis]
    if axes:
        wide = hlo.to(x, accumulator(x.type.element))
        x = hlo.to(hlo.reduce(wide, 0, axes, "add"), x.type.element)
    return x, [label for axis, label in enumerate(labels) if axis not in axes]


def _contract(hlo: TargetBuilder, terms: list[tuple[Value, Labels]], output: Labels) -> Value:
    """The sum of the product of one or two terms, over all labels but those of the output."""
    if len(terms) == 1:
        x, labels = _summed(hlo, *terms[0], set(output))
        return hlo.permuted(x, list(map(labels.index, output)))
    (x, left), (y, right) = terms
    for label in [each for each in left if each.isdigit() and each in right]:
        sizes = ranked_shape(x)[left.index(label)], ranked_shape(y)[right.index(label)]
        if 1 in sizes and sizes != (1, 1):  # an axis that would broadcast is summed away instead
            side = left if sizes[0] == 1 else right
            side[side.index(label)] = f"{label}'"
        else:
            require(None not in sizes, "requires known sizes on the axes that may broadcast")
    x, left = _summed(hlo, x, left, {*output, *right})
    y, right = _summed(hlo, y, right, {*output, *left})
    shared = [label for label in left if label in right]
    batch = [label for label in shared if label in output]
    contracted = [label for label in shared if label not in output]
    axes = [(list(map(left.index, each)), list(map(right.index, each))) for each in (contracted, batch)]
    labels = batch + [label for label in left + right if label not in shared]
    return hlo.permuted(hlo.dot_general(x, y, axes[0], axes[1]), list(map(labels.index, output)))
