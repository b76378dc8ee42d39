"""Rename StableHLO ops, attributes and types to MHLO.

    stablehlo.iota dim = 0      =>      "mhlo.iota"() <{iota_dimension = 0 : i64}>

A custom call that stands for `mhlo.erf` or `mhlo.topk` becomes that op. Other dialects stay.
"""

from tfopt.ir import NO_ATTRIBUTES, DictAttr, Operation
from tfopt.passes.hlo.renaming import Renaming, replace_op


def run(module: Operation) -> bool:
    for op in module.walk("stablehlo.custom_call"):
        if (target := op.string("call_target_name", "")) in ("mhlo.erf", "mhlo.topk"):
            replace_op(op, target, op.attr("mhlo.attributes", DictAttr) or NO_ATTRIBUTES)
    Renaming("stablehlo", "mhlo").apply(module)
    return True
