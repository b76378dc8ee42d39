"""Ops on batches of matrices."""

from contextlib import suppress
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import precise
from tfopt.dialects.tf.kernels.operands import (
    as_rows,
    blank,
    common_shape,
    read_only_element,
    read_scalar,
    read_vector,
    require_least_rank,
    require_shape,
)
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import Refusal, require


@TF.kernel("MatrixBandPart")
def band_part(x: Array, lower: Array, upper: Array) -> Array:
    """A negative count keeps the whole triangle."""
    require_least_rank(x, "the input", 2)
    *_, rows, columns = x.shape
    below = read_scalar(lower, "num_lower")
    above = read_scalar(upper, "num_upper")
    require(below <= rows, f"requires num_lower to be at most {rows}, but got {below}")
    require(above <= columns, f"requires num_upper to be at most {columns}, but got {above}")
    require_supported(x.dtype != object, "strings")
    allowed_shape([rows, columns])
    if not x.size:
        return x
    offsets = np.arange(columns) - np.arange(rows)[:, None]
    is_kept = ((below < 0) | (-offsets <= below)) & ((above < 0) | (offsets <= above))
    return np.where(is_kept, x, blank(x))


@TF.kernel("Diag")
def diagonal_tensor(x: Array) -> Array:
    require_least_rank(x, "the diagonal", 1)
    shape = allowed_shape(x.shape * 2, x)
    return np.diag(x.ravel()).reshape(shape)


