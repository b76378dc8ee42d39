"""Check a TPU graph with one op to an island, before `_tpu_replicate` is renamed.

    "tf.TPUReplicateMetadata"() {num_replicas = 2}
    "tf.TPUReplicatedInput"(%a, %b, %c)              =>      error: number of inputs inconsistent

The inputs and outputs of each cluster must fit its metadata, no value may pass between clusters, strings must
be able to reach the host, and shardings must name cores that exist. All errors are reported, and nothing is
changed.
"""

from collections.abc import Iterator
from itertools import islice

from tfopt.dialects.tf.partitioned_calls import PARTITIONED_CALLS
from tfopt.dialects.tf.replication import COMPILE_DEVICE_TYPE
from tfopt.dialects.tf.tpu_names import (
    METADATA,
    OLD_PARTITIONED_INPUT,
    OLD_PARTITIONED_OUTPUT,
    OUTSIDE_COMPILATION,
    PARTITIONED_INPUT,
    PARTITIONED_OUTPUT,
    REPLICATED_INPUT,
    REPLICATED_OUTPUT,
    TPU_REPLICATE,
)
from tfopt.ir import Diagnostic, Operation, StringAttr
from tfopt.ir.diagnostic import raise_all
from tfopt.passes.clustering import tpu_validate_session_inputs
from tfopt.passes.device.sharding import strings

_CHECK = "TF2XLA TPU bridge input check: "
_OLDER_CHECK = "TF/XLA TPU bridge input check: "

_INPUTS = (REPLICATED_INPUT, PARTITIONED_INPUT, OLD_PARTITIONED_INPUT)
_BOUNDARIES = {*_INPUTS, REPLICATED_OUTPUT, PARTITIONED_OUTPUT, OLD_PARTITIONED_OUTPUT}
_STRUCTURAL = {
    *_BOUNDARIES,
    *(METADATA, "tf.OutfeedEnqueueTuple", "builtin.module", "func.func", "func.return"),
    *(f"tf_executor.{name}" for name in ("graph", "island", "yield", "fetch")),
}
_MAY_HAVE_STRINGS = {
    *_BOUNDARIES,
    *PARTITIONED_CALLS,
    *(
        METADATA,
        "tf.TPUPartitionedCall",
        "tf.Const",
        "tf.While",
        "tf.Assert",
        "tf.XlaSetDynamicDimensionSize",
    ),
}


def run(module: Operation) -> bool:
    checker = _Checker(module)
    errors = [error for op in module.walk(post_order=True) for error in checker.errors_of(op)]
    tpu_validate_session_inputs.run(module)
    raise_all(errors)
    return False


class _Checker:
    def __init__(self, module: Operation) -> None:
        self._metadata: dict[str | None, Operation] = {}
        for metadata in module.walk(METADATA):
            cluster = metadata.string(TPU_REPLICATE)
            if cluster is None:
                raise metadata.op_error(f"{_CHECK}missing {TPU_REPLICATE} attr")
            self._metadata[cluster] = metadata
        self._boundaries_in: dict[Operation, list[Operation]] = {}
        self._verdicts: dict[tuple[Operation, Operation], Diagnostic | None] = {}

    def errors_of(self, op: Operation) -> Iterator[Diagnostic]:
        metadata = self._metadata.get(op.string(TPU_REPLICATE))
        is_regular = op.name not in _STRUCTURAL
        if is_regular:
            yield from islice(self._neighbour_errors(op, metadata), 1)
        if metadata is not None:
            yield from _string_errors(op, metadata)
        if is_regular:
            yield from _sharding_errors(op, metadata)
        if op.string(COMPILE_DEVICE_TYPE) == "TPU":
            yield op.op_error(f"{_CHECK}found a single-core TPU graph")

    def _neighbour_errors(self, op: Operation, metadata: Operation | None) -> Iterator[Diagnostic]:
        cluster = op.string(TPU_REPLICATE)
        if cluster == "":
            yield op.op_error(f"{_CHECK}empty {TPU_REPLICATE} attr for op = {op.name}")
        for source in self._boundary_sources(op):
            if cluster is None and source.name == REPLICATED_INPUT:
                yield source.op_error(
                    f"{_CHECK}non-cluster op = {op.name} has invalid predecessor op = {source.name}"
                )
            yield from self._boundary_errors(source, metadata)
        for sink in _sinks(op):
            if cluster is None and sink.name == REPLICATED_OUTPUT:
                yield sink.op_error(
                    f"{_CHECK}non-cluster op = {op.name} has invalid successor op = {sink.name}"
                )
            elif sink.name in _BOUNDARIES:
                yield from self._boundary_errors(sink, metadata)
            elif cluster and sink.name not in _STRUCTURAL:
                yield from _crossing_errors(op, cluster, sink)

    def _boundary_sources(self, op: Operation) -> Iterator[Operation]:
        for producer in filter(None, (operand.op for operand in op.operands)):
            if producer not in self._boundaries_in:
                self._boundaries_in[producer] = producer.walk(*_BOUNDARIES)
            yield from self._boundaries_in[producer]

    def _boundary_errors(self, boundary: Operation, metadata: Operation | None) -> Iterator[Diagnostic]:
        if metadata is not None:
            key = boundary, metadata
            if key not in self._verdicts:
                self._verdicts[key] = _count_error(boundary, metadata) or _membership_error(
                    boundary, metadata
                )
            if error := self._verdicts[key]:
                yield error


