"""Summaries."""

from tfopt.dialects.tf import TF
from tfopt.inference.common_rules import scalar_result

TF.shape("SummaryWriter")(scalar_result)
