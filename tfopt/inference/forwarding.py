"""Ops whose results are other values handed on: identities, casts, and ops that wrap a region."""

from typing import TYPE_CHECKING

from tfopt.inference.retyping import is_tolerant
from tfopt.ir import Operation, TensorType
from tfopt.opdefs.type_rules import common_type

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver


def refine_like_operands(solver: "Solver", op: Operation) -> bool:
    return solver.merge_all(op, op.operand_types)


def refine_wrapper(solver: "Solver", op: Operation) -> bool:
    return solver.merge_all(op, op.body.terminator.operand_types)


def refine_cast(solver: "Solver", op: Operation) -> bool:
    """A cast is left alone if all its users would need it back."""
    if not any(map(is_tolerant, op.result.users())):
        return False
    source = op.operands[0].type
    result = op.result
    type = common_type(source, result.type)
    if type is None and source.shape is not None:
        type = TensorType(source.shape, result.type.element)
    return type is not None and solver.force(result, type)
