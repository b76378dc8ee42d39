"""Ops that stand for XLA's own."""

from tfopt.dialects.tf import TF
from tfopt.inference.common_rules import forwarded

TF.shape("XlaSharding")(forwarded)
