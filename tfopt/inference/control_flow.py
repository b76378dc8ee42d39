"""Calls and branches: types go into their functions or regions, and come back as results."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tfopt import quirks
from tfopt.inference.retyping import any_changed
from tfopt.ir import Builder, Operation, Value, functions
from tfopt.opdefs.interfaces import passed_operands

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver


def has_unseen_callers(function: Operation) -> bool:
    """A public function can be called from outside, as a SavedModel's are, with all that its type allows."""
    return functions.is_public(function) and not quirks.enabled()


# Calls


def push_call(solver: "Solver", op: Operation) -> None:
    for callee in solver.functions_of(op):
        if functions.is_declaration(callee) or callee.contains(op):
            return
        operands = passed_operands(op)
        if len(solver.users_of(callee)) == 1 and not has_unseen_callers(callee):
            edits = solver.edits
            _hand_over_constants(solver, op, operands, callee.body.arguments, Builder.at_start(callee.body))
            if solver.edits != edits:
                solver.unsettle(callee)
        solver.push(callee, [operand.type for operand in operands])
        if callee.body.terminator.name == "func.return":
            _hand_over_constants(solver, op, callee.body.terminator.operands, op.results, Builder.after(op))


def _hand_over_constants(
    solver: "Solver", call: Operation, sources: Sequence[Value], targets: Sequence[Value], builder: Builder
) -> None:
    for source, target in zip(sources, targets, strict=False):
        if solver.copies_constants:
            solver.copy_constant(call, source, target, builder)
        else:
            solver.remember(target, solver.facts.constant(source))


def refine_call(solver: "Solver", op: Operation) -> bool:
    return any(solver.adopt_all(op, functions.type_of(callee).results) for callee in solver.functions_of(op))


# Branches


def push_branches(solver: "Solver", op: Operation) -> None:
    for branch in solver.functions_of(op):
        solver.push(branch, [operand.type for operand in passed_operands(op)])


def refine_branch(solver: "Solver", op: Operation) -> bool:
    """A result takes the type that all branches give it. No common type is formed."""
    if op.regions:
        outcomes = [region.entry.terminator.operand_types for region in op.regions]
    else:
        outcomes = [functions.type_of(branch).results for branch in solver.functions_of(op)]
    columns = zip(op.results, *outcomes, strict=False)
    return any_changed(solver.adopt(result, types[0]) for result, *types in columns if len(set(types)) == 1)
