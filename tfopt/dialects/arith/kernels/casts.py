"""Conversions between element types."""

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.kernels import each_element
from tfopt.ir.arrays import Array, numpy_dtype
from tfopt.opdefs import OpView

ARITH.kernel("extf extsi extui fptosi fptoui index_cast index_castui sitofp truncf trunci uitofp")(
    each_element
)


@ARITH.kernel("bitcast")
def bitcast(op: OpView, x: Array) -> Array:
    return x.view(numpy_dtype(op.result.type.element))
