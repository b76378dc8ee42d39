"""Turn a computation's accesses to a partitioned variable into accesses to its parts.

    %v = "tf.TPUPartitionedInputV2"(%a, %b)            %0 = "tf.ReadVariableOp"(%a)
    %x = "tf.ReadVariableOp"(%v)                =>     %1 = "tf.ReadVariableOp"(%b)
    "tf_device.cluster_func"(%x)                       %x = "tf.TPUPartitionedInputV2"(%0, %1)
                                                       "tf_device.cluster_func"(%x)

A write becomes a `tf.TPUPartitionedOutputV2` and a write to each part. Only computations with
`use_spmd_for_xla_partitioning` are touched.
"""

from bisect import bisect_right

from tfopt.analysis.resource_aliases import UNKNOWN
from tfopt.dialects.tf.locality import device_of, is_composite
from tfopt.dialects.tf.tpu_names import MAX_CORES, PARTITIONED_INPUT, PARTITIONED_OUTPUT, PARTITIONING
from tfopt.dialects.tf.variable_names import READ, WRITE
from tfopt.dialects.tf_device import CLUSTER_FUNC, PARALLEL_EXECUTE
from tfopt.dialects.tf_device.launches import inline_body
from tfopt.dialects.tf_device.variable_ids import VariableIds
from tfopt.ir import FALSE, Builder, Operation, StringAttr, Value
from tfopt.passes.cluster_functions.parameters import only_assignment
from tfopt.passes.device.sharding import strings

_HARMLESS = (READ, PARTITIONED_INPUT, "tf.Identity", "tf.VariableShape")
_ON_HOST = "TPUPartitionedInputV2 variable used in outside compiled code is only supported with"


def run(function: Operation) -> bool:
    computations = [op for op in function.walk(CLUSTER_FUNC) if op.flag("use_spmd_for_xla_partitioning")]
    if not computations:
        return False
    writes = _Writes(function)
    for computation in computations:
        parallel = computation.enclosing(PARALLEL_EXECUTE)
        for result in (parallel or computation).results:
            if (write := only_assignment(result)) and (variable := _partitioned(write.operands[0])):
                _write_parts(write, variable, computation)
        for index in range(len(computation.operands)):
            read = computation.operands[index].defined_by(READ)
            if read and (variable := _partitioned(read.operands[0])):
                _read_parts(read, variable, read if writes.may_come_between(variable, read) else variable)
        if parallel is not None and len(parallel.regions) == 1:
            if len(parallel.body.ops()) != 2:
                raise parallel.error("Expected 2 ops in parallel_execute.")
            inline_body(parallel)
    return True


class _Writes:
    """Where in a function each variable may be written, from before the pass changes anything."""

    def __init__(self, function: Operation) -> None:
        self._variables = VariableIds(function)
        self._positions = {op: position for position, op in enumerate(function.walk(post_order=True))}
        self._by_variable: dict[int | None, list[int]] = {}
        """Under None are the writes to all variables."""
        for op, position in self._positions.items():
            if not op.regions and op.name not in _HARMLESS and (used := self._variables.used_by(op)):
                for variable in (*used, None):
                    self._by_variable.setdefault(variable, []).append(position)

    def may_come_between(self, partitioned: Operation, read: Operation) -> bool:
        last = partitioned.block.ancestor_of(read) if partitioned.block else None
        if last not in self._positions or partitioned not in self._positions:
            return True
        start, end = self._positions[partitioned], self._positions[last]
        variables = self._variables.behind(partitioned.result)
        for variable in [None] if UNKNOWN in variables else [UNKNOWN, *variables]:
            positions = self._by_variable.get(variable, [])
            if bisect_right(positions, start) < bisect_right(positions, end):
                return True
        return False


def _partitioned(handle: Value) -> Operation | None:
    """The op that joins the handle from parts, if the type of each is known."""
    op = handle.defined_by(PARTITIONED_INPUT)
    return op if op and op.operands and all(len(type.subtypes) == 1 for type in op.operand_types) else None


def _write_parts(write: Operation, variable: Operation, computation: Operation) -> None:
    is_packed, count = variable.flag("is_packed"), len(variable.operands)
    cores = computation.integer("num_cores_per_replica", None if is_packed else count)
    if cores is None:
        raise variable.op_error("num cores per replica unavailable")
    if count != (expected := 1 if is_packed else cores):
        raise variable.op_error(f"expects {expected} operands but found {count}")
    if not 1 <= cores <= MAX_CORES:
        raise computation.op_error(f"requires 'num_cores_per_replica' to be from 1 to {MAX_CORES:,}")
    parts = list(variable.operands) * (cores if is_packed else 1)
    builder = Builder.before(write)
    types = [part.type.subtypes[0] for part in parts]
    attributes = variable.attributes.only(*PARTITIONING)
    split = builder.at(computation.where).op(PARTITIONED_OUTPUT, write.operands[1:], types, attributes)
    for part, value in zip(parts, split.results, strict=True):
        builder.op(WRITE, [part, value], (), {"validate_shape": FALSE})
    write.erase()


def _read_parts(read: Operation, variable: Operation, anchor: Operation) -> None:
    builder = Builder.before(anchor, read.where)
    reads = {
        part: builder.value(READ, [part], part.type.subtypes[0]) for part in dict.fromkeys(variable.operands)
    }
    parts = [reads[part] for part in variable.operands]
    attributes = variable.attributes.only("is_packed", *PARTITIONING)
    joined = builder.at(variable.where).value(PARTITIONED_INPUT, parts, read.result.type, attributes)
    read.result.replace_uses(joined, only=lambda user: user.name == CLUSTER_FUNC)
    if read.has_uses():
        _check_host_may_read(variable)
    read.replace_with(parts[:1])
    if not variable.has_uses():
        variable.erase()


def _check_host_may_read(variable: Operation) -> None:
    """The host reads only the first part, so that must be the whole value."""
    text = variable.attr("_XlaSharding", StringAttr)
    try:
        sharding = None if text is None else strings.decode_binary(text.data)
    except strings.Malformed:
        sharding = None
    if sharding is None or sharding.kind != strings.REPLICATED:
        raise variable.op_error(f"{_ON_HOST} REPLICATED sharding")
    if variable.flag("is_packed") or any(is_composite(device_of(part)) for part in variable.operands):
        raise variable.op_error(
            f"{_ON_HOST} UNPACKED ops (wrap value in tf.identity ordisable packing in TPUStrategy)"
        )
