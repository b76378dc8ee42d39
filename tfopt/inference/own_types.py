"""Ops with InferTypeOpInterface compute their own result types, and need no attribute written out."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from tfopt.inference.hooks import OWN_TYPES, Refinement
from tfopt.inference.precision import completed
from tfopt.ir import I1, Operation, TensorType, Type, report
from tfopt.opdefs import OpView, Refusal, Trait, has_trait, traits_of
from tfopt.opdefs.type_rules import drop_ref, merge_shapes

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver


def own_types_of(name: str) -> Callable[[OpView], Sequence[Type]] | None:
    """How the op so named computes its types, if its dialect or its traits say."""
    is_like_all = Trait.SameOperandsAndResultTypeResolveRef in traits_of(name)
    return OWN_TYPES.find(name) or (like_all_operands if is_like_all else None)


def by_own_types(compute: Callable[[OpView], Sequence[Type]]) -> Refinement:
    """The computed type wins over the present one, which fills its gaps."""

    def refine(solver: "Solver", op: Operation) -> bool:
        try:
            types = compute(OpView(op))
        except Refusal as error:
            report(op.op_error("failed to refine type as inference failed").note(op.where, str(error)))
            return False
        return solver.force_all(op, map(completed, types, op.result_types))

    return refine


def like_all_operands(op: OpView) -> Sequence[Type]:
    """One result, with all that is known of any operand's shape."""
    return [_merged(*op.operand_types)] if op.operands else ()


@lru_cache(maxsize=1024)
def _merged(first: Type, *others: Type) -> Type:
    shape = first.shape
    for type in others:
        shape = merge_shapes(type.shape, shape)
    return TensorType(shape, drop_ref(first.element))


def like_last_operand(op: OpView) -> Sequence[Type]:
    """The last one, because a selection's condition comes first."""
    if not op.operands:
        return ()
    last = op.operands[-1].type
    type = TensorType(last.shape, I1) if has_trait(op.operation, Trait.ComparesElements) else last
    return [type] * len(op.results)
