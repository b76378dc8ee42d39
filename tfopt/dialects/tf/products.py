"""Matrix products."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.einsum_equations import Subscripts, split_equation
from tfopt.inference import ShapeView
from tfopt.inference.algebra import (
    SCALAR,
    Size,
    at_least,
    broadcast,
    join,
    part,
    same_shape,
    same_size,
    with_rank,
)
from tfopt.ir import ComplexType, Shape
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import broadcast_shapes, can_broadcast, differ, is_rank_below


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


@TF.shape("MatMul _FusedMatMul SparseMatMul")
def matmul_shape(op: ShapeView, a: Shape, b: Shape, *fused: Shape) -> Shape:
    """[m, k] x [k, n]  ->  [m, n]"""
    return _product(with_rank(a, 2), with_rank(b, 2), op.flag("transpose_a"), op.flag("transpose_b"))


@TF.verifier("BatchMatMul BatchMatMulV2")
def verify_batch_matmul(op: OpView) -> None:
    (x, y), output = op.operand_types, op.result.type.shape
    require(not is_rank_below(x, 2), "requires lhs operand to have rank at least two")
    require(not is_rank_below(y, 2), "requires rhs operand to have rank at least two")
    if x.shape is None or y.shape is None:
        return
    shapes = f"batch dimensions for lhs shape '{x}' and rhs shape '{y}'"
    if op.name == "tf.BatchMatMul":
        require(not any(map(differ, x.shape[:-2], y.shape[:-2])), f"found mismatching {shapes}")
        batch: Shape = ()
    else:
        require(can_broadcast(x.shape[:-2], y.shape[:-2]), f"found incompatible broadcast {shapes}")
        batch = broadcast_shapes(x.shape[:-2], y.shape[:-2])
    if output is None:
        return
    rank = max(len(x.shape), len(y.shape))
    require(len(output) == rank, f"found invalid output rank, expected {rank} but got {len(output)}")
    for size, found in zip(batch or (), output, strict=False):
        if differ(size, found):
            raise Refusal(f"has mismatching input batch dimension {size} and output batch dimension {found}")
    rows = x.shape[-1 if op.flag("adj_x") else -2]
    columns = y.shape[-2 if op.flag("adj_y") else -1]
    for name, size, found in ("row", rows, output[-2]), ("col", columns, output[-1]):
        if differ(size, found):
            raise Refusal(f"found invalid output dimension on {name}, expected {size} but got {found}")


@TF.shape("BatchMatMul")
def batch_matmul_shape(op: ShapeView, x: Shape, y: Shape) -> Shape:
    """[..., m, k] x [..., k, n]  ->  [..., m, n]"""
    matrix = _product(x, y, op.flag("adj_x"), op.flag("adj_y"))
    return join(same_shape(part(x, 0, -2), part(y, 0, -2)), matrix)


@TF.shape("BatchMatMulV2 BatchMatMulV3")
def broadcasting_matmul_shape(op: ShapeView, x: Shape, y: Shape) -> Shape:
    matrix = _product(x, y, op.flag("adj_x"), op.flag("adj_y"))
    return join(broadcast(part(x, 0, -2), part(y, 0, -2)), matrix)


def product_shape(op: OpView, x: Shape, y: Shape) -> Shape:
    """What the batched product `op` would give for such operands; None if their types do not agree."""
    if x is None or y is None or min(len(x), len(y)) < 2 or not can_broadcast(x[:-2], y[:-2]):
        return None
    rows, x_inner = x[:-3:-1] if op.flag("adj_x") else x[-2:]
    y_inner, columns = y[:-3:-1] if op.flag("adj_y") else y[-2:]
    return join(broadcast_shapes(x[:-2], y[:-2]), (rows, columns)) if x_inner == y_inner else None


def conjugates(op: OpView) -> bool:
    """Whether a batched product takes the adjoint of a complex operand, which is more than a transpose."""
    flags = zip(("adj_x", "adj_y"), op.operand_types, strict=True)
    return any(op.flag(name) and isinstance(type.element, ComplexType) for name, type in flags)


@TF.verifier("Einsum")
def verify_einsum(op: OpView) -> None:
    require(len(op.operands) in (1, 2), "must have 1 or 2 operands")


def _bind(term: Subscripts, shape: Shape, sizes: dict[str, Size]) -> Shape:
    """Note the size of each letter, and return the axes that the ellipsis stands for."""
    before, ellipsis, after = term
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


@TF.shape("Einsum")
def einsum_shape(op: ShapeView, first: Shape, *others: Shape) -> Shape:
    """Each letter stands for one size, and `...` for axes that broadcast."""
    equation = op.string("equation")
    inputs = (first, *others)
    *terms, (before, ellipsis, after) = split_equation(equation, len(inputs))
    sizes: dict[str, Size] = {}
    batch: Shape = SCALAR
    for term, shape in zip(terms, inputs, strict=True):
        batch = broadcast(batch, _bind(term, shape, sizes))
    if ellipsis and batch is None:
        return None
    require(ellipsis or not batch, "Output contains no ellipsis, but the inputs have broadcast dimensions")
    require(
        sizes.keys() >= {*before, *after}, f"Einsum output subscripts of '{equation}' are not in its inputs"
    )
    return join(tuple(map(sizes.get, before)), batch if ellipsis else SCALAR, tuple(map(sizes.get, after)))
