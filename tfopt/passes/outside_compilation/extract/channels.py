"""The hosts of a cluster, and the ops by which they receive and send on its channels."""

from collections.abc import Sequence

from tfopt.dialects.tf.replication import COMPILE_DEVICE_TYPE
from tfopt.dialects.tf_device import REPLICATE
from tfopt.ir import (
    I64,
    STRING,
    TRUE,
    Block,
    Builder,
    DenseAttr,
    DictAttr,
    IntegerAttr,
    Operation,
    StringAttr,
    TensorType,
    Type,
    Value,
)

_RECEIVE, _SEND = "tf._XlaRecvAtHost", "tf._XlaSendFromHost"
RECEIVES = (_RECEIVE, f"{_RECEIVE}V2")
TRANSFERS = (*RECEIVES, _SEND, f"{_SEND}V2")

_KEY = TensorType([3], STRING)
_ORDINAL = TensorType((), I64)


class Host:
    """The body of one core's launch. Its `address` is the program's key, and in a replicate an ordinal."""

    def __init__(self, cluster: Operation, core: int, has_tpus: bool) -> None:
        self.block = Block()
        builder = Builder(self.block, where=cluster.where)
        self.address = [builder.value("tf._XlaCompileMlirPlaceholderProgramKey", (), _KEY)]
        self._attributes = DictAttr({"_xla_has_host_transfer": TRUE})
        if (device_type := cluster.attr(COMPILE_DEVICE_TYPE, StringAttr)) is not None:
            self._attributes |= {"device_type": device_type}
        if cluster.enclosing(REPLICATE) is None:
            self._attributes |= {"device_ordinal": IntegerAttr(core)}
        elif has_tpus:
            attributes = {"logical_core": IntegerAttr(core)}
            self.address.append(builder.value("tf._TPUDeviceOrdinalPlaceholder", (), _ORDINAL, attributes))
        else:
            self.address.append(builder.const(DenseAttr.of(_ORDINAL, [0])))

    def receive(self, builder: Builder, channel: str, types: Sequence[Type]) -> Operation:
        return self._transfer(builder, _RECEIVE, channel, (), types)

    def send(self, builder: Builder, channel: str, values: Sequence[Value]) -> Operation:
        return self._transfer(builder, _SEND, channel, values, ())

    def _transfer(
        self, builder: Builder, name: str, channel: str, values: Sequence[Value], types: Sequence[Type]
    ) -> Operation:
        name = f"{name}V2" if len(self.address) > 1 else name
        return builder.op(
            name, [*values, *self.address], types, self._attributes | {"key": StringAttr(channel)}
        )


class Channels:
    """What all transfers of one cluster share."""

    def __init__(self, cluster: Operation, cores: int, has_tpus: bool) -> None:
        self.cluster = cluster
        self.hosts = [Host(cluster, core, has_tpus) for core in range(cores)]
        self._count = 0

    def next_number(self) -> int:
        self._count += 1
        return self._count - 1

    def erase_if_unused(self) -> None:
        """A cluster without channels needs no addresses."""
        if not self._count:
            for host in self.hosts:
                for value in host.address:
                    value.op.erase()
