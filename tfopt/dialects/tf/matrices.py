"""Linear algebra, and the parts of matrices."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import (
    Size,
    add,
    at_least,
    broadcast,
    join,
    part,
    same_shape,
    same_size,
    size_at,
    subtract,
)
from tfopt.inference.common_rules import same_as_first
from tfopt.ir import Shape
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import is_rank_below, may_have_rank

TF.shape("MatrixBandPart MatrixSetDiag MatrixSetDiagV2 MatrixSetDiagV3")(same_as_first)


@TF.verifier("Qr")
def verify_qr(op: OpView) -> None:
    require(not is_rank_below(op.operands[0].type, 2), "requires ranked input tensor to be of rank 2 or more")


def _least(a: Size, b: Size) -> Size:
    return 0 if 0 in (a, b) else None if a is None or b is None else min(a, b)


@TF.shape("Qr")
def qr_shape(op: ShapeView, x: Shape) -> list[Shape]:
    """[..., m, n]  ->  [..., m, k] and [..., k, n], where k is m for full matrices, else min(m, n)"""
    height, width, batch = size_at(x, -2), size_at(x, -1), part(x, 0, -2)
    inner = height if op.flag("full_matrices") else _least(height, width)
    return [join(batch, (height, inner)), join(batch, (inner, width))]


@TF.shape("Cholesky MatrixInverse")
def square_shape(op: ShapeView, x: Shape) -> Shape:
    return join(part(x, 0, -2), (same_size(size_at(x, -2), size_at(x, -1)),) * 2)


@TF.shape("MatrixSolve MatrixTriangularSolve")
def solution_shape(op: ShapeView, x: Shape, sides: Shape) -> Shape:
    """[..., m, m] and [..., m, k]  ->  [..., m, k]"""
    size = same_size(size_at(x, -2), size_at(x, -1), size_at(sides, -2))
    combine = same_shape if op.name == "tf.MatrixSolve" else broadcast
    return join(combine(part(x, 0, -2), part(sides, 0, -2)), (size, size_at(sides, -1)))


@TF.shape("Diag")
def diag_shape(op: ShapeView, x: Shape) -> Shape:
    return join(at_least(x, 1), x)


@TF.shape("DiagPart")
def diag_part_shape(op: ShapeView, x: Shape) -> Shape:
    if x is None:
        return None
    require(x and len(x) % 2 == 0, f"Input must have even and non-zero rank, input rank is {len(x)}")
    return same_shape(x[: len(x) // 2], x[len(x) // 2 :])


def _band(op: ShapeView) -> tuple[int, int] | None:
    """The lowest diagonal and the highest. The first versions of the ops have only the main one."""
    band = op.numbers(1) if len(op.operands) > 1 else [0]
    if not band:
        return None
    require(band[0] <= band[-1], "lower_diag_index is greater than upper_diag_index")
    return band[0], band[-1]


@TF.shape("MatrixDiag MatrixDiagV2 MatrixDiagV3")
def matrix_diag_shape(op: ShapeView, diagonals: Shape, *settings: Shape) -> Shape:
    """A size of -1 is the least that holds the diagonals. If both are, the matrices are square."""
    band, given = _band(op), [op.scalar(2), op.scalar(3)] if settings else [-1, -1]
    if band is None:
        return None
    (low, high), longest = band, size_at(diagonals, -1)
    height, width = add(longest, -min(high, 0)), add(longest, max(low, 0))
    if given == [-1, -1]:
        height = width = add(longest, max(-high, low, 0))
    sizes = [least if size == -1 else size for size, least in zip(given, (height, width), strict=True)]
    return join(
        part(diagonals, 0, -1 if low == high else -2), (None, None) if None in given else tuple(sizes)
    )


@TF.shape("MatrixDiagPart MatrixDiagPartV2 MatrixDiagPartV3")
def matrix_diag_part_shape(op: ShapeView, x: Shape, *settings: Shape) -> Shape:
    """[..., m, n]  ->  [..., diagonals, longest], without the first of these if there is one diagonal"""
    if (band := _band(op)) is None:
        return None
    low, high = band
    longest = _least(subtract(size_at(x, -2), -min(high, 0)), subtract(size_at(x, -1), max(low, 0)))
    return join(part(x, 0, -2), (longest,) if low == high else (high - low + 1, longest))


@TF.verifier("MatrixBandPart")
def verify_matrix_band_part(op: OpView) -> None:
    input, lower, upper = op.operand_types
    require(not is_rank_below(input, 2), f"requires `input` to have rank of at least 2, but found '{input}'")
    for name, type in ("num_lower", lower), ("num_upper", upper):
        require(may_have_rank(type, 0), f"requires `{name}` to have 0 dimensions, but found '{type}'")
