"""Diagonals, linear systems and Fourier transforms."""

from collections.abc import Callable

import numpy as np

from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.ir import I1, I32, FloatType, TensorType, Value
from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.formulas.table import formula, known_numbers, result_shape, tf_builder
from tfopt.passes.legalize.formulas.traced import Traced, concatenate, where

# Diagonals


@formula("Diag")
def diagonal_tensor(op: OpView, values: Traced) -> Traced:
    flat = values.reshape(-1)
    square = flat.shape * 2
    return where(flat.iota(square, 0).equals(flat.iota(square, 1)), flat, 0).reshape(*values.shape * 2)


def _with_diagonals(op: OpView, matrices: Traced, diagonals: Traced, position: int | None) -> Traced:
    """`position` is that of the operand which names the lowest diagonal and the highest."""
    band = [0] if position is None else known_numbers(op, position, "diagonals")
    low, high = band[0], band[-1]
    height, width = matrices.shape[-2:]
    rows, columns = np.indices((height, width))
    offsets, longest = columns - rows, diagonals.shape[-1]
    above, below = op.string("align", "LEFT_LEFT").split("_")
    is_right = ((offsets >= 0) & (above == "RIGHT")) | ((offsets <= 0) & (below == "RIGHT"))
    lengths = np.minimum(height + np.minimum(offsets, 0), width - np.maximum(offsets, 0))
    sources = (high - offsets) * longest + np.minimum(rows, columns) + is_right * (longest - lengths)
    is_inside = (low <= offsets) & (offsets <= high)
    flat = diagonals.reshape(*matrices.shape[:-2], (high - low + 1) * longest)
    taken = flat.take(flat.constant(sources * is_inside, I32), flat.rank - 1)
    return where(flat.constant(is_inside, I1), taken, matrices)


@formula("MatrixDiag MatrixDiagV2 MatrixDiagV3")
def matrix_of_diagonals(op: OpView, diagonals: Traced, *rest: Traced) -> Traced:
    background = rest[-1] if rest else diagonals.full(0)
    return _with_diagonals(op, background.broadcast(result_shape(op)), diagonals, 1 if rest else None)


@formula("MatrixSetDiag MatrixSetDiagV2 MatrixSetDiagV3")
def set_diagonals(op: OpView, matrices: Traced, diagonals: Traced, *band: Traced) -> Traced:
    return _with_diagonals(op, matrices, diagonals, 2 if band else None)


@formula("MatrixDiagPart MatrixDiagPartV2")
def diagonal_part(op: OpView, x: Traced, *rest: Traced) -> Value:
    band, padding = rest or (x.full(0, element=I32), x.full(0))
    return tf_builder(x).MatrixDiagPartV3(
        x.value, band.value, padding.value, align="LEFT_LEFT", type=op.result.type
    )


# Linear systems, by loops over rows, since IREE has neither `cholesky` nor `triangular_solve`


def _for_each_row(count: int, start: Traced, step: Callable[[Traced, Traced], Traced]) -> Traced:
    """`step` takes the row's number and the matrices so far. It must build through the first."""

    def body(hlo: HloBuilder, row: Value, matrices: Value) -> list[Value]:
        return [hlo.add(row, 1), step(Traced(hlo, row), Traced(hlo, matrices)).value]

    require(isinstance(start.element, FloatType), "is lowered only for real numbers")
    first = start.full(0, element=I32).value
    return start.new(
        start.hlo.while_([first, start.value], lambda hlo, row, _: hlo.compare("LT", row, count), body)[1]
    )


def _solved(matrices: Traced, sides: Traced, pivots: bool) -> Traced:
    """Gauss and Jordan's elimination."""
    size = matrices.shape[-1]
    batch = np.broadcast_shapes(matrices.shape[:-2], sides.shape[:-2])
    joined = concatenate([each.broadcast([*batch, *each.shape[-2:]]) for each in (matrices, sides)], -1)
    row_axis, column_axis = joined.rank - 2, joined.rank - 1

    def eliminate(step: Traced, system: Traced) -> Traced:
        rows = step.iota([size], 0)
        if pivots:
            sizes = where(rows >= step, abs(system.take(step, column_axis)), -1)
            best = (
                where(sizes.equals(sizes.max(-1).expand(-1)), rows, size)
                .reduce("minimum", size, -1)
                .expand(-1)
            )
            order = where(rows.equals(step), best, where(rows.equals(best), step, rows))
            system = system.take(order, row_axis, batch_rank=row_axis)
        row = system.take(step, row_axis)
        unit = (row / row.take(step, row_axis).expand(-1)).expand(-2)
        return where(
            rows.equals(step).expand(1), unit, system - system.take(step, column_axis).expand(-1) * unit
        )

    return _for_each_row(size, joined, eliminate).along(-1, slice(size, None))


def _adjoint_if_asked(op: OpView, matrices: Traced) -> Traced:
    return matrices.move_axis(-1, -2) if op.flag("adjoint") else matrices


def _offsets(matrices: Traced) -> Traced:
    """column - row"""
    return matrices.iota(matrices.shape[-2:], 1) - matrices.iota(matrices.shape[-2:], 0)


@formula("MatrixSolve MatrixInverse")
def solve(op: OpView, matrices: Traced, *sides: Traced) -> Traced:
    wanted = sides[0] if sides else _offsets(matrices).equals(0).astype(matrices.element)
    return _solved(_adjoint_if_asked(op, matrices), wanted, pivots=True)


@formula("MatrixTriangularSolve")
def solve_triangular(op: OpView, matrices: Traced, sides: Traced) -> Traced:
    triangle = where(_offsets(matrices).apply("LE" if op.flag("lower") else "GE", 0), matrices, 0)
    return _solved(_adjoint_if_asked(op, triangle), sides, pivots=False)


@formula("Cholesky")
def cholesky(op: OpView, matrices: Traced) -> Traced:
    """Finish one column, and take its outer product from those to the right."""

    def factor(step: Traced, rest: Traced) -> Traced:
        numbers, column = step.iota(rest.shape[-1:], 0), rest.take(step, rest.rank - 1)
        column = where(numbers >= step, column / column.take(step, column.rank - 1).sqrt().expand(-1), 0)
        reduced = where(numbers > step, rest - column.expand(-1) * column.expand(-2), rest)
        return where(numbers.equals(step), column.expand(-1), reduced)

    return _for_each_row(matrices.shape[-1], matrices, factor)


# Fourier transforms


@formula("FFT2D FFT3D IFFT2D IFFT3D RFFT2D RFFT3D IRFFT2D IRFFT3D")
def fourier_transform(op: OpView, x: Traced, *given: Traced) -> Value:
    """Cut or pad each axis to its length first."""
    kind, count = op.name[len("tf.") : -2], int(op.name[-2])
    lengths = known_numbers(op, 1, "lengths") if given else list(x.shape[-count:])
    taken = [*lengths[:-1], lengths[-1] // 2 + 1] if kind == "IRFFT" else lengths
    for axis, length in enumerate(taken, -count):
        x = x.along(axis, slice(length)).pad_axis(axis, 0, max(length - x.shape[axis], 0))
    type = TensorType(result_shape(op), op.result.type.element)
    return x.hlo.fft(x.value, fft_type=kind, fft_length=lengths, type=type)