def _sources(op: Operation) -> list[Operation]:
    """The islands, with their ops, that `op` takes values from."""
    return [inner for operand in op.operands if operand.op for inner in operand.op.walk(post_order=True)]


def _sinks(op: Operation) -> list[Operation]:
    """The users of the island around `op`."""
    return op.parent.users() if op.parent else []


def _crossing_errors(op: Operation, cluster: str, sink: Operation) -> Iterator[Diagnostic]:
    other = sink.string(TPU_REPLICATE)
    source = f"{op.name} with cluster = {cluster} has successor"
    if not other:
        sink.warn(f"{_CHECK}cluster op = {source} as non cluster op {sink.name}")
    elif other != cluster:
        yield sink.op_error(
            f"{_CHECK}mismatch clusters tpu_replicate attr. Parent op {source} cluster op {sink.name} "
            f"with cluster = {other}"
        )


def _count_error(boundary: Operation, metadata: Operation) -> Diagnostic | None:
    is_replicated = boundary.name in (REPLICATED_INPUT, REPLICATED_OUTPUT)
    key = "num_replicas" if is_replicated else "num_cores_per_replica"
    wanted = metadata.integer(key, 1)
    side, values = (
        ("inputs", boundary.operands) if boundary.name in _INPUTS else ("outputs", boundary.results)
    )
    found = f"{wanted} no. of {side}={len(values)}"
    if boundary.name in (REPLICATED_INPUT, PARTITIONED_INPUT) and boundary.flag("is_packed"):
        message = f"packed with number of inputs not 1. {key.removesuffix('s')}s={found}"
        return None if len(values) == 1 else boundary.op_error(_CHECK + message)
    message = f"number of {side} inconsistent. {key}={found}"
    return None if len(values) == wanted else boundary.op_error(_CHECK + message)


def _membership_error(boundary: Operation, metadata: Operation) -> Diagnostic | None:
    """What a replicated input feeds, and what feeds a replicated output, must be in the cluster."""
    if boundary.name == REPLICATED_INPUT:
        relation, neighbours = "successor", _sinks(boundary)
    elif boundary.name == REPLICATED_OUTPUT:
        relation, neighbours = "predecessor", _sources(boundary)
    else:
        return None
    cluster = metadata.string(TPU_REPLICATE)
    for op in neighbours:
        if op.name not in _STRUCTURAL and (actual := op.string(TPU_REPLICATE)) != cluster:
            problem = f'invalid {TPU_REPLICATE} attr. Expected attr: "{cluster}", Actual attr: "{actual}"'
            if actual is None:
                problem = f"missing {TPU_REPLICATE} attr"
            return op.op_error(
                f"{_CHECK}{boundary.name} op has {relation} op {op.name} with error: {problem}"
            )
    return None


def _string_errors(op: Operation, metadata: Operation) -> Iterator[Diagnostic]:
    types = (*op.operand_types, *op.result_types)
    if op.name in _MAY_HAVE_STRINGS or not any(type.is_tf("string") for type in types):
        return
    may_leave = op.string(OUTSIDE_COMPILATION) is not None or metadata.flag("allow_soft_placement")
    if may_leave and "TPU" not in op.string("device", ""):
        return
    if op.name == "tf.Identity":
        op.warn(f"{_OLDER_CHECK}found invalid op. tf.Identity can't be both xla and non-xla")
    else:
        yield op.op_error(f"{_OLDER_CHECK}found invalid op. Can't be both xla and non-xla")


def _sharding_errors(op: Operation, metadata: Operation | None) -> Iterator[Diagnostic]:
    attribute = op.attr("_XlaSharding", StringAttr) or op.attr("sharding", StringAttr)
    try:
        sharding = None if attribute is None else strings.decode_binary(attribute.data)
    except strings.Malformed as problem:
        yield op.op_error(f"{_CHECK}invalid sharding: {problem}")
        return
    if sharding is None:
        return
    if metadata is not None:
        yield from _core_errors(op, sharding, metadata.integer("num_cores_per_replica", 1))
    if sharding.kind == strings.TUPLE and len(sharding.elements) != len(op.results):
        counts = f"{len(sharding.elements)} for arity = {len(op.results)}"
        yield op.op_error(f"{_CHECK}invalid no. of tuple shardings {counts}")


def _core_errors(op: Operation, sharding: strings.Sharding, cores: int) -> Iterator[Diagnostic]:
    pending = [sharding]
    for each in pending:
        pending += each.elements
        if each.kind != strings.MAXIMAL:
            continue
        if len(each.devices) != 1:
            yield op.op_error(
                f"{_OLDER_CHECK}There must be exactly 1 device for MAXIMAL sharding. "
                f"Number of devices assigned are {len(each.devices)}"
            )
        elif not 0 <= each.devices[0] < cores:
            yield op.op_error(
                f"{_CHECK}invalid sharding device {each.devices[0]} for num_cores_per_replica = {cores}"
            )
