"""Transfers between devices."""

from tfopt.dialects.tf import TF
from tfopt.inference.common_rules import same_as_first

TF.shape("CollectivePermute")(same_as_first)
