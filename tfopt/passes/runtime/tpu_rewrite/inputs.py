"""Dealing a cluster's operands out to its cores."""

from collections.abc import Sequence

from tfopt.dialects.tf.tpu_names import PARTITIONED_INPUT
from tfopt.ir import I32, TRUE, Builder, IntegerAttr, Operation, Value
from tfopt.passes.device.sharding import strings
from tfopt.passes.runtime.tpu_rewrite.tiling import Tiling, axis_constant, index_constant, resized, size_of
from tfopt.protos.schema import Message

_MARKER = "_ici_weight_distribution_mlir_bridge_marker"


def deal_inputs(
    builder: Builder, cluster: Operation, shardings: Sequence[Message], cores: int
) -> list[list[Value]]:
    """The inputs of each core."""
    inputs: list[list[Value]] = [[] for _ in range(cores)]
    for index, sharding in enumerate(shardings):
        for core, value in _deal(builder, cluster, index, Tiling(sharding), cores).items():
            inputs[core].append(value)
    return inputs


def _deal(builder: Builder, cluster: Operation, index: int, tiling: Tiling, cores: int) -> dict[int, Value]:
    operand, what = cluster.operands[index], f"input {index}"

    def check_count(count: int) -> None:
        if count != cores:
            raise cluster.error(
                f"incorrect {index}-th tiled input sharding received. Product of tile sharding "
                f"splits({count}) must be equal to number of logical devices : {cores}"
            )

    partitioned = operand.defined_by(PARTITIONED_INPUT)
    if partitioned and tiling.kind == strings.REPLICATED:
        if len(partitioned.operands) < cores:
            raise partitioned.op_error(f"needs an operand for each of {cores} cores")
        return dict(enumerate(partitioned.operands[:cores]))
    if partitioned and tiling.kind == strings.TILED:
        check_count(len(partitioned.operands))
        tiling.check_cores(cluster, what, cores)
        return dict(zip(tiling.cores, partitioned.operands, strict=True))
    if partitioned or tiling.kind not in (strings.REPLICATED, strings.MAXIMAL, strings.TILED):
        raise cluster.op_error(f"unsupported input sharding type {tiling.kind_name} for {index}-th input")
    if tiling.is_replicated:
        return dict.fromkeys(range(cores), operand)
    if not tiling.is_split:
        if not tiling.cores or not 0 <= tiling.cores[0] < cores:
            raise cluster.op_error(f"has a maximal sharding for {what} that is not on one of {cores} cores")
        return {tiling.cores[0]: operand}
    tiling.check_cuts(cluster, what, operand.type)
    for axis, count in tiling.uneven_cuts(operand.type) if operand.type.static_shape is None else ():
        raise cluster.error(
            f"incorrect input sharding configuration received. {axis}-th dimension of the input must be "
            f"evenly divisible by {count}"
        )
    check_count(tiling.tile_count)
    tiling.check_cores(cluster, what, cores)
    return dict(zip(tiling.cores, _tiles(builder, operand, tiling), strict=True))


def _tiles(builder: Builder, operand: Value, tiling: Tiling) -> list[Value]:
    is_marked = operand.op is not None and operand.op.has_attr(_MARKER)
    tiles = [operand]
    for axis, count in tiling.cuts:
        tiles = [piece for tile in tiles for piece in _split(builder, tile, axis, count, is_marked)]
    return [tile for tile in tiles for _ in range(tiling.copies)]


def _split(builder: Builder, tile: Value, axis: int, count: int, is_marked: bool) -> Sequence[Value]:
    marker = {_MARKER: TRUE} if is_marked else {}
    size, rank = size_of(tile.type, axis), tile.type.rank or 0
    if size is not None and (shortfall := -size % count):
        amounts = [0] * (2 * rank)
        amounts[2 * axis + 1] = shortfall
        size += shortfall
        paddings = index_constant(builder, amounts, [rank, 2])
        tile = builder.value("tf.Pad", [tile, paddings], resized(tile.type, axis, size), marker)
    dimension = axis_constant(builder, axis)
    if dimension.op is not None:
        dimension.op.attributes |= marker
    type = tile.type if size is None else resized(tile.type, axis, size // count)
    attributes = {"num_split": IntegerAttr(count, I32), **marker}
    return builder.op("tf.Split", [dimension, tile], [type] * count, attributes).results
