"""The rewrites of `-canonicalize`, one file for each family of ops."""

from tfopt.rewrite.rule_set import RuleSet
from tfopt.rewrite.rules import (
    algebra,
    branching,
    control_flow,
    hoisting,
    known_operands,
    structure,
    upgrades,
)

CANONICAL = RuleSet(
    algebra.RULES,
    upgrades.RULES,
    known_operands.RULES,
    hoisting.RULES,
    control_flow.RULES,
    structure.RULES,
    branching.RULES,
)
