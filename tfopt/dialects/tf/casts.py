"""Conversions between element types."""

from tfopt.dialects.tf import TF
from tfopt.ir import FloatType, IntegerType, Type
from tfopt.opdefs import OpView, require


def _bytes(element: Type) -> int | None:
    return element.width // 8 if isinstance(element, IntegerType | FloatType) else None


@TF.verifier("Bitcast")
def verify_bitcast(op: OpView) -> None:
    source = op.operands[0].type
    target = op.result.type
    before, after = _bytes(source.element), _bytes(target.element)
    if before and before == after and source.size is not None and target.size is not None:
        require(source.shape == target.shape, "output tensor shape shall be equal to input tensor shape")
