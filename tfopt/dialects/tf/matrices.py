"""Linear algebra, and the parts of matrices."""

from tfopt.dialects.tf import TF
from tfopt.inference.common_rules import same_as_first
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import is_rank_below, may_have_rank

TF.shape("MatrixBandPart")(same_as_first)


@TF.verifier("Qr")
def verify_qr(op: OpView) -> None:
    require(not is_rank_below(op.operands[0].type, 2), "requires ranked input tensor to be of rank 2 or more")


@TF.verifier("MatrixBandPart")
def verify_matrix_band_part(op: OpView) -> None:
    input, lower, upper = op.operand_types
    require(not is_rank_below(input, 2), f"requires `input` to have rank of at least 2, but found '{input}'")
    for name, type in ("num_lower", lower), ("num_upper", upper):
        require(may_have_rank(type, 0), f"requires `{name}` to have 0 dimensions, but found '{type}'")
