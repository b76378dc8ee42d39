"""The folds that follow from an op's traits. None of them compares types or attributes."""

from tfopt.fold.rules import IN_PLACE, Known, Outcome, Rule
from tfopt.ir import Operation
from tfopt.opdefs import Trait


def idempotent(op: Operation, known: Known) -> Outcome:
    """f(f(x))  =>  f(x)"""
    inner = op.operands[0]
    return inner if inner.defined_by(op.name) else None


def involution(op: Operation, known: Known) -> Outcome:
    """f(f(x))  =>  x"""
    inner = op.operands[0].defined_by(op.name)
    return inner.operands[0] if inner else None


def commutative(op: Operation, known: Known) -> Outcome:
    """f(c, x)  =>  f(x, c), for a constant c"""
    is_constant = [value is not None for value in known]
    if is_constant == sorted(is_constant):
        return None
    reordered = [op.operands[index] for index in sorted(range(len(known)), key=is_constant.__getitem__)]
    for index, operand in enumerate(reordered):
        op.set_operand(index, operand)
    return IN_PLACE


TRAIT_FOLDS: dict[Trait, Rule] = {
    Trait.IsIdempotent: idempotent,
    Trait.IsInvolution: involution,
    Trait.IsCommutative: commutative,
}
