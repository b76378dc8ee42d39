"""The ops that TensorFlow would run while compiling."""

from tfopt.dialects.tf import TF
from tfopt.interpreter.evaluation import EVALUABLE
from tfopt.ir import Operation
from tfopt.opdefs import is_pure


@TF.on(EVALUABLE)
def has_only_values(op: Operation) -> bool:
    """No constant holds a variant. The only effect of `EnsureShape` is an error, which its kernel reports."""
    if any(result.type.is_tf("variant") for result in op.results):
        return False
    return op.name == "tf.EnsureShape" or is_pure(op)
