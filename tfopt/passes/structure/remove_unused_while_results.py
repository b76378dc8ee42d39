"""Stop carrying a value round a `tf.WhileRegion` if only its own update reads it.

    %r:2 = "tf.WhileRegion"(%i, %sum)               %r = "tf.WhileRegion"(%i)
      %next = "tf.AddV2"(%sum, %x)         =>
    return %r#0                                     return %r

The update must be one op without side effects. The function is then folded, and loses its dead ops.
"""

from tfopt.analysis.declared_effects import is_inert
from tfopt.dialects.tf.canonicalize.control_flow import cast_loop_inputs, loop_invariants
from tfopt.ir import Operation
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rule_set import RuleSet

RULES = RuleSet()
RULES.on("tf.WhileRegion")(cast_loop_inputs)
RULES.on("tf.WhileRegion")(loop_invariants)


def run(function: Operation) -> bool:
    for loop in function.walk("tf.WhileRegion", post_order=True):
        for index in range(len(loop.results)):
            _erase_idle_update(loop, index)
    if not apply_greedily(function, RULES):
        raise function.error("removing unused loop results did not converge")
    return True


def _erase_idle_update(loop: Operation, index: int) -> None:
    condition, body = (region.entry for region in loop.regions)
    if loop.results[index].has_uses() or condition.arguments[index].has_uses():
        return
    carried, updated = body.arguments[index], body.terminator.operands[index]
    update = updated.op
    if update is None or not updated.has_one_use() or not is_inert(update):
        return
    if any(result.has_uses() for result in update.results if result is not updated):
        return
    if all(user is update for user in carried.users()):
        body.terminator.set_operand(index, carried)
        update.erase()
