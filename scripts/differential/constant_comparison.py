"""Comparing two printed modules whose float constants may differ in their last digits."""

import ml_dtypes
import numpy as np

import tfopt
from tfopt.ir import DenseAttr, Operation, Value
from tfopt.ir.arrays import to_array

ULPS = 16
"""How far an approximate result may be off, in units in the last place of the tensor's largest element."""


def are_close(expected: DenseAttr, actual: DenseAttr, ulps: int) -> bool:
    """With 0, the bits must agree, but for those of a NaN."""
    if expected is actual or expected.type is not actual.type:
        return expected is actual
    want, have = to_array(expected), to_array(actual)
    if want.dtype.kind in "biu":
        return False
    limits = ml_dtypes.finfo(want.dtype)
    want, have = (each.astype(np.complex128).ravel().view(np.float64) for each in (want, have))
    same = (np.isnan(want) & np.isnan(have)) | ((want == have) & (np.signbit(want) == np.signbit(have)))
    if ulps:
        scale = max(np.abs(want[np.isfinite(want)]).max(initial=0), float(limits.smallest_normal))
        with np.errstate(invalid="ignore"):
            same |= np.abs(want - have) <= ulps * float(limits.eps) * scale
    return bool(same.all())


def first_difference(expected: Operation, actual: Operation, ulps: int = ULPS) -> str | None:
    """Constants are compared where they are used, since near ones may be merged on one side only."""
    pairs: dict[Value, Value] = {}
    sides = [[op for op in root.walk() if op.name != "tf.Const"] for root in (expected, actual)]
    if len(sides[0]) != len(sides[1]):
        return f"{len(sides[0])} ops other than constants, but we have {len(sides[1])}"
    for want, have in zip(*sides, strict=True):
        if _outline(want) != _outline(have):
            return f"{_outline(want)} != {_outline(have)}"
        pairs.update(zip(_defined(want), _defined(have), strict=True))
    for want, have in zip(*sides, strict=True):
        for index, (left, right) in enumerate(zip(want.operands, have.operands, strict=True)):
            if pairs.get(left) is not right and not _are_near_constants(left, right, ulps):
                return f"operand {index} of {want.name} differs: {left.type}"
    return None


def _outline(op: Operation) -> tuple:
    return op.name, op.attributes, tuple(op.operand_types), [value.type for value in _defined(op)]


def _defined(op: Operation) -> list[Value]:
    return [
        *op.results,
        *(value for region in op.regions for block in region.blocks for value in block.arguments),
    ]


def _are_near_constants(left: Value, right: Value, ulps: int) -> bool:
    want, have = (value.op.attr("value") if value.defined_by("tf.Const") else None for value in (left, right))
    if isinstance(want, DenseAttr) and isinstance(have, DenseAttr):
        return are_close(want, have, ulps)
    return want is have is not None


if __name__ == "__main__":
    import sys
    from pathlib import Path

    sys.exit(first_difference(*(tfopt.parse(Path(path).read_bytes()) for path in sys.argv[1:3])))
