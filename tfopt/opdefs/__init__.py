"""What a dialect says of its ops, and the verifier that holds IR to it. Nothing here knows an op by name."""

from tfopt.opdefs.dialect import Dialect, Hook, by_name, find_dialect, lookup
from tfopt.opdefs.groups import named_groups, operand_groups, result_groups
from tfopt.opdefs.queries import (
    attr_or_default,
    constant_of,
    has_trait,
    is_constant,
    is_known_dialect,
    is_pure,
    is_terminator,
    ops_with,
    traits_of,
)
from tfopt.opdefs.rows import AttributeInfo, Effect, Group, OpInfo
from tfopt.opdefs.traits import Trait
from tfopt.opdefs.view import OpView, Refusal, require

__all__ = [
    "AttributeInfo",
    "Dialect",
    "Effect",
    "Group",
    "Hook",
    "OpInfo",
    "OpView",
    "Refusal",
    "Trait",
    "attr_or_default",
    "by_name",
    "constant_of",
    "find_dialect",
    "has_trait",
    "is_constant",
    "is_known_dialect",
    "is_pure",
    "is_terminator",
    "lookup",
    "named_groups",
    "operand_groups",
    "ops_with",
    "require",
    "result_groups",
    "traits_of",
]
