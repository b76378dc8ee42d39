"""Ops whose results come from outside the program: tokens, feeds and random numbers."""

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.ops import spelled_shape
from tfopt.inference.algebra import Sizes, scalars
from tfopt.ir import Shape
from tfopt.opdefs import OpView, require


@STABLEHLO.shape("rng")
def rng_shape(op: OpView, a: Sizes, b: Sizes, sizes: Sizes) -> Shape:
    scalars(a, b)
    require(op.element(0) is op.element(1), "requires parameters of one element type")
    return spelled_shape(op, 2)


@STABLEHLO.shape("partition_id replica_id")
def id_shape(op: OpView) -> Sizes:
    return ()
