"""Factoring matrices."""

from collections.abc import Sequence

from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.ir import I32, Value
from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.operands import accumulator, is_float, rank, static_shape
from tfopt.passes.legalize.tables import PORTABLE


@PORTABLE.on("tf.Qr")
def qr(op: OpView, hlo: TargetBuilder) -> list[Value]:
    """qr(a)  =>  a loop of Householder reflections, from q = I and r = a

    Step j has the v and t for which I - t v v' clears column j of r below the diagonal. It applies that to r
    from the left, and to q from the right.
    """
    a, element = op["input"], op.element("input")
    require(is_float(a) and rank(a) >= 2, "requires real matrices")
    *batch, height, width = shape = static_shape(a)
    rows, columns, steps = len(batch), len(batch) + 1, min(height, width)
    leading, square, tall = range(rows), [*batch, height, height], [*batch, height]

    def reflect(inner: HloBuilder, j: Value, q: Value, r: Value) -> list[Value]:
        def compared(direction: str, sizes: Sequence[int], axis: int) -> Value:
            return inner.compare(direction, inner.iota(sizes, I32, axis), inner.broadcast_in_dim(j, sizes))

        def outer(column: Value, row: Value, like: Value) -> Value:
            down = inner.broadcast_like(column, like, [*leading, rows])
            return inner.multiply(down, inner.broadcast_like(row, like, [*leading, columns]))

        x = inner.reduce(inner.select(compared("EQ", shape, columns), r, 0), 0, [columns], "add")
        is_pivot, below = compared("EQ", tall, rows), inner.select(compared("GT", tall, rows), x, 0)
        pivot = inner.reduce(inner.select(is_pivot, x, 0), 0, [rows], "add")
        rest = inner.reduce(inner.multiply(below, below), 0, [rows], "add")
        norm = inner.sqrt(inner.add(inner.multiply(pivot, pivot), rest))
        target = inner.select(inner.compare("GE", pivot, 0), inner.negate(norm), norm)
        is_clear = inner.compare("EQ", rest, 0)
        gap = inner.select(is_clear, 1, inner.subtract(pivot, target))
        t = inner.select(is_clear, 0, inner.negate(inner.divide(gap, target)))
        v = inner.select(is_pivot, 1, inner.divide(below, inner.broadcast_in_dim(gap, tall, leading)))
        scaled = inner.multiply(v, inner.broadcast_in_dim(t, tall, leading))
        qv = inner.dot_general(q, v, ([columns], [rows]), (leading, leading))
        vr = inner.dot_general(v, r, ([rows], [rows]), (leading, leading))
        return [
            inner.add(j, 1),
            inner.subtract(q, outer(qv, scaled, q)),
            inner.subtract(r, outer(scaled, vr, r)),
        ]

    def versus_diagonal(direction: str, sizes: Sequence[int]) -> Value:
        return hlo.compare(direction, hlo.iota(sizes, I32, rows), hlo.iota(sizes, I32, columns))

    wide = accumulator(element)
    start = [hlo.scalar(0, I32), hlo.convert(versus_diagonal("EQ", square), wide), hlo.to(a, wide)]
    _, q, r = hlo.while_(start, lambda inner, j, q, r: inner.compare("LT", j, steps), reflect)
    kept = range(height if op.flag("full_matrices") else steps)
    upper = hlo.select(versus_diagonal("LE", shape), r, 0)
    return [hlo.to(hlo.sliced(q, {columns: kept}), element), hlo.to(hlo.sliced(upper, {rows: kept}), element)]
