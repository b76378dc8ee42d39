"""Reorder each block so that ops of one dialect stand together.

    %0 = "tf.Neg"(%x)                  %0 = "tf.Neg"(%x)
    %1 = arith.negf %y        =>       %2 = "tf.Abs"(%0)
    %2 = "tf.Abs"(%0)                  %1 = arith.negf %y

An op stays after those whose results it uses, and after those whose side effects it must follow. Within that,
the next op is the first one of the same dialect as the last, or else the first of any.
"""

from collections import defaultdict
from heapq import heappop, heappush

from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf_executor.islands import producers
from tfopt.ir import Block, Operation
from tfopt.ir.functions import functions_in
from tfopt.opdefs import is_terminator


def run(module: Operation) -> bool:
    effects = SideEffects(module)
    for function in functions_in(module):
        order = None if function.has_attr("ignore_side_effects_for_testing") else Ordering(effects, function)
        for block in [block for op in function.walk() for region in op.regions for block in region.blocks]:
            _reorder(block, order)
    return True


def _reorder(block: Block, order: Ordering | None) -> None:
    """Ops are known by their positions. One in a cycle, which a graph region allows, stays at the top."""
    ops = block.ops()
    terminator = ops.pop() if ops and (is_terminator(ops[-1]) or ops[-1].successors) else None
    positions = {op: position for position, op in enumerate(ops)}
    followers: list[list[int]] = [[] for _ in ops]
    awaited = []
    for position, op in enumerate(ops):
        earlier = {*producers(op), *(order.predecessors(op) if order else ())} - {op}
        leaders = [positions[each] for each in earlier if each in positions]
        awaited.append(len(leaders))
        for leader in leaders:
            followers[leader].append(position)

    ready: defaultdict[str, list[int]] = defaultdict(list)
    for position, op in enumerate(ops):
        if not awaited[position]:
            ready[op.dialect].append(position)
    heap: list[int] = []
    while heap := heap or min(filter(None, ready.values()), key=lambda each: each[0], default=[]):
        position = heappop(heap)
        block.insert(ops[position], before=terminator)
        for follower in followers[position]:
            awaited[follower] -= 1
            if not awaited[follower]:
                heappush(ready[ops[follower].dialect], follower)
