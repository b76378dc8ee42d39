"""Turn a replicated input of partitioned inputs into a partitioned input of replicated ones.

    %0 = "tf.TPUPartitionedInputV2"(%a0, %a1)            %0 = "tf.TPUReplicatedInput"(%a0, %b0)
    %1 = "tf.TPUPartitionedInputV2"(%b0, %b1)     =>     %1 = "tf.TPUReplicatedInput"(%a1, %b1)
    %2 = "tf.TPUReplicatedInput"(%0, %1)                 %2 = "tf.TPUPartitionedInputV2"(%0, %1)

Cluster formation can then move the partitioned input into the replicate. Unused ones are erased.
"""

from collections.abc import Sequence

from tfopt.dialects.tf.tpu_names import MAX_CORES, METADATA, PARTITIONED_INPUT, REPLICATED_INPUT
from tfopt.ir import FALSE, Block, Builder, Operation, Value, bool_attr


def run(function: Operation) -> bool:
    cores_in: dict[Block | None, int] = {}
    for metadata in function.walk(METADATA):
        cores_in.setdefault(metadata.block, metadata.integer("num_cores_per_replica", 1))
    changed = bool(function.walk(PARTITIONED_INPUT))
    for replicated in function.walk(REPLICATED_INPUT):
        producers = [operand.defined_by(PARTITIONED_INPUT) for operand in replicated.operands]
        if any(producers):
            if not all(producers):
                raise replicated.op_error(f"expects all inputs from '{PARTITIONED_INPUT}' ops")
            _reorder(replicated, list(filter(None, producers)), cores_in.get(replicated.block))
    for partitioned in function.walk(PARTITIONED_INPUT):
        if not partitioned.has_uses():
            partitioned.erase()
    return changed


def _reorder(replicated: Operation, producers: Sequence[Operation], cores: int | None) -> None:
    first = producers[0]
    is_packed = first.flag("is_packed")
    if is_packed and cores is None:
        raise first.op_error("num cores per replica unavailable, metadata missing?")
    cores = len(first.operands) if cores is None else cores
    _check_alike(replicated, producers, 1 if is_packed else cores)
    if not 1 <= cores <= MAX_CORES:
        raise first.op_error(f"needs from 1 to {MAX_CORES:,} cores per replica, but there are {cores}")
    builder, type = Builder.before(replicated), replicated.result.type
    parts: list[Value] = []
    for core in range(cores):
        inputs = [producer.operands[0 if is_packed else core] for producer in producers]
        is_shared = is_packed and len(set(inputs)) == 1
        attributes = replicated.attributes | {"is_packed": bool_attr(is_shared)}
        parts.append(builder.value(REPLICATED_INPUT, inputs[:1] if is_shared else inputs, type, attributes))
    attributes = first.attributes | {"is_packed": FALSE}
    replicated.replace_with([builder.at(first.where).value(PARTITIONED_INPUT, parts, type, attributes)])


def _check_alike(replicated: Operation, producers: Sequence[Operation], operand_count: int) -> None:
    first = producers[0]
    for producer in producers:
        wanted, found = first.attr("partition_dims"), producer.attr("partition_dims")
        if found is not wanted:
            raise producer.op_error(f"expects partition_dims = {wanted} but found {found}")
        if producer.flag("is_packed") != first.flag("is_packed"):
            raise producer.op_error("packing should match across ops")
        if len(producer.operands) != operand_count:
            raise producer.op_error(f"expects {operand_count} operands but found {len(producer.operands)}")
        if producer.attr("_XlaSharding") is not first.attr("_XlaSharding"):
            raise replicated.op_error(
                f"expects all inputs from '{PARTITIONED_INPUT}' ops to have identical XLA sharding"
            )
