"""Record the range of each FakeQuant op in a cast to a quantized type and a cast back, after the op.

    %0 = "tf.FakeQuantWithMinMaxVars"(%x, %low, %high)     =>     %1 = "quantfork.qcast"(%0)
    "tf.Use"(%0)                                                  "tf.Use"("quantfork.dcast"(%1))

The op must have one use, and constant bounds. An identity in front of a bound is removed.
"""

from tfopt.ir import Operation
from tfopt.passes.quantization.ranges import (
    PER_CHANNEL,
    PER_TENSOR,
    bounds_of,
    cast_there_and_back,
    quantized_type,
)
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

RULES = RuleSet()


def run(function: Operation) -> bool:
    apply_greedily(function, RULES)
    return True


@RULES.on(PER_TENSOR, PER_CHANNEL)
def record_range(op: Operation, rewriter: Rewriter) -> Outcome:
    result = op.result
    uses = op.result.uses()
    if len(uses) != 1 or uses[0][0].name == "quantfork.qcast":
        return None
    for copy in filter(None, dict.fromkeys(bound.defined_by("tf.Identity") for bound in op.operands[1:])):
        rewriter.replace(copy, copy.operands)
    lows, highs = map(bounds_of, op.operands[1:])
    if lows is None or highs is None or not (type := quantized_type(op, lows, highs, result.type)):
        return None
    user, index = uses[0]
    user.set_operand(index, cast_there_and_back(rewriter.after(op), "quantfork", result, type, result.type))
    return EDITED
