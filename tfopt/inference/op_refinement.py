"""What a sweep does with one op: it evaluates it, pushes types into its bodies, and refines its results."""

from typing import TYPE_CHECKING

from tfopt.inference.control_flow import push_branches, push_call, refine_branch, refine_call
from tfopt.inference.forwarding import refine_cast, refine_like_operands, refine_wrapper
from tfopt.inference.hooks import PUSH, REFINE, Push, Refinement
from tfopt.inference.loops import push_loop, refine_loop
from tfopt.inference.own_types import by_own_types, like_last_operand, own_types_of
from tfopt.inference.precision import has_refinable_result
from tfopt.inference.retyping import Retyper
from tfopt.interpreter.folding import fold_known
from tfopt.ir import ElementsAttr, Operation, Value
from tfopt.opdefs import Trait, by_name, traits_of
from tfopt.opdefs.dialect import SHAPE
from tfopt.opdefs.interfaces import kind_of

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver

_PUSHES: dict[str | None, Push] = {"call": push_call, "branch": push_branches, "loop": push_loop}
_REFINEMENTS: dict[str | None, Refinement] = {
    "call": refine_call,
    "branch": refine_branch,
    "loop": refine_loop,
    "wrapper": refine_wrapper,
}


@by_name
def refinement_of(name: str) -> Refinement:
    """The whole visit of the op so named. One that computes its own types is never evaluated."""
    traits = traits_of(name)
    propagates = Trait.PropagatesShapes in traits or SHAPE.find(name) is not None
    is_evaluated = propagates and Trait.InferTypeOpInterface not in traits
    is_always_refined = Trait.RefinedEvenIfStatic in traits
    push = PUSH.find(name) or (_PUSHES.get(kind_of(name)) if propagates else None)
    refine = REFINE.find(name) or _default_refinement(name)

    def visit(solver: "Solver", op: Operation) -> bool:
        if is_evaluated and _evaluate(solver, op) and not has_refinable_result(op):
            return False
        if push:
            push(solver, op)
        return refine is not None and (is_always_refined or has_refinable_result(op)) and refine(solver, op)

    return visit


def _default_refinement(name: str) -> Refinement | None:
    """What the op's traits, its interface or its shape rule say of its results."""
    traits = traits_of(name)
    has_own_types = Trait.InferTypeOpInterface in traits
    if has_own_types and (compute := own_types_of(name)):
        return by_own_types(compute)
    if Trait.CastOpInterface in traits:
        return refine_cast
    if Trait.Forwards in traits:
        return refine_like_operands
    if kind := kind_of(name):
        return _REFINEMENTS[kind]
    if SHAPE.find(name):
        return Retyper.apply_rule
    if has_own_types:
        return by_own_types(like_last_operand)
    return refine_like_operands if Trait.SameOperandsAndResultShape in traits else None


def _evaluate(solver: "Solver", op: Operation) -> bool:
    """Fold with the known values, and keep what that tells of the results. Say whether the op folded."""
    facts = solver.facts
    if op.results and op.results[0] in facts.remembered:
        return True
    folded = fold_known(op, list(map(facts.constant, op.operands)))
    if folded is None:
        return False
    solver.edits += not folded
    for result, outcome in zip(op.results, folded, strict=False):
        constant = facts.constant(outcome) if isinstance(outcome, Value) else outcome
        if isinstance(constant, ElementsAttr):
            solver.remember(result, constant)
            solver.force(result, constant.type)
        elif isinstance(outcome, Value):
            solver.adopt(result, outcome.type)
    return True
