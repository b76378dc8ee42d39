"""Folding: replacing an op's results by values that exist already, or by constants.

An op tries its own fold, then those of its traits, then evaluation. Only evaluation loads numpy.
"""

from collections.abc import Sequence
from functools import cache

from tfopt import quirks
from tfopt.fold import arithmetic, layout, other_dialects, shape_queries
from tfopt.fold.constants import CONSTANT_OPS, constant_of, integers_of
from tfopt.fold.evaluation import evaluate, fold_by_evaluation, has_evaluator, is_evaluable
from tfopt.fold.limits import is_worth_storing
from tfopt.fold.rules import Folded, Rule
from tfopt.fold.traits import TRAIT_FOLDS
from tfopt.ir import Attribute, ElementsAttr, Operation, Value
from tfopt.opdefs import lookup
from tfopt.opdefs.type_rules import cast_compatible, is_ref

__all__ = [
    "CONSTANT_OPS",
    "OP_FOLDS",
    "Folded",
    "constant_of",
    "evaluate",
    "fold",
    "fold_known",
    "has_evaluator",
    "integers_of",
    "is_evaluable",
]

OP_FOLDS = arithmetic.FOLDS | layout.FOLDS | shape_queries.FOLDS | other_dialects.FOLDS


def fold(op: Operation) -> Folded | None:
    """What the op's results can be replaced by: for each, a value or the `value` of a new constant.

    None means that nothing folds, and an empty sequence that the op was changed in place. No op is created or
    erased. Constants do not fold, and nor does an op that is the first to contradict its own types, or
    one whose constants would make the program much larger.
    """
    known = [constant_of(operand) for operand in op.operands]
    folded = fold_known(op, known)
    if not folded:
        return folded
    if not all(map(_fits, folded, op.results)) and all(map(_fits, known, op.operands)):
        return None
    if any(map(_delays_a_read, folded, op.results)):
        return None
    return folded if is_worth_storing(folded, known) or quirks.enabled() else None


def fold_known(op: Operation, known: Sequence[Attribute | None]) -> Folded | None:
    """Like `fold`, with `known` for the operands' values. A constant comes back whatever its type."""
    for rule in _rules_for(op.name):
        folded = rule(op, known)
        if folded is not None:
            return [folded] if isinstance(folded, Value | Attribute) else folded
    return None


def _delays_a_read(replacement: Value | Attribute, result: Value) -> bool:
    """Whether users would get a reference to a variable in place of the value that it once had."""
    return isinstance(replacement, Value) and is_ref(replacement.type) and not is_ref(result.type)


def _fits(replacement: Value | Attribute | None, result: Value) -> bool:
    return not isinstance(replacement, ElementsAttr) or cast_compatible(replacement.type, result.type)


@cache
def _rules_for(name: str) -> tuple[Rule, ...]:
    if name in CONSTANT_OPS:
        return ()
    info = lookup(name)
    rules = [OP_FOLDS[name]] if name in OP_FOLDS and info else []
    rules += [rule for trait, rule in TRAIT_FOLDS.items() if info and trait in info.traits]
    return (*rules, fold_by_evaluation) if name.startswith("tf.") else tuple(rules)
