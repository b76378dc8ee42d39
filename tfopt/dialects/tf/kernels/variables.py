"""Resource and reference variables. A kernel replaces a variable's array, and never writes to it."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.gathering import gather, gather_nd, scatter_combined
from tfopt.dialects.tf.kernels.operands import require_shape
from tfopt.dialects.tf.kernels.slicing import strided_update
from tfopt.dialects.tf.state_names import shared_name
from tfopt.interpreter.data import Datum, Variable, dtype_of, handle_to, held_by, variable_named
from tfopt.interpreter.kernels import State, inexact, takes_references
from tfopt.interpreter.policy import allowed_shape
from tfopt.ir import Type
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, Refusal, require


def variable_of(operand: Datum) -> Variable:
    """That of a resource, or of a reference for a kernel that `takes_references`."""
    return operand if isinstance(operand, Variable) else held_by(operand, Variable, "a variable")


def value_of(operand: Datum, dtype: np.dtype) -> Array:
    """What the variable holds, which must have these elements."""
    variable = variable_of(operand)
    value = variable.read()
    if value.dtype != dtype:
        raise Refusal(f"requires '{variable.name}' to hold {dtype} elements, but it holds {value.dtype}")
    return value


def _found(op: OpView, state: State) -> Variable:
    name = shared_name(op.operation)
    return Variable("anonymous") if name is None else variable_named(state, name)


@TF.kernel("VarHandleOp")
def variable_handle(op: OpView, state: State) -> Array:
    return handle_to(_found(op, state))


@TF.kernel("Variable VariableV2")
def variable_reference(op: OpView, state: State) -> Variable:
    return _found(op, state)


@TF.kernel("MlirLocalVarOp")
def local_variable(state: State) -> Array:
    return handle_to(Variable("local"))


@TF.kernel("ReadVariableOp")
def read(resource: Array, *, dtype: Type) -> Array:
    return value_of(resource, dtype_of(dtype))


@TF.kernel("VarIsInitializedOp IsVariableInitialized")
@takes_references(1)
def is_initialized(variable: Datum) -> bool:
    return variable_of(variable).value is not None


@TF.kernel("AssignVariableOp Assign")
@takes_references(1)
def assign(op: OpView, target: Datum, value: Array, *, validate_shape: bool) -> list[Datum]:
    variable = variable_of(target)
    if variable.value is not None:
        held = value_of(variable, value.dtype)
        if validate_shape:
            require_shape(value, f"the new value of '{variable.name}'", held.shape)
    variable.value = value
    return [variable] * len(op.results)


@TF.kernel("AssignAddVariableOp AssignSubVariableOp AssignAdd AssignSub")
@takes_references(1)
def update(op: OpView, target: Datum, change: Array) -> list[Datum]:
    variable, held = variable_of(target), value_of(target, change.dtype)
    require(change.dtype.kind not in "bO", "requires numbers")
    require_shape(change, f"the update of '{variable.name}'", held.shape)
    variable.value = np.asarray(held + change if "Add" in op.name else held - change, held.dtype)
    return [variable] * len(op.results)


@TF.kernel("DestroyResourceOp")
def destroy(resource: Array) -> None:
    if isinstance(held := resource.flat[0], Variable):
        held.value = None


@TF.kernel("DisableCopyOnRead")
def disable_copy_on_read(resource: Array) -> None:
    pass


@TF.kernel("ResourceGather")
def gather_rows(resource: Array, indices: Array, *, dtype: Type, batch_dims: int) -> Array:
    return gather(value_of(resource, dtype_of(dtype)), indices, np.array(batch_dims), batch_dims=batch_dims)


@TF.kernel("ResourceGatherNd")
def gather_places(resource: Array, indices: Array, *, dtype: Type) -> Array:
    return gather_nd(value_of(resource, dtype_of(dtype)), indices, bad_indices_policy="")


@TF.kernel("ResourceScatterAdd ResourceScatterSub ResourceScatterMul ResourceScatterDiv ResourceScatterMin")
@TF.kernel("ResourceScatterMax ResourceScatterUpdate ResourceScatterNdAdd ResourceScatterNdSub")
@TF.kernel("ResourceScatterNdUpdate ScatterNdAdd ScatterNdSub ScatterNdUpdate")
@TF.kernel("ScatterAdd ScatterSub ScatterMul ScatterDiv ScatterMin ScatterMax ScatterUpdate")
@takes_references(1)
@inexact
def scatter(op: OpView, target: Datum, indices: Array, updates: Array) -> list[Datum]:
    """An index names a row, unless the op is for several dimensions. Rows may all take one scalar."""
    variable, held = variable_of(target), value_of(target, updates.dtype)
    how = op.name.partition("Scatter")[2]
    require(op.name != "tf.ResourceScatterDiv" or updates.all(), "requires updates that are not 0")
    if not how.startswith("Nd"):
        shape = allowed_shape(indices.shape + held.shape[1:], updates)
        require_shape(updates, "the updates", (), shape)
        updates = np.broadcast_to(updates, shape).reshape(indices.size, *held.shape[1:])
        indices = indices.reshape(-1, 1)
    variable.value = scatter_combined(held, indices, updates, how.removeprefix("Nd"))
    return [variable] * len(op.results)


@TF.kernel("ResourceStridedSliceAssign")
def assign_slice(op: OpView, resource: Array, begin: Array, end: Array, by: Array, value: Array) -> None:
    variable_of(resource).value = strided_update(op, value_of(resource, value.dtype), begin, end, by, value)
