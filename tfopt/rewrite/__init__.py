"""The greedy driver, and edits that several passes share.

RULES = RuleSet()

@RULES.on("tf.Sub")
def sub_of_neg(op: Operation, rewriter: Rewriter) -> Outcome:
    match op.operands:
        case [x, Result("tf.Neg", [y])]:
            return rewriter.create("tf.AddV2", x, y, like=op)
    return None

converged = apply_greedily(function, RULES)
"""

from tfopt.rewrite.dead import is_dead
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

__all__ = ["EDITED", "Outcome", "Rewriter", "RuleSet", "apply_greedily", "is_dead"]
