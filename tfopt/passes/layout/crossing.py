"""How an op must change to take its operand as it was before a transpose."""

from collections.abc import Callable

from tfopt.dialects.tf.rewriting import dense_constant, vector
from tfopt.ir import I32, Builder, DenseAttr, Operation, TensorType
from tfopt.opdefs.view import integers_of
from tfopt.passes.layout.permutations import (
    INTO_FORMAT,
    Permutation,
    data_format,
    has_lists_for_four_axes,
    inverse,
    permuted,
    switch_format,
)

Adaptation = Callable[[Operation, Permutation], bool]
"""Changes the op's attributes and parameters, but not its types; or returns False and changes nothing."""


def _adapt_format(op: Operation, order: Permutation) -> bool:
    if INTO_FORMAT.get(data_format(op)) != tuple(order) or not has_lists_for_four_axes(op):
        return False
    switch_format(op, writes_defaults=False)
    return True


def _adapt_batch_norm(op: Operation, order: Permutation) -> bool:
    return not op.flag("is_training", True) and _adapt_format(op, order)


def _adapt_pad(op: Operation, order: Permutation) -> bool:
    amounts = integers_of(dense_constant(op.operands[1]))
    if amounts is None or len(amounts) != 2 * len(order) or any(I32.wrap(each) != each for each in amounts):
        return False
    paddings = DenseAttr.of(TensorType([len(order), 2], I32), permuted(amounts, inverse(order)))
    op.set_operand(1, Builder.before(op).const(paddings))
    return True


def _adapt_mean(op: Operation, order: Permutation) -> bool:
    """The result is not transposed, so the axes that remain must be in their old order."""
    axes = integers_of(dense_constant(op.operands[1]))
    if axes is None or op.flag("keep_dims") or not all(-len(order) <= axis < len(order) for axis in axes):
        return False
    reduced = [order[axis] for axis in axes]
    remaining = [axis for axis in order if axis not in reduced]
    if remaining != sorted(remaining):
        return False
    op.set_operand(1, Builder.before(op).const(vector(reduced, I32)))
    return True


ADAPTATIONS: dict[str, Adaptation] = {
    "tf.FusedBatchNormV2": _adapt_batch_norm,
    "tf.FusedBatchNormV3": _adapt_batch_norm,
    "tf.MaxPool": _adapt_format,
    "tf.Mean": _adapt_mean,
    "tf.Pad": _adapt_pad,
}
