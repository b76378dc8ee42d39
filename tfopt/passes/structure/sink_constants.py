"""Give each region its own copy of the constants that it takes from outside.

    %c = "tf.Const"()                       "tf.IfRegion"(%p) ({
    "tf.IfRegion"(%p) ({           =>         %c = "tf.Const"()
      "tf.Yield"(%c)                          "tf.Yield"(%c)

Despite the flag's name, this is done for ops and constants of every dialect. An original goes when it loses
its last use. A `tf_executor.graph` gets no copies, as it may hold only its own ops.
"""

from tfopt.dialects.tf_executor import GRAPH
from tfopt.ir import Builder, Operation, Region, Value, clone
from tfopt.opdefs import is_constant


def run(function: Operation) -> bool:
    holders = [op for op in function.regions[0].walk(post_order=True) if op.name != GRAPH]
    return bool(sum(_sink_into(region) for op in holders for region in op.regions))


def _sink_into(region: Region) -> bool:
    copies: dict[Operation, Value] = {}
    for user in region.walk(post_order=True):
        for index, operand in enumerate(user.operands):
            constant = operand.op
            if constant is None or not is_constant(constant) or region.defines(operand):
                continue
            if constant not in copies:
                copies[constant] = Builder.at_start(region.entry).insert(clone(constant)).result
            user.set_operand(index, copies[constant])
    for constant in copies:
        if not constant.has_uses():
            constant.erase()
    return bool(copies)
