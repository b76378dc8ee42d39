"""Which MHLO ops fold to constants."""

from tfopt.dialects.mhlo import MHLO
from tfopt.interpreter.evaluation import EVALUABLE
from tfopt.interpreter.kernels import has_kernel
from tfopt.ir import Operation
from tfopt.opdefs import is_pure


@MHLO.on(EVALUABLE)
def is_static_and_pure(op: Operation) -> bool:
    """A constant cannot have a type with unknown sizes."""
    return is_pure(op) and all(type.size is not None for type in op.result_types) and has_kernel(op)
