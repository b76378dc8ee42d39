"""Ops that hand their operands on as they are."""

from typing import TYPE_CHECKING

from tfopt.dialects.tf import TF
from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import same_shape
from tfopt.inference.common_rules import forwarded, same_as_operand
from tfopt.inference.hooks import REFINE
from tfopt.interpreter.folds import Folded, input_of_result_type
from tfopt.ir import Operation, Shape, ShapeAttr
from tfopt.opdefs import OpView

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver

TF.shape("CheckNumerics CheckNumericsV2")(same_as_operand)
TF.shape(
    "DebugIdentity DeepCopy GuaranteeConst Identity PreventGradient RefIdentity Snapshot StopGradient",
)(forwarded)


@TF.shape("EnsureShape")
def ensured_shape(op: ShapeView, x: Shape) -> Shape:
    declared = op.shape("shape")
    return None if declared is None else same_shape(declared, x)


@TF.fold("EnsureShape")
def ensure_known_shape(op: OpView) -> Folded:
    """ensure_shape(x)  =>  x, when its type proves the shape"""
    wanted = op.attr("shape", ShapeAttr)
    shape = op.operands[0].type.shape
    if wanted is None or wanted.shape is None or shape is None or len(wanted.shape) != len(shape):
        return None
    is_proven = all(size in (None, actual) for size, actual in zip(wanted.shape, shape, strict=True))
    return input_of_result_type(op) if is_proven else None


@TF.shape("IdentityN")
def identity_n_shape(op: ShapeView, *inputs: Shape) -> list[Handle]:
    return [Handle(x, *op.held(index)) for index, x in enumerate(inputs)]


@TF.on(REFINE, "StopGradient")
def refine_stop_gradient(solver: "Solver", op: Operation) -> bool:
    return solver.merge_all(op, op.operand_types)
