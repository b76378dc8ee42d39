"""Folding: replacing an op's results by values that exist already, or by constants.

An op tries its own fold, then those of its traits, then evaluation. Only evaluation loads numpy.
"""

from collections.abc import Sequence

from tfopt import quirks
from tfopt.interpreter.evaluation import fold_by_evaluation
from tfopt.interpreter.folds import NEED_A_CONSTANT, TRAIT_FOLDS, Fold, Replacements
from tfopt.interpreter.limits import is_worth_storing
from tfopt.ir import Attribute, ElementsAttr, Operation, Value
from tfopt.opdefs import OpView, Trait, by_name, lookup, traits_of
from tfopt.opdefs.dialect import FOLD
from tfopt.opdefs.queries import constants_of
from tfopt.opdefs.type_rules import cast_compatible, is_ref


def fold(op: Operation, known: Sequence[Attribute | None] | None = None) -> Replacements | None:
    """What the op's results can be replaced by: for each, a value or the `value` of a new constant.

    None means that nothing folds, and an empty sequence that the op was changed in place. No op is created or
    erased. Constants do not fold, and nor does an op that is the first to contradict its own types, or
    one whose constants would make the program much larger. `known` has the operands' values, by default those
    of constant ops.
    """
    if known is None:
        known = constants_of(op.operands)
    if None not in known and any(
        _is_foreign_misfit(op, *pair) for pair in zip(known, op.operands, strict=False)
    ):
        return None
    folded = fold_known(op, known)
    if not folded:
        return folded
    if not all(map(_fits, folded, op.results)) and all(map(_fits, known, op.operands)):
        return None
    if any(map(_delays_a_read, folded, op.results)):
        return None
    return folded if is_worth_storing(folded, known) or quirks.enabled() else None


def fold_known(op: Operation, known: Sequence[Attribute | None]) -> Replacements | None:
    """Like `fold`, with `known` for the operands' values. A constant comes back whatever its type."""
    folds = _folds_of(op.name)
    if folds is None:
        return None
    tried = folds.without_constants if known.count(None) == len(known) else folds.with_constants
    if tried:
        view = OpView(op, known)
        for each in tried:
            folded = each(view)
            if folded is not None:
                return [folded] if isinstance(folded, Value | Attribute) else folded
    return fold_by_evaluation(op, known)


def _is_foreign_misfit(user: Operation, constant: Attribute | None, operand: Value) -> bool:
    """A dialect may let a constant contradict its type. The kernels of another do not expect that."""
    return operand.op is not None and operand.op.dialect != user.dialect and not _fits(constant, operand)


def _delays_a_read(replacement: Value | Attribute, result: Value) -> bool:
    """Whether users would get a reference to a variable in place of the value that it once had."""
    return isinstance(replacement, Value) and is_ref(replacement.type) and not is_ref(result.type)


def _fits(replacement: Value | Attribute | None, result: Value) -> bool:
    return not isinstance(replacement, ElementsAttr) or cast_compatible(replacement.type, result.type)


class _Folds:
    def __init__(self, folds: Sequence[Fold]) -> None:
        self.with_constants = folds
        self.without_constants = [each for each in folds if each not in NEED_A_CONSTANT]


@by_name
def _folds_of(name: str) -> _Folds | None:
    traits = traits_of(name)
    if Trait.ConstantLike in traits:
        return None
    own = FOLD.find(name) if lookup(name) else None
    of_traits = [each for trait, each in TRAIT_FOLDS.items() if trait in traits]
    return _Folds([own, *of_traits] if own else of_traits)
