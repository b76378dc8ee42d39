"""How a sharding spreads one tensor over the cores of a replica."""

import math
from collections.abc import Sequence

from tfopt.dialects.tf.rewriting import scalar
from tfopt.ir import I64, Builder, DenseAttr, Operation, TensorType, Type, Value
from tfopt.passes.device.sharding import strings
from tfopt.protos.schema import Message


class Tiling:
    """A cut is a dimension and its number of pieces. Each tile goes to the next `copies` of the `cores`."""

    def __init__(self, message: Message) -> None:
        sharding = strings.from_message(message)
        kinds = message.DESCRIPTOR.fields_by_name["type"].enum_type.values_by_number
        self.kind = sharding.kind
        self.kind_name = kinds[self.kind].name if self.kind in kinds else str(self.kind)
        self.cores = sharding.devices
        self._sharding = sharding
        rank = max(sharding.tiled_rank, 0)
        self.cuts = [(axis, count) for axis, count in enumerate(sharding.dimensions[:rank]) if count > 1]
        self.copies = math.prod(sharding.dimensions[rank:])
        is_tiled = self.kind == strings.TILED
        self.is_replicated = self.kind == strings.REPLICATED or (
            is_tiled and bool(sharding.trailing) and not self.cuts
        )
        self.is_split = is_tiled and not self.is_replicated

    @property
    def tile_count(self) -> int:
        """Copies count too."""
        return math.prod(count for _, count in self.cuts) * self.copies

    def check_cores(self, cluster: Operation, what: str, cores: int) -> None:
        if sorted(self.cores) != list(range(cores)) or min(self._sharding.dimensions, default=1) < 1:
            raise cluster.op_error(
                f"has a sharding for {what} that does not give a tile to each of {cores} cores"
            )

    def check_cuts(self, cluster: Operation, what: str, type: Type) -> None:
        if set(self._sharding.trailing) - {strings.REPLICATED}:
            raise cluster.op_error(f"has a sharding for {what} whose last tile dimensions are not replicated")
        if type.rank is not None and any(axis >= type.rank for axis, _ in self.cuts):
            raise cluster.op_error(f"has a sharding for {what} that cuts more dimensions than '{type}' has")

    def uneven_cuts(self, type: Type) -> list[tuple[int, int]]:
        """Those that do not divide their dimension."""
        shape = type.shape
        return [(axis, count) for axis, count in self.cuts if shape and (shape[axis] or 0) % count]


def size_of(type: Type, axis: int) -> int | None:
    return None if type.shape is None else type.shape[axis]


def resized(type: Type, axis: int, size: int) -> Type:
    return TensorType(
        [size if index == axis else old for index, old in enumerate(type.shape or ())], type.element
    )


def axis_constant(builder: Builder, axis: int) -> Value:
    return builder.const(scalar(axis))


def index_constant(builder: Builder, numbers: Sequence[int], shape: Sequence[int]) -> Value:
    return builder.const(DenseAttr.of(TensorType(shape, I64), numbers))
