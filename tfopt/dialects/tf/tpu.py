"""TPU programs and their replicas."""

import math

from tfopt.dialects.tf import TF
from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import same_shape
from tfopt.ir import Shape
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import differ, may_have_rank


@TF.shape("TPUReplicatedInput")
def replicated_input_shape(op: ShapeView, first: Shape, *others: Shape) -> Handle:
    held = next(filter(None, map(op.held, range(len(others) + 1))), ())
    return Handle(same_shape(first, *others), *(held if op.element(0).is_tf("resource") else ()))


@TF.shape("TPUReplicatedOutput")
def replicated_output_shape(op: ShapeView, x: Shape) -> list[Shape]:
    return [x] * len(op.results)


@TF.shape("CrossReplicaSum")
def cross_replica_sum_shape(op: ShapeView, x: Shape, groups: Shape) -> Shape:
    return x


@TF.verifier("TPUExecuteAndUpdateVariables")
def verify_execute_and_update(op: OpView) -> None:
    handles = sum(type.is_tf("resource") for type in op.operand_types[:-1])
    for key, least in ("device_var_reads_indices", 0), ("device_var_updates_indices", -1):
        indices = op.integers(key)
        if len(indices) != handles:
            count = f"to be the same size as number of resource handles in 'args' ({handles})"
            raise Refusal(f"requires '{key}' {count}, but got {len(indices)}")
        for position, index in enumerate(indices):
            found = f"but got {index} at index {position}"
            require(index >= least, f"requires '{key}' to contain values of at least {least}, {found}")


@TF.verifier("SetStaticDimensionBounds")
def verify_dimension_bounds(op: OpView) -> None:
    input, bounds = op.operand_types
    supported = "only tensors of rank 1,2 are supported"
    require((input.rank or 0) <= 2, f"was used with an input tensor with rank > 2, {supported}")
    require(may_have_rank(bounds, 1), "static shape must be of rank 1 (vector)")
    require(
        not differ(bounds.size, input.rank), "static shape must have num_elements == rank of input tensor"
    )


@TF.verifier("TPUPartitionedInputV2")
def verify_partitioned_input(op: OpView) -> None:
    partitions, is_packed = op.integers("partition_dims"), op.flag("is_packed")
    if partitions or is_packed:
        expected = 1 if is_packed else math.prod(partitions)
        require(len(op.operands) == expected, f"expected {expected} inputs, got {len(op.operands)}")
