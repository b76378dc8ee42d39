"""Ops that make a tensor from a shape or a range."""

from tfopt.dialects.tf import TF
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import may_have_rank


@TF.verifier("Fill")
def verify_fill(op: OpView) -> None:
    require(may_have_rank(op.operands[0].type, 1), "requires dims to be a 1D tensor")
    require(may_have_rank(op.operands[1].type, 0), "requires value to be a scalar")


@TF.verifier("OneHot")
def verify_one_hot(op: OpView) -> None:
    indices, depth, on, off = op.operand_types
    axis = op.integer("axis")
    if indices.rank is not None and not -1 <= axis <= indices.rank:
        raise Refusal(f"expected axis ({axis}) to be -1 or between [0, {indices.rank}]")
    require(axis >= -1, f"expected axis ({axis}) to be -1 or between [0, rank(indices()))")
    for name, type in ("depth", depth), ("on_value", on), ("off_value", off):
        require(may_have_rank(type, 0), f"requires {name} to be a scalar")
    count = op.number(1)
    require(count is None or count >= 0, f"depth must be non-negative, got: {count}")
