"""The rewrites of `-canonicalize`, one file for each family of ops."""

from tfopt.dialects.tf.references import follows_a_read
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
    algebra.RULES.unless(follows_a_read),
    upgrades.RULES,
    known_operands.RULES,
    hoisting.RULES.unless(follows_a_read),
    control_flow.RULES,
    structure.RULES,
    branching.RULES,
)
