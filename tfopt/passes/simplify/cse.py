"""Replace each op that repeats an earlier one, and erase dead ops. Nothing is folded or moved.

    %0 = "tf.Neg"(%x)                    %0 = "tf.Neg"(%x)
    %1 = "tf.Neg"(%x)            =>      %2 = "tf.Mul"(%0, %0)
    %2 = "tf.Mul"(%0, %1)

A read is merged only with one in its block, and only if nothing between them may write.
"""

from tfopt.ir import Operation
from tfopt.rewrite.cse import merge_common_ops


def run(op: Operation) -> bool:
    return merge_common_ops(op)
