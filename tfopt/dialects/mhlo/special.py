"""The ops that StableHLO leaves to CHLO."""

from tfopt.dialects.chlo.ops import top_k_elements, top_k_shape
from tfopt.dialects.mhlo import MHLO
from tfopt.inference.common_rules import same_as_operand
from tfopt.inference.hooks import RESULT_ELEMENTS

MHLO.shape("erf")(same_as_operand)
MHLO.shape("topk")(top_k_shape)
MHLO.on(RESULT_ELEMENTS, "topk")(top_k_elements)
