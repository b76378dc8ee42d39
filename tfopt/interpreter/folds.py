"""What a dialect's fold is, and the folds that follow from an op's traits.

`@DIALECT.fold(...)` takes the `OpView` of a valid op, and creates or erases no op.

`op.constant(i)` also gives the values that shape inference has worked out. A fold that reads `constant_of`
instead does so on purpose: like TensorFlow's, it fires only on a constant op, so inference learns the same.
"""

from collections.abc import Callable, Sequence

from tfopt.ir import Attribute, Value
from tfopt.opdefs import OpView, Trait

Replacements = Sequence[Value | Attribute]
"""For each result, a value that exists or the `value` of a new constant."""

Folded = Replacements | Value | Attribute | None
"""What a fold returns: a replacement for the result or for each, `IN_PLACE`, or None for no change."""

Fold = Callable[[OpView], Folded]

IN_PLACE: Replacements = ()

NEED_A_CONSTANT: set[Fold] = set()


def needs_a_constant(fold: Fold) -> Fold:
    """Decorate the fold of a common op, so that it is not tried unless the value of some operand is known."""
    NEED_A_CONSTANT.add(fold)
    return fold


def input_of_result_type(op: OpView) -> Value | None:
    """The first operand, if it can stand for the result without a change of type."""
    return op.operands[0] if op.operands[0].type is op.result.type else None


def idempotent(op: OpView) -> Folded:
    """f(f(x))  =>  f(x)"""
    inner = op.operands[0]
    return inner if inner.defined_by(op.name) else None


def involution(op: OpView) -> Folded:
    """f(f(x))  =>  x"""
    inner = op.operands[0].defined_by(op.name)
    return inner.operands[0] if inner else None


@needs_a_constant
def commutative(op: OpView) -> Folded:
    """f(c, x)  =>  f(x, c), for a constant c"""
    constants = op.constants()
    if len(constants) == 2 and constants[0] is None:
        return None
    is_known = [value is not None for value in constants]
    if is_known == sorted(is_known):
        return None
    reordered = [op.operands[index] for index in sorted(range(len(is_known)), key=is_known.__getitem__)]
    for index, operand in enumerate(reordered):
        op.operation.set_operand(index, operand)
    return IN_PLACE


TRAIT_FOLDS: dict[Trait, Fold] = {
    Trait.IsIdempotent: idempotent,
    Trait.IsInvolution: involution,
    Trait.IsCommutative: commutative,
}
"""None of them compares types or attributes."""
