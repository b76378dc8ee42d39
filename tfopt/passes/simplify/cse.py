"""Replace each op that repeats an earlier one, and erase dead ops. Nothing is folded or moved."""

from tfopt.ir import Operation
from tfopt.rewrite.cse import merge_common_ops


def run(op: Operation) -> None:
    merge_common_ops(op)
