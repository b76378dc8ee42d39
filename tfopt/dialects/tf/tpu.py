"""TPU programs and their replicas."""

import math
from collections.abc import Callable, Mapping

from tfopt.dialects.tf import TF
from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import Size, divide, multiply, same_shape
from tfopt.inference.common_rules import scalar_result
from tfopt.ir import Shape, ShapeAttr, TensorType
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import differ, may_have_rank


@TF.shape("TPUReplicatedInput")
def replicated_input_shape(op: ShapeView, first: Shape, *others: Shape) -> Handle:
    held = next(filter(None, map(op.held, range(len(others) + 1))), ())
    return Handle(same_shape(first, *others), *(held if op.element(0).is_tf("resource") else ()))


@TF.shape("TPUReplicatedOutput")
def replicated_output_shape(op: ShapeView, x: Shape) -> list[Shape]:
    return [x] * len(op.results)


def _partitions(op: ShapeView) -> Mapping[int, int]:
    """The number of pieces along each axis that is cut."""
    if op.operation.name.endswith("V2"):
        return dict(enumerate(op.integers("partition_dims")))
    axis = op.integer("partition_dim")
    return {} if axis == -1 else {axis: max(len(op.operands), len(op.results))}


def _scaled(shape: Shape, partitions: Mapping[int, int], scale: Callable[[Size, Size], Size]) -> Shape:
    require(all(count > 0 for count in partitions.values()), "Partitions must be positive")
    if shape is None:
        return None
    return tuple(scale(size, partitions.get(axis, 1)) for axis, size in enumerate(shape))


@TF.shape("TPUPartitionedInput TPUPartitionedInputV2")
def partitioned_input_shape(op: ShapeView, first: Shape, *others: Shape) -> Handle:
    if op.operation.name.endswith("V2"):
        op.needs("is_packed")
    partitions, piece = _partitions(op), same_shape(first, *others)
    if not op.element(0).is_tf("resource"):
        return Handle(_scaled(piece, partitions, multiply))
    held = [type for index in range(len(op.operands)) for type in op.held(index)[:1]]
    require(all(type.static_shape is not None for type in held), "Inputs must have static shape")
    whole = _scaled(same_shape(*(type.shape for type in held)), partitions, multiply)
    return Handle(piece, *(TensorType(whole, type.element) for type in held[:1]))


@TF.shape("TPUPartitionedOutput TPUPartitionedOutputV2")
def partitioned_output_shape(op: ShapeView, x: Shape) -> list[Shape]:
    partitions = _partitions(op)
    if op.operation.name.endswith("V2"):
        pieces = math.prod(partitions.values())
        require(len(op.results) == pieces, f"Expected {pieces} outputs, got {len(op.results)}")
    return [_scaled(x, partitions, divide)] * len(op.results)


@TF.shape("TPUAnnotateTensorsWithDynamicShape TPUCopyWithDynamicShape")
def dynamic_tensors_shape(op: ShapeView, *operands: Shape) -> list[Shape]:
    return list(operands[: len(op.results)])


@TF.shape("TPUDummyInput")
def dummy_input_shape(op: ShapeView) -> Shape:
    return op.attr("shape", ShapeAttr).shape


TF.shape("ShutdownTPUSystem TPUCompilationResult TPURoundRobin")(scalar_result)


@TF.shape("ConfigureAndInitializeGlobalTPU TPUOrdinalSelector")
def core_ids_shape(op: ShapeView) -> Shape:
    return (None,)


@TF.shape("_TPUCompileMlir")
def compile_shape(op: ShapeView, *dynamic_shapes: Shape) -> list[Shape]:
    """A status, and the key of each program."""
    return [(), *[(3,)] * (len(op.results) - 1)]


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
