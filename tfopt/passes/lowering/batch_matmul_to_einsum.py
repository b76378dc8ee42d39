"""Express `tf.BatchMatMul` and `tf.BatchMatMulV2` by `tf.Einsum`.

    BatchMatMulV2(%x, %y) {adj_y = true}     =>     Einsum(%x, %y) {equation = "...mk,...nk->...mn"}

Both operands must be ranked. The adjoint of a complex operand is left alone: an equation cannot conjugate.
"""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.products import conjugates
from tfopt.ir import Operation, Value
from tfopt.opdefs import OpView
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)


def run(function: Operation) -> bool:
    apply_greedily(function, RULES)
    return True


@RULES.lower("tf.BatchMatMul", "tf.BatchMatMulV2")
def batch_matmul_to_einsum(op: OpView, tf: OpBuilder) -> Value | None:
    if conjugates(op) or any((type.rank or 0) < 2 for type in op.operand_types):
        return None
    left = "km" if op.flag("adj_x") else "mk"
    right = "nk" if op.flag("adj_y") else "kn"
    return tf.Einsum(*op.operands, equation=f"...{left},...{right}->...mn", type=op.result.type)
