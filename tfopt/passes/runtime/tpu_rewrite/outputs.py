"""Which results of a cluster each core gives, and putting them together again."""

from collections.abc import Mapping, Sequence

from tfopt.dialects.tf.tpu_names import PARTITIONED_OUTPUT
from tfopt.ir import Builder, Operation, TensorType, Type, Value
from tfopt.passes.device.sharding import strings
from tfopt.passes.runtime.tpu_rewrite.tiling import Tiling, axis_constant, index_constant, resized, size_of
from tfopt.protos.schema import Message
from tfopt.syntax import to_text

_BAD_FORMAT = "incorrect sharding format for outputs."


class Outputs:
    def __init__(self, cluster: Operation, shardings: Sequence[Message], cores: int) -> None:
        self._cluster = cluster
        self._cores = cores
        self._tilings: dict[Value, Tiling] = dict(zip(cluster.results, map(Tiling, shardings), strict=True))
        for result, tiling in self._tilings.items():
            self._check(result, tiling)

    def _check(self, result: Value, tiling: Tiling) -> None:
        cluster, cores, what = self._cluster, self._cores, f"output {result.index}"
        if tiling.kind == strings.TILED and len(tiling.cores) != cores:
            raise cluster.error(
                f"{_BAD_FORMAT} Number of tiled outputs({len(tiling.cores)}) must match the number of "
                f"logical devices({cores})"
            )
        if tiling.kind == strings.MAXIMAL and not (tiling.cores and 0 <= tiling.cores[0] < cores):
            raise cluster.error(
                f"{_BAD_FORMAT} Maximal sharding should be assigned to device id in range [0, {cores}). "
                f"Currently assigned to {tiling.cores[0] if tiling.cores else 'none'}"
            )
        if tiling.kind == strings.TILED:
            tiling.check_cores(cluster, what, cores)
        if tiling.is_split:
            tiling.check_cuts(cluster, what, result.type)
            if tiling.tile_count != cores:
                raise cluster.error(f"{_BAD_FORMAT} There are {tiling.tile_count} tiles for {cores} cores")

    def _results_on(self, core: int) -> list[Value]:
        return [
            result
            for result, tiling in self._tilings.items()
            if tiling.is_replicated
            or tiling.is_split
            or (tiling.kind == strings.MAXIMAL and tiling.cores[0] == core)
        ]

    def types_on(self, core: int) -> list[Type]:
        return [_tile_type(result.type, self._tilings[result]) for result in self._results_on(core)]

    def replace(
        self,
        outer: Mapping[Value, Sequence[Value]],
        by_core: Sequence[Sequence[Value]],
        frame: Operation,
        parallel: Operation,
    ) -> None:
        """Replace the results of `frame` that stand for each of the cluster's, given those of `parallel`."""
        spread: dict[Value, dict[int, Value]] = {result: {} for result in self._tilings}
        for core, values in enumerate(by_core):
            for result, value in zip(self._results_on(core), values, strict=True):
                spread[result][core] = value
        for result, tiling in self._tilings.items():
            for old in outer[result]:
                partitioned = next((user for user in old.users() if user.name == PARTITIONED_OUTPUT), None)
                if partitioned:
                    _replace_partitioned(partitioned, tiling, spread[result], frame)
                else:
                    old.replace_uses(self._joined(result, spread[result], parallel))

    def _joined(self, result: Value, on_core: Mapping[int, Value], parallel: Operation) -> Value:
        tiling, cluster = self._tilings[result], self._cluster
        if not on_core:
            raise cluster.error(
                f"Attempted to map cluster_func output index {result.index} to program assigned to core 0. "
                "The tensor at this output index was not assigned or sharded to this core."
            )
        if not tiling.is_split:
            return on_core[min(on_core)]
        builder = Builder.after(parallel, cluster.where)
        pieces = [on_core[core] for core in tiling.cores[:: tiling.copies]]
        for axis, count in reversed(tiling.cuts):
            pieces = [_concat(builder, pieces[at : at + count], axis) for at in range(0, len(pieces), count)]
        if not tiling.uneven_cuts(result.type):
            return pieces[0]
        shape = result.type.static_shape
        if shape is None:
            raise cluster.error(
                f"{_BAD_FORMAT} The tiles of output {result.index} must divide '{result.type}'"
            )
        begin, size = (index_constant(builder, each, [len(shape)]) for each in ([0] * len(shape), shape))
        return builder.value("tf.Slice", [pieces[0], begin, size], TensorType(shape, result.type.element))


def _tile_type(type: Type, tiling: Tiling) -> Type:
    for axis, count in tiling.cuts:
        size = size_of(type, axis)
        if size is None:
            break
        type = resized(type, axis, -(-size // count))
    return type


def _concat(builder: Builder, pieces: Sequence[Value], axis: int) -> Value:
    type = pieces[0].type
    if (size := size_of(type, axis)) is not None:
        type = resized(type, axis, size * len(pieces))
    return builder.value("tf.Concat", [axis_constant(builder, axis), *pieces], type)


def _replace_partitioned(
    op: Operation, tiling: Tiling, on_core: Mapping[int, Value], frame: Operation
) -> None:
    whole = op.operands[0]
    if not whole.has_one_use():
        message = "must be a unique user of TPU Cluster (tf_device.old_parallel_execute) output"
        raise op.op_error(f"{message} {to_text(frame, generic=True).strip()}")
    if tiling.kind == strings.REPLICATED:
        cores: Sequence[int] = list(on_core)
    elif tiling.kind == strings.TILED:
        cores = tiling.cores if len(op.results) == len(tiling.cores) else tiling.cores[:: tiling.copies]
    else:
        raise frame.op_error(
            f"unsupported output sharding type {tiling.kind_name} for {whole.index}-th output"
        )
    for result, core in zip(op.results, cores, strict=False):
        result.replace_uses(on_core[core])
    if op.has_uses():
        raise op.op_error(f"has {len(op.results)} results, but the sharding gives {len(cores)} pieces")
    op.erase()
