"""Which ops may be replaced by the constants that they compute."""

from collections.abc import Sequence

from tfopt.dialects.tf.kernels import kernel_for
from tfopt.interpreter.constants import is_real
from tfopt.interpreter.folds import Folded
from tfopt.interpreter.limits import is_small_enough
from tfopt.ir import Attribute, DenseAttr, Operation
from tfopt.opdefs import OpView, Trait, has_trait, is_pure, lookup

_CALLERS = frozenset(
    {
        *("tf.If", "tf.Case", "tf.While"),
        *("tf.PartitionedCall", "tf.StatefulPartitionedCall", "tf.LegacyCall"),
        *("tf.TPUPartitionedCall", "tf.RemoteCall"),
    }
)


def is_evaluable(op: Operation) -> bool:
    """Whether TensorFlow would try to run the op on constant operands, sizes aside."""
    if not op.name.startswith("tf.") or op.name in _CALLERS or op.regions or not op.results:
        return False
    if has_trait(op, Trait.IsFed) or any(result.type.is_tf("variant") for result in op.results):
        return False
    if op.name == "tf.EnsureShape":  # its only effect is an error, which its kernel reports
        return True
    return is_pure(op) and not has_trait(op, Trait.NoConstantFold)


def has_evaluator(op: Operation) -> bool:
    return kernel_for(op.name) is not None


def evaluate(op: Operation, operands: Sequence[Attribute]) -> Sequence[Attribute] | None:
    """The op's results for these operands, under our caps but not TensorFlow's size rule.

    None if we have no evaluator, or if TensorFlow's kernel would refuse the types or the values.
    """
    kernel = kernel_for(op.name)
    if kernel is None:
        return None
    from tfopt.dialects.tf.kernels.running import run_kernel

    return run_kernel(kernel, op, operands)


def fold_by_evaluation(view: OpView) -> Folded:
    """Results that have no elements need no kernel, nor constant operands."""
    op, known = view.operation, view.constants()
    is_empty = _has_only_empty_results(op) and lookup(op.name) and is_pure(op)
    if is_empty and is_evaluable(op) and is_small_enough(op):
        return [DenseAttr(result.type, b"") for result in op.results]
    if not known or None in known or not is_evaluable(op) or not is_small_enough(op):
        return None
    return evaluate(op, [value for value in known if value is not None])


def _has_only_empty_results(op: Operation) -> bool:
    for result in op.results:
        shape = result.type.shape
        if not shape or 0 not in shape or None in shape or not is_real(result.type.element):
            return False
    return True
