"""Replace partitioned inputs and outputs by their V2 ops, which say how each dimension is cut.

    "tf.TPUPartitionedInput"(%a, %b)        =>      "tf.TPUPartitionedInputV2"(%a, %b)
      {partition_dim = 1}                             {partition_dims = [1, 2], is_packed = false}

The number of parts comes from the function's one `tf.TPUReplicateMetadata`. Only shardings are carried over.
"""

from collections.abc import Sequence

from tfopt.dialects.tf.tpu_names import METADATA, OLD_PARTITIONED_INPUT, OLD_PARTITIONED_OUTPUT, SHARDINGS
from tfopt.ir import FALSE, ArrayAttr, Builder, Operation

_REPLICATED = -1


def run(function: Operation) -> bool:
    ops = function.walk(OLD_PARTITIONED_INPUT, OLD_PARTITIONED_OUTPUT)
    metadata = function.walk(METADATA)
    for op in ops:
        attributes = op.attributes.only(*SHARDINGS)
        attributes |= {"partition_dims": ArrayAttr.of_integers(_partition_dims(op, metadata))}
        if op.name == OLD_PARTITIONED_INPUT:
            attributes |= {"is_packed": FALSE}
        op.replace_with(
            Builder.before(op).op(f"{op.name}V2", op.operands, op.result_types, attributes).results
        )
    return bool(ops)


def _partition_dims(op: Operation, metadata: Sequence[Operation]) -> list[int]:
    dimension = op.integer("partition_dim", 0)
    cores = metadata[0].integer("num_cores_per_replica") if len(metadata) == 1 else None
    if dimension != _REPLICATED and cores is None:
        raise op.op_error(
            f"needs its function to hold exactly one '{METADATA}', with 'num_cores_per_replica'"
        )
    if not op.operands:
        raise op.op_error("requires at least one operand")
    type = op.operands[0].type
    if type.is_tf("resource") and type.subtypes:
        type = type.subtypes[0]
    elif type.is_tf("resource") and dimension != _REPLICATED:
        raise op.error(f"cannot partition '{type}', which does not say what it holds.")
    if type.rank is None:
        raise op.error(f"cannot convert op with unranked or non-tensor input type '{type}'.")
    if not _REPLICATED <= dimension < type.rank:
        raise op.error(f"cannot partition '{type}' (rank = {type.rank}) along dimension {dimension}.")
    if dimension == _REPLICATED or cores is None:
        return []
    return [cores if axis == dimension else 1 for axis in range(type.rank)]
