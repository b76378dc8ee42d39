"""Move each TPU compilation as far up its block as its operands allow, so that it overlaps other work.

    "tf.Print"(%x)                             launch { "tf._TPUCompileMlir"() }
    launch { "tf._TPUCompileMlir"() }    =>    "tf.Print"(%x)

An op that holds a compile moves too, unless something else in it has side effects. The ops that give a
compile's operands are not hurried.
"""

from tfopt.dialects.tf.tpu_names import COMPILE
from tfopt.dialects.tf_device import PARALLEL_EXECUTE, REPLICATE
from tfopt.dialects.tf_executor.islands import producers
from tfopt.ir import Operation
from tfopt.opdefs import is_pure, is_terminator
from tfopt.opdefs.interfaces import is_wrapper
from tfopt.rewrite.reordering import reorder

_IS_COMPILE, _HOLDS_COMPILE, _OTHER = range(3)
_MARKS = {"_wraps_compilation": _HOLDS_COMPILE, "_is_compilation": _IS_COMPILE}


def run(function: Operation) -> bool:
    ranks: dict[Operation, int] = {}
    holders: set[Operation | None] = set()
    with_effects: set[Operation | None] = set()
    for op in function.regions[0].walk(post_order=True):
        if op.name == COMPILE or op in holders:
            holders.add(op.parent)
            if op not in with_effects:
                ranks[op] = _IS_COMPILE if op.name == COMPILE else _HOLDS_COMPILE
        if op in with_effects or not _is_harmless(op):
            with_effects.add(op.parent)
        for mark, rank in _MARKS.items():
            if op.has_attr(mark):
                ranks[op] = min(rank, ranks.get(op, rank))
                op.remove_attr(mark)
    for block in dict.fromkeys(op.block for op in ranks):
        if block is not None:
            reorder(block, producers, lambda op: ranks.get(op, _OTHER), lambda ready, _: min(ready))
    return bool(ranks)


def _is_harmless(op: Operation) -> bool:
    """Whether the op itself may pass any other."""
    names = (COMPILE, "tf.TPUCompileSucceededAssert", PARALLEL_EXECUTE, REPLICATE)
    return op.name in names or is_wrapper(op) or is_terminator(op) or is_pure(op)
