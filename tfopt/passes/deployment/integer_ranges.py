"""What is sure of a computed integer scalar: the sum that it is, and the least and most that it can be."""

from typing import NamedTuple

from tfopt.ir import I32, I64, Argument, Value
from tfopt.opdefs.view import constant_integer
from tfopt.passes.deployment.trip_counts import counted_values

_DEEPEST = 8

Bounds = tuple[int, int]
"""Both are included."""


class LinearSum(NamedTuple):
    """`offset`, plus each value times its factor. The true value differs from that only by overflow."""

    factors: dict[Value, int]
    offset: int = 0

    def plus(self, other: "LinearSum", times: int = 1) -> "LinearSum":
        factors = dict(self.factors)
        for value, factor in other.factors.items():
            factors[value] = factors.get(value, 0) + times * factor
        return LinearSum({value: n for value, n in factors.items() if n}, self.offset + times * other.offset)

    def bounds(self, depth: int = _DEEPEST) -> Bounds:
        ends = [sorted(n * end for end in _own_bounds(value, depth)) for value, n in self.factors.items()]
        return self.offset + sum(low for low, _ in ends), self.offset + sum(high for _, high in ends)


def as_sum(value: Value, depth: int = _DEEPEST) -> LinearSum:
    if (number := constant_integer(value)) is not None:
        return LinearSum({}, number)
    if depth > 0 and (op := value.defined_by("tf.Add", "tf.AddV2", "tf.Sub", "tf.Mul")):
        left, right = (as_sum(each, depth - 1) for each in op.operands)
        if op.name != "tf.Mul":
            return left.plus(right, -1 if op.name == "tf.Sub" else 1)
        if not (left.factors and right.factors):
            return LinearSum({}).plus(*((left, right.offset) if left.factors else (right, left.offset)))
    return LinearSum({value: 1})


def _within_type(value: Value, bounds: Bounds | None) -> Bounds:
    """What may overflow may be anything."""
    half = 1 << (31 if value.type.element is I32 else 63)
    return bounds if bounds and -half <= bounds[0] and bounds[1] < half else (-half, half - 1)


def _own_bounds(value: Value, depth: int) -> Bounds:
    """Of a value that is no sum."""
    if isinstance(value, Argument):
        counted = counted_values(value)
        return _within_type(
            value, (min(counted[0], counted[-1]), max(counted[0], counted[-1])) if counted else None
        )
    op = value.defined_by("tf.Cast", "tf.Minimum", "tf.Maximum", "tf.ClipByValue", "tf.FloorMod")
    if op is None or depth <= 0 or op.operands[0].type.element not in (I32, I64):
        return _within_type(value, None)
    lows, highs = zip(
        *(_within_type(each, as_sum(each, 2).bounds(depth - 2)) for each in op.operands), strict=True
    )
    match op.name:
        case "tf.FloorMod":
            return _within_type(value, (0, highs[1] - 1) if lows[1] > 0 else None)
        case "tf.ClipByValue":
            return _within_type(value, (lows[1], highs[2]) if highs[1] <= lows[2] else None)
        case "tf.Maximum":
            return max(lows), max(highs)
    return _within_type(value, (min(lows), min(highs)))
