"""Express `tf.Dequantize` by casts and arithmetic.

    Dequantize(%x, %low, %high)     =>     (Cast(%x) + 128) * ((%high - %low) / 255) + %low

The 128 is for `qint8`, and is 0 for `quint8`. Wider types are left alone, and so is any op whose `mode`,
`narrow_range` or `axis` is not the default.
"""

from tfopt.ir import Operation
from tfopt.passes.lowering.lower_tf import dequantization
from tfopt.rewrite.driver import apply_greedily


def run(function: Operation) -> bool:
    apply_greedily(function, dequantization.RULES)
    return True
