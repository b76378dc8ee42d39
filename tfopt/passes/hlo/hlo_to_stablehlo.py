"""Rename MHLO ops, attributes and types to StableHLO.

    "mhlo.iota"() <{iota_dimension = 0 : i64}>      =>      stablehlo.iota dim = 0

`mhlo.erf` and `mhlo.topk` become `chlo.erf` and `chlo.top_k`, which both XLA and IREE take. Any other op that
StableHLO lacks is an error. Other dialects stay.
"""

from tfopt.ir import Operation
from tfopt.passes.hlo.renaming import Renaming, replace_op

_IN_CHLO = {"mhlo.erf": "chlo.erf", "mhlo.topk": "chlo.top_k"}


def run(module: Operation) -> bool:
    for op in module.walk(*_IN_CHLO):
        if op.flag("largest", default=True):
            replace_op(op, _IN_CHLO[op.name], op.attributes.without("largest"))
    Renaming("mhlo", "stablehlo").apply(module)
    return True
