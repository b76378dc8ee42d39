"""Which ops may be replaced by the constants that they compute, and computing those."""

from collections.abc import Callable, Sequence

from tfopt.interpreter.constants import is_real
from tfopt.interpreter.kernels import has_kernel
from tfopt.interpreter.limits import MAX_BYTES, MAX_STEPS, is_small_enough
from tfopt.interpreter.policy import DECLINES, KernelPolicy
from tfopt.ir import Attribute, DenseAttr, Operation, Signature
from tfopt.opdefs import Hook, Trait, has_trait, is_pure, lookup
from tfopt.opdefs.dialect import on_new_definition

FOLDING = KernelPolicy(MAX_BYTES, MAX_STEPS, needs_certainty=True)

EVALUABLE: Hook[Callable[[Operation], bool]] = Hook("evaluable", "evaluable")
"""Whether an op's results may stand for it. Without this hook, those of a pure op with a kernel may."""

_MOST_ANSWERS = 4096
_MOST_BYTES_IN_AN_ANSWER = 256
_ANSWERS: dict[tuple[Signature, tuple[Attribute, ...]], tuple[Attribute, ...]] = {}
"""What ops gave for small constants. A model repeats the same arithmetic on shapes in each of its layers."""
on_new_definition(_ANSWERS.clear)


def is_evaluable(op: Operation) -> bool:
    """Whether the op may be run on constant operands while compiling, sizes aside."""
    if op.regions or not op.results or has_trait(op, Trait.IsFed) or has_trait(op, Trait.NoConstantFold):
        return False
    if (info := lookup(op.name)) and info.interface:
        return False
    ask_dialect = EVALUABLE.find(op.name)
    return ask_dialect(op) if ask_dialect else is_pure(op) and has_kernel(op)


def evaluate(op: Operation, operands: Sequence[Attribute]) -> Sequence[Attribute] | None:
    """The op's results for these operands, under our caps but not TensorFlow's size rule.

    None if the op has no kernel, or if that declines.
    """
    if not has_kernel(op):
        return None
    from tfopt.interpreter.running import run_on_constants

    try:
        return run_on_constants(op, operands, FOLDING)
    except DECLINES:
        return None


def fold_by_evaluation(op: Operation, known: Sequence[Attribute | None]) -> Sequence[Attribute] | None:
    """Results that have no elements need not be computed, so the operands need not be constants."""
    for result in op.results:
        shape = result._type.shape
        if not shape or 0 not in shape or None in shape or not is_real(result.type.element):
            break
    else:
        if lookup(op.name) and is_pure(op) and is_evaluable(op) and is_small_enough(op):
            return [DenseAttr(result.type, b"") for result in op.results]
    if not known or None in known or not is_evaluable(op):
        return None
    return _evaluate_once(op, tuple([value for value in known if value is not None]))


def _evaluate_once(op: Operation, operands: tuple[Attribute, ...]) -> Sequence[Attribute] | None:
    question = op.signature, operands
    if question in _ANSWERS:
        return _ANSWERS[question]
    results = evaluate(op, operands) if is_small_enough(op) else None
    if results is not None and all(map(_is_tiny, (*operands, *results))):
        if len(_ANSWERS) == _MOST_ANSWERS:
            _ANSWERS.clear()
        _ANSWERS[question] = tuple(results)
    return results


def _is_tiny(constant: Attribute) -> bool:
    return isinstance(constant, DenseAttr) and len(constant.data) <= _MOST_BYTES_IN_AN_ANSWER
