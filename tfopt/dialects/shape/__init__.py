"""MLIR's computations on shapes, as far as lowerings to HLO use them. Others are read in generic form.

A shape is a `!shape.shape`, or an *extent tensor*: a vector of `index`. A *witness* stands for a check.
"""

from tfopt.ir import OpaqueType
from tfopt.opdefs import Dialect

SHAPE_DIALECT = Dialect("shape", package=__name__, is_open=True, is_inlinable=True)

ANY_SHAPE = OpaqueType("!shape.shape")
WITNESS = OpaqueType("!shape.witness")
