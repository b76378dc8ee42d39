"""Mapped outside compilation, where the host of each core works on that core's shard."""

from collections.abc import Sequence

from tfopt.ir import (
    TRUE,
    ArrayAttr,
    Builder,
    DictAttr,
    IntegerAttr,
    Operation,
    ShapeAttr,
    StringAttr,
    TensorType,
    Type,
    Value,
    clone,
)
from tfopt.passes.outside_compilation.extract.channels import RECEIVES, TRANSFERS, Host

_SUBJECT = "A map_outside_compilation op's input"


class Mapper:
    """Serves the groups of one block, which must agree on a sharding."""

    def __init__(self, hosts: Sequence[Host]) -> None:
        self._hosts = hosts
        self._sharding = ""
        self._copies: list[dict[Value, Value]] = [{} for _ in hosts[1:]]

    def compute_on_shards(
        self, op: Operation, inputs: Sequence[Value], types: Sequence[Type], attributes: DictAttr
    ) -> list[Value]:
        """Make the device's side of the exchange, before `op`, and return its results in full."""
        result_types = [self._shard_type(op, type) for type in types]
        input_types = []
        for input in inputs:
            input_types.append(self._shard_type(op, input.type))
            self._note_sharding(op, input)
        builder = Builder.before(op)
        manual = DictAttr(
            {
                "manual_sharding": StringAttr(self._sharding),
                "dim": IntegerAttr(-1),
                "unspecified_dims": ArrayAttr(),
            }
        )
        shards = [
            builder.value("tf.XlaSpmdFullToShardShape", [input], type, manual)
            for input, type in zip(inputs, input_types, strict=True)
        ]
        compute = builder.op(
            "tf._XlaHostComputeMlir", shards, result_types, attributes | {"manual_sharding": TRUE}
        )
        return [
            builder.value(
                "tf.XlaSpmdShardToFullShape", [shard], type, manual | {"full_shape": ShapeAttr(type.shape)}
            )
            for shard, type in zip(compute.results, types, strict=True)
        ]

    def copy_to_other_hosts(self, ops: Sequence[Operation]) -> None:
        """Repeat what the first host does."""
        for host, copies in zip(self._hosts[1:], self._copies, strict=True):
            for op in ops:
                builder, channel = Builder(host.block, where=op.where), op.string("key", "")
                if op.name in RECEIVES:
                    receive = host.receive(builder, channel, op.result_types)
                    copies.update(zip(op.results, receive.results, strict=True))
                elif op.name in TRANSFERS:
                    host.send(
                        builder, channel, [copies[value] for value in op.operands[: -len(host.address)]]
                    )
                else:
                    builder.insert(clone(op, copies))

    def _shard_type(self, op: Operation, type: Type) -> Type:
        shape, cores = type.shape, len(self._hosts)
        if shape is None:
            raise op.op_error(f"{_SUBJECT} and output types must be ranked tensors.")
        if not shape or shape[0] is None:
            raise op.op_error(
                f"{_SUBJECT} and output shapes must have rank at least one "
                "and the first dimension must be known."
            )
        if shape[0] % cores:
            raise op.op_error(
                f"{_SUBJECT} and output shapes must be divisible by num_cores_per_replica={cores}"
            )
        return TensorType([shape[0] // cores, *shape[1:]], type.element)

    def _note_sharding(self, op: Operation, input: Value) -> None:
        sharding = input.op.string("_XlaSharding") if input.op else None
        if sharding is None:
            raise op.op_error(
                f"{_SUBJECT} should have an explicit sharding. "
                "There is no _XlaSharding attribute on the input op."
            )
        self._sharding = self._sharding or sharding
        if sharding != self._sharding:
            raise op.op_error(
                "All inputs and outputs of map_outside_compilation should have the same sharding."
            )
