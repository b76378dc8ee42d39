"""Gathering and scattering by indices."""

from tfopt.dialects.tf import TF
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import is_rank_below, may_have_rank


@TF.verifier("GatherV2")
def verify_gather(op: OpView) -> None:
    params, indices, axis_type = op.operand_types
    batch_dims = op.integer("batch_dims")
    if indices.rank is not None:
        bounds = f"must be in range [{-indices.rank}, {indices.rank + 1})"
        require(abs(batch_dims) <= indices.rank, f"batch_dims ({batch_dims}) {bounds}")
        batch_dims += indices.rank if batch_dims < 0 else 0
    require(may_have_rank(axis_type, 0, 1), "requires axis to have rank at most 1")
    axis = next(iter(op.numbers(2) or ()), None)
    if axis is None:
        return
    if params.rank is not None:
        bounds = f"must be in range [{-params.rank}, {params.rank})"
        require(-params.rank <= axis < params.rank, f"axis ({axis}) {bounds}")
        axis %= params.rank
    order = f"requires axis ({axis}) to be greater than or equal to batch_dims ({batch_dims})"
    require(not 0 <= axis < batch_dims, order)


@TF.verifier("TensorScatterUpdate")
def verify_tensor_scatter_update(op: OpView) -> None:
    tensor, indices, _ = op.operand_types
    require(tensor.rank != 0, "requires tensor operand to have at least 1 dimension")
    require(indices.rank != 0, "requires indices operand to have at least 1 dimension")
    depth = indices.shape[-1] if indices.shape else None
    message = (
        "requires tensor operand with rank greater than or equal to the indices operand's last dimensions"
    )
    require(depth is None or not is_rank_below(tensor, depth), message)