@TF.kernel("DiagPart")
def tensor_diagonal(x: Array) -> Array:
    half = x.shape[: max(x.ndim // 2, 1)]
    require_least_rank(x, "the input", 2)
    require_shape(x, "the input", half * 2)
    return as_rows(x, len(half)).diagonal().reshape(half)


def _read_band(k: Array | None) -> range:
    """The diagonals, from the highest."""
    bounds = [0] if k is None else read_vector(np.atleast_1d(k), "k")
    require(
        len(bounds) in (1, 2) and bounds[0] <= bounds[-1],
        f"requires k to be one number or a range, but got {bounds}",
    )
    return range(bounds[-1], bounds[0] - 1, -1)


class _Band:
    """Where some diagonals of a matrix lie in it, and in the tensor that has a row for each."""

    def __init__(self, diagonals: range, rows: int, columns: int, align: str) -> None:
        self.length = min(rows + min(diagonals[0], 0), columns - max(diagonals[-1], 0))
        self.shape = (len(diagonals), self.length) if len(diagonals) > 1 else (self.length,)
        allowed_shape([len(diagonals), self.length])
        k = np.array(diagonals)[:, None]
        lengths = np.minimum(rows + k.clip(None, 0), columns - k.clip(0))
        is_right = np.where(k >= 0, align.startswith("RIGHT"), align.endswith("RIGHT"))
        steps = np.arange(self.length) - is_right * (self.length - lengths)
        is_used = (steps >= 0) & (steps < lengths)
        self.packed = (..., is_used.reshape(self.shape))
        self.spread = (..., (steps - k.clip(None, 0))[is_used], (steps + k.clip(0))[is_used])


def _band_of(x: Array, k: Array | None, align: str) -> _Band:
    require_least_rank(x, "the input", 2)
    diagonals, (rows, columns) = _read_band(k), x.shape[-2:]
    for end in diagonals[0], diagonals[-1]:
        require(-rows < end < columns or not end, f"has no diagonal {end} in shape {list(x.shape)}")
    return _Band(diagonals, rows, columns, align)


def _with_band(x: Array, band: _Band, diagonals: Array) -> Array:
    require_shape(diagonals, "the diagonals", x.shape[:-2] + band.shape)
    result = x.copy()
    result[band.spread] = diagonals[band.packed]
    return result


@TF.kernel("MatrixDiagPart MatrixDiagPartV2 MatrixDiagPartV3")
def matrix_diagonals(
    x: Array, k: Array | None = None, padding: Array | None = None, *, align: str = "LEFT_LEFT"
) -> Array:
    band = _band_of(x, k, align)
    filler = blank(x) if padding is None else read_only_element(padding, "padding_value")
    result = np.full(allowed_shape(x.shape[:-2] + band.shape, x), filler, x.dtype)
    result[band.packed] = x[band.spread]
    return result


@TF.kernel("MatrixSetDiag MatrixSetDiagV2 MatrixSetDiagV3")
def set_diagonals(x: Array, diagonals: Array, k: Array | None = None, *, align: str = "LEFT_LEFT") -> Array:
    return _with_band(x, _band_of(x, k, align), diagonals)


@TF.kernel("MatrixDiag MatrixDiagV2 MatrixDiagV3")
def diagonal_matrix(
    diagonals: Array, k: Array | None = None, *rest: Array, align: str = "LEFT_LEFT"
) -> Array:
    """A size of -1 is the least that holds the diagonals. With two, the matrix is square."""
    band = _read_band(k)
    packed_rank = 1 + (len(band) > 1)
    require_least_rank(diagonals, "the diagonals", packed_rank)
    rows, columns, filler = [read_scalar(each, "a size or padding") for each in rest] or [
        -1,
        -1,
        blank(diagonals),
    ]
    least = diagonals.shape[-1] - min(band[0], 0), diagonals.shape[-1] + max(band[-1], 0)
    if rows == columns == -1:
        rows = columns = max(least)
    sizes = least[0] if rows == -1 else rows, least[1] if columns == -1 else columns
    shape = allowed_shape(diagonals.shape[:-packed_rank] + sizes, diagonals)
    return _with_band(np.full(shape, filler, diagonals.dtype), _Band(band, *sizes, align), diagonals)


def _matrices(x: Array, is_square: bool = True) -> Array:
    """Rounding errors grow with its condition, and the signs of factors are free, so nothing folds."""
    require_certain(lambda: False, "a factorization")
    require_least_rank(x, "the matrix", 2)
    require(
        not is_square or x.shape[-1] == x.shape[-2],
        f"requires square matrices, but got shape {list(x.shape)}",
    )
    return precise(x)


def _transposed(x: Array, is_adjoint: bool) -> Array:
    return x.conj().mT if is_adjoint else x


def _solved(matrix: Array, rhs: Array) -> Any:
    require_least_rank(rhs, "the right-hand side", 2)
    require(rhs.shape[-2] == matrix.shape[-1], f"requires {matrix.shape[-1]} rows in the right-hand side")
    allowed_shape(common_shape(matrix.shape[:-2], rhs.shape[:-2]) + rhs.shape[-2:])
    try:
        return np.linalg.solve(matrix, precise(rhs))
    except np.linalg.LinAlgError:
        raise Refusal("requires a matrix that is invertible") from None


@TF.kernel("MatrixInverse")
@inexact
def inverse(x: Array, *, adjoint: bool) -> Any:
    return _solved(_transposed(_matrices(x), adjoint), np.eye(x.shape[-1]))


@TF.kernel("MatrixSolve")
@inexact
def solve(x: Array, rhs: Array, *, adjoint: bool) -> Any:
    require_shape(rhs, "the right-hand side", x.shape[:-1] + rhs.shape[-1:])
    return _solved(_transposed(_matrices(x), adjoint), rhs)


@TF.kernel("MatrixTriangularSolve")
@inexact
def triangular_solve(x: Array, rhs: Array, *, lower: bool, adjoint: bool) -> Any:
    triangle = np.tril(_matrices(x)) if lower else np.triu(_matrices(x))
    return _solved(_transposed(triangle, adjoint), rhs)


@TF.kernel("Cholesky")
@inexact
def cholesky(x: Array) -> Array:
    """A matrix that is not positive definite gives NaN."""
    matrices = _matrices(x)
    result = np.tril(np.full_like(matrices, np.nan))
    for index in np.ndindex(x.shape[:-2]):
        with suppress(np.linalg.LinAlgError):
            result[index] = np.linalg.cholesky(matrices[index])
    return result


@TF.kernel("MatrixDeterminant")
@inexact
def determinant(x: Array) -> Any:
    return np.linalg.det(_matrices(x))


@TF.kernel("LogMatrixDeterminant")
@inexact
def log_determinant(x: Array) -> list[Array]:
    return list(np.linalg.slogdet(_matrices(x)))


def _finite_matrices(x: Array, is_square: bool = False) -> Array:
    matrices = _matrices(x, is_square)
    require_supported(np.isfinite(matrices).all(), "numbers that are not finite")
    allowed_shape([*x.shape[:-2], *[max(x.shape[-2:])] * 2])
    return matrices


@TF.kernel("Qr")
@inexact
def qr(x: Array, *, full_matrices: bool) -> list[Array]:
    return list(np.linalg.qr(_finite_matrices(x), "complete" if full_matrices else "reduced"))


@TF.kernel("Svd")
@inexact
def svd(x: Array, *, compute_uv: bool, full_matrices: bool) -> list[Array]:
    left, values, right = np.linalg.svd(_finite_matrices(x), full_matrices)
    return [values, left, _transposed(right, True)] if compute_uv else [values, np.zeros(0), np.zeros(0)]


@TF.kernel("SelfAdjointEigV2")
@inexact
def eigenvectors(x: Array, *, compute_v: bool) -> list[Array]:
    values, vectors = np.linalg.eigh(_finite_matrices(x, is_square=True))
    return [values, vectors if compute_v else np.zeros(0)]
