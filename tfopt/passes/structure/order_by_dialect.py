"""Reorder each block so that ops of one dialect stand together.

    %0 = "tf.Neg"(%x)                  %0 = "tf.Neg"(%x)
    %1 = arith.negf %y        =>       %2 = "tf.Abs"(%0)
    %2 = "tf.Abs"(%0)                  %1 = arith.negf %y

An op stays after those whose results it uses, and after those whose side effects it must follow. Within that,
the next op is the first one of the same dialect as the last, or else the first of any.
"""

from collections.abc import Mapping
from functools import partial
from operator import attrgetter

from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf_executor.islands import producers
from tfopt.ir import Operation
from tfopt.ir.functions import functions_in
from tfopt.rewrite.reordering import reorder


def run(module: Operation) -> bool:
    effects = SideEffects(module)
    for function in functions_in(module):
        order = None if function.has_attr("ignore_side_effects_for_testing") else Ordering(effects, function)
        for block in [block for op in function.walk() for region in op.regions for block in region.blocks]:
            reorder(block, partial(_leaders, order), attrgetter("dialect"), _next_dialect)
    return True


def _leaders(order: Ordering | None, op: Operation) -> list[Operation]:
    return [*producers(op), *(order.predecessors(op) if order else ())]


def _next_dialect(ready: Mapping[str, int], last: str | None) -> str:
    return last if last is not None and last in ready else min(ready, key=ready.__getitem__)
