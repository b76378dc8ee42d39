"""Resource and reference variables."""

from typing import TYPE_CHECKING

from tfopt import quirks
from tfopt.dialects.tf import TF
from tfopt.dialects.tf.gathering import gathered_nd
from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import at_least, join, part, same_shape
from tfopt.inference.common_rules import scalar_result
from tfopt.inference.hooks import REFINE
from tfopt.ir import Operation, Shape, TensorType, TfType
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import drop_subtypes

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver

TF.shape("MutexV2 IsVariableInitialized VarIsInitializedOp")(scalar_result)


@TF.verifier("VarHandleOp")
def verify_variable_handle(op: OpView) -> None:
    require(len(op.result.type.subtypes) == 1, "must have exactly one subtype in the result resource type")


@TF.shape("VarHandleOp")
def var_handle_shape(op: ShapeView) -> Handle:
    return Handle.of(op.shape("shape"), op.dtype("dtype"))


def _variable(op: ShapeView) -> Shape:
    """The shape of the variable that is the first operand."""
    held = op.held(0)
    if not held:
        return None
    dtype = drop_subtypes(op.dtype("dtype"))
    require(drop_subtypes(held[0].element) is dtype, "Trying to read variable with wrong dtype.")
    return held[0].shape


@TF.shape("ReadVariableOp")
def read_variable_shape(op: ShapeView, resource: Shape) -> Handle:
    return Handle(_variable(op), *op.held(0)[1:])


@TF.shape("ResourceGather")
def resource_gather_shape(op: ShapeView, resource: Shape, indices: Shape) -> Shape:
    """variable[:batch_dims] + indices[batch_dims:] + variable[batch_dims + 1:]"""
    batch_dims = op.integer("batch_dims")
    require(batch_dims >= 0, f"batch_dims is negative ({batch_dims})")
    variable = at_least(_variable(op), batch_dims + 1)
    picked = part(at_least(indices, batch_dims), batch_dims)
    return join(part(variable, 0, batch_dims), picked, part(variable, batch_dims + 1))


@TF.shape("ResourceGatherNd")
def resource_gather_nd_shape(op: ShapeView, resource: Shape, indices: Shape) -> Shape:
    return gathered_nd(op.held(0)[0].shape if op.held(0) else resource, indices)


@TF.shape("VariableV2 TemporaryVariable")
def variable_shape(op: ShapeView) -> Shape:
    return op.shape("shape")


@TF.shape("Variable")
def old_variable_shape(op: ShapeView) -> Shape:
    """The first version could not tell a scalar from an unknown rank."""
    return op.shape("shape") or None


@TF.shape("Assign")
def assign_shape(op: ShapeView, ref: Shape, value: Shape) -> Shape:
    return same_shape(ref, value) if op.flag("validate_shape") else value


@TF.shape("AssignAdd AssignSub")
def assign_update_shape(op: ShapeView, ref: Shape, value: Shape) -> Shape:
    return same_shape(ref, value)


@TF.on(REFINE, "VarHandleOp")
def refine_variable(solver: "Solver", op: Operation) -> bool:
    """A variable holds whatever its type allows: it outlives a run, and other handles can assign to it.

    As a quirk, one that is only assigned and read here holds what is assigned and read.
    """
    if not quirks.enabled():
        return False
    users = op.result.users()
    if any(user.name not in ("tf.AssignVariableOp", "tf.ReadVariableOp") for user in users):
        return False
    values = [user.results[0] if user.results else user.operands[1] for user in users]
    types = [TensorType(None, TfType("resource", [value.type])) for value in values]
    changes = [solver.merge(op.result, type) for type in types]
    return any(changes)


def _reshapes_references(module: Operation) -> bool:
    return not all(assign.integer("validate_shape", 1) for assign in module.walk("tf.Assign"))


@TF.on(REFINE, "Assign AssignAdd AssignSub TemporaryVariable Variable VariableV2")
def refine_reference(solver: "Solver", op: Operation) -> bool:
    """A reference keeps its shape only if every assignment is validated."""
    return not solver.ask_module(op, _reshapes_references) and solver.apply_rule(op)
