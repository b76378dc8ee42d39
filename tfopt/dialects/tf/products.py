"""Matrix products."""

from tfopt.dialects.tf import TF
from tfopt.ir import Shape
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import broadcast_shapes, can_broadcast, differ, is_rank_below


@TF.verifier("BatchMatMul BatchMatMulV2")
def verify_batch_matmul(op: OpView) -> None:
    (x, y), output = op.operand_types, op.result.type.shape
    require(not is_rank_below(x, 2), "requires lhs operand to have rank at least two")
    require(not is_rank_below(y, 2), "requires rhs operand to have rank at least two")
    if x.shape is None or y.shape is None:
        return
    shapes = f"batch dimensions for lhs shape '{x}' and rhs shape '{y}'"
    if op.name == "tf.BatchMatMul":
        require(not any(map(differ, x.shape[:-2], y.shape[:-2])), f"found mismatching {shapes}")
        batch: Shape = ()
    else:
        require(can_broadcast(x.shape[:-2], y.shape[:-2]), f"found incompatible broadcast {shapes}")
        batch = broadcast_shapes(x.shape[:-2], y.shape[:-2])
    if output is None:
        return
    rank = max(len(x.shape), len(y.shape))
    require(len(output) == rank, f"found invalid output rank, expected {rank} but got {len(output)}")
    for size, found in zip(batch or (), output, strict=False):
        if differ(size, found):
            raise Refusal(f"has mismatching input batch dimension {size} and output batch dimension {found}")
    rows = x.shape[-1 if op.flag("adj_x") else -2]
    columns = y.shape[-2 if op.flag("adj_y") else -1]
    for name, size, found in ("row", rows, output[-2]), ("col", columns, output[-1]):
        if differ(size, found):
            raise Refusal(f"found invalid output dimension on {name}, expected {size} but got {found}")


@TF.verifier("Einsum")
def verify_einsum(op: OpView) -> None:
    require(len(op.operands) in (1, 2), "must have 1 or 2 operands")
