"""Strings."""

from tfopt.dialects.tf import TF
from tfopt.inference.common_rules import same_as_operand

TF.shape(
    "AsString StaticRegexFullMatch StaticRegexReplace StringLength StringLower StringStrip",
    "StringToHashBucketFast StringToNumber StringUpper",
)(same_as_operand)
