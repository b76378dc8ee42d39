"""Replace each TPU `tf_device.cluster_func` by ops that compile its callee and run it on each core.

    %y = "tf_device.cluster_func"(%x)              %status, %key = launch "CPU:0" { "tf._TPUCompileMlir"() }
        {func = @f, _replication_info = "a"}   =>  launch "CPU:0" { "tf.TPUCompileSucceededAssert"(%status) }
                                                   %y = launch "TPU:0" { "tf.TPUExecute"(%x, %key) }

The compile holds the callee, and all that it reaches, as text. With several cores a replica, inputs are split
and outputs joined as their shardings say, around a `tf_device.parallel_execute`. An enclosing replicate
learns the devices of each replica. A cluster without `_replication_info` is left alone, and no function is
changed.
"""

from collections.abc import Sequence
from functools import cache

from tfopt.dialects.tf.replication import COMPILATION_STATUS, REPLICATION_INFO, check_replication
from tfopt.dialects.tf.tpu_names import (
    COMPILATION_RESULT,
    COMPILE,
    EXECUTE,
    PARTITIONED_INPUT,
    PARTITIONED_OUTPUT,
)
from tfopt.dialects.tf_device import CLUSTER_FUNC, PARALLEL_EXECUTE, REPLICATE, replica_count
from tfopt.dialects.tf_device.launches import (
    inline_body,
    launch_of_block,
    region_of,
    returned_values,
    wrap_in_launch,
)
from tfopt.ir import I64, STRING, Block, Builder, Operation, Region, StringAttr, TensorType, Value
from tfopt.ir.symbols import SymbolTables
from tfopt.passes.device.assignment import (
    CORES_PER_REPLICA,
    Assignment,
    assign_for,
    core_alias,
    devices_of,
    host_alias,
)
from tfopt.passes.runtime.tpu_rewrite.embedded import embedded_module
from tfopt.passes.runtime.tpu_rewrite.inputs import deal_inputs
from tfopt.passes.runtime.tpu_rewrite.metadata import build_metadata, metadata_attribute
from tfopt.passes.runtime.tpu_rewrite.outputs import Outputs

_STATUS_TYPE, _PROGRAM_TYPE = TensorType((), STRING), TensorType([3], STRING)


def run(module: Operation, *, tpu_compile_metadata_debug: bool = False) -> bool:
    rewriter = _ClusterRewriter(module, tpu_compile_metadata_debug)
    for cluster in module.walk(CLUSTER_FUNC):
        check_replication(cluster)
        if cluster.string(REPLICATION_INFO) is not None:
            rewriter.rewrite(cluster)
    rewriter.erase_compilation_results()
    return True


class _ClusterRewriter:
    def __init__(self, module: Operation, as_text: bool) -> None:
        self._devices = devices_of(module)
        self._as_text = as_text
        self._symbols = SymbolTables()
        self._embedded = cache(embedded_module)
        self._results: dict[str, list[Operation]] = {}
        for op in module.walk(COMPILATION_RESULT):
            if (group := op.string(COMPILATION_STATUS)) is None:
                raise op.op_error(f"missing '{COMPILATION_STATUS}'")
            self._results.setdefault(group, []).append(op)

    def rewrite(self, cluster: Operation) -> None:
        frame = _checked_frame(cluster)
        replicate = cluster.enclosing(REPLICATE)
        cores = cluster.integer(CORES_PER_REPLICA)
        if cores is None:
            raise cluster.op_error(f"requires attribute '{CORES_PER_REPLICA}'")
        assignment = assign_for(cluster, self._devices, replica_count(replicate) if replicate else 1, cores)
        callee = self._symbols.function(cluster, cluster.attr("func"))
        if callee is None:
            raise cluster.op_error("needs a function to compile")
        metadata = build_metadata(cluster, callee, assignment)
        text = self._embedded(callee, self._symbols)
        outputs = Outputs(cluster, [each.sharding for each in metadata.retvals], cores)
        _check_alone(cluster, frame)

        builder = Builder.before(frame, cluster.where)
        attributes = {"metadata": metadata_attribute(metadata, text, self._as_text), "mlir_module": text}
        shapes = [_shape_of(builder, each) for each in cluster.operands if each.type.static_shape is None]
        compile = builder.op(COMPILE, shapes, [_STATUS_TYPE, *[_PROGRAM_TYPE] * cores], attributes)
        status, *programs = wrap_in_launch(compile, assignment.compiler).results
        for placeholder in frame.walk("tf._XlaCompileMlirPlaceholderProgramKey"):
            placeholder.replace_with(programs[:1])
        self._assert_success(builder, cluster, status, assignment.compiler)

        inputs = deal_inputs(builder, cluster, [each.sharding for each in metadata.args], cores)
        regions = []
        for core, program in enumerate(programs):
            producer = cluster.attributes.only("_producer_name")
            execute = Operation(
                EXECUTE, [*inputs[core], program], outputs.types_on(core), producer, cluster.where
            )
            device, body = core_alias(core) if replicate else assignment.tpus[0][core], Block()
            body.append(execute)
            regions.append(region_of(launch_of_block(body, device, execute.results, frame.where)))
        _replace_frame(frame, cluster, regions, outputs)
        if replicate:
            _set_devices(replicate, assignment)

    def _assert_success(self, builder: Builder, cluster: Operation, status: Value, compiler: str) -> None:
        """An identity for each `tf.TPUCompilationResult` keeps its name for whoever fetches it."""
        last = status
        for op in self._results.get(cluster.string(REPLICATION_INFO, ""), ()):
            device = {"device": StringAttr(op.string("device") or compiler)}
            last = builder.at(op.where).value("tf.Identity", [last], last.type, device)
            if op.enclosing("func.func") is cluster.enclosing("func.func"):
                op.result.replace_uses(status)
        wrap_in_launch(builder.op("tf.TPUCompileSucceededAssert", [last]), compiler)

    def erase_compilation_results(self) -> None:
        for op in (op for ops in self._results.values() for op in ops):
            if op.has_uses():
                error = op.error("uses remain post rewrite")
                for user in op.users():
                    error.note(user.where, "remaining user")
                raise error
            op.erase()


def _checked_frame(cluster: Operation) -> Operation:
    """The `parallel_execute` that holds the cluster, or else the cluster itself."""
    frame = cluster.enclosing(PARALLEL_EXECUTE) or cluster
    if frame not in (cluster, cluster.parent):
        raise cluster.error("The ParallelExecute ancestor of a ClusterFunc must be its direct parent.")
    for op in (op for user in frame.users() for op in user.users() if op.name == PARTITIONED_OUTPUT):
        raise op.error("Input of TPUPartitionedOutputV2 must be in tpu computation.")
    for producer in dict.fromkeys(operand.op for operand in cluster.operands):
        for operand in producer.operands if producer else ():
            if partitioned := operand.defined_by(PARTITIONED_INPUT):
                raise partitioned.error("Output of TPUPartitionedInputV2 must be in tpu computation.")
    is_process = [region.entry.ops()[0].name == "tf_device.launch_func" for region in frame.regions]
    if sum(is_process) > 2 or any(is_process[sum(is_process) :]):
        raise frame.error("contains invalid number of non TPU Process")
    return frame


def _check_alone(cluster: Operation, frame: Operation) -> None:
    if frame is not cluster and cluster.block is not None and len(cluster.block.ops()) != 2:
        raise cluster.op_error("must be the only op in its region of a parallel_execute")


def _shape_of(builder: Builder, value: Value) -> Value:
    return builder.value("tf.Shape", [value], TensorType([None], I64))


def _replace_frame(frame: Operation, cluster: Operation, cores: Sequence[Region], outputs: Outputs) -> None:
    """Put the cores' regions in the place of the cluster's, and point the old results at the new ones."""
    own = cluster.block.region if cluster.block else None
    regions = [each for old in frame.regions for each in (cores if old is own else [old])] or list(cores)
    standing_for = returned_values(frame) if frame is not cluster else cluster.results
    types = [type for region in regions for type in region.entry.terminator.operand_types]
    counts = [len(region.entry.terminator.operands) for region in regions]
    is_other = [old is not own for old in frame.regions for _ in old.entry.terminator.operands]
    parallel = Builder.before(frame).op(PARALLEL_EXECUTE, (), types, regions=regions)
    results = iter(parallel.results)
    given = {
        region: [next(results) for _ in range(count)] for region, count in zip(regions, counts, strict=True)
    }
    others = iter([value for region in regions if region not in cores for value in given[region]])

    outer: dict[Value, list[Value]] = {result: [] for result in cluster.results}
    for result, inner in zip(frame.results, standing_for, strict=True):
        if is_other and is_other[result.index]:
            result.replace_uses(next(others))
        elif inner in outer:
            outer[inner].append(result)
        else:
            result.replace_uses(inner)
    outputs.replace(outer, [given[region] for region in cores], frame, parallel)

    found = (operand.defined_by(PARTITIONED_INPUT) for operand in cluster.operands if operand.has_one_use())
    partitioned = list(filter(None, found))
    for op in (frame, *partitioned):
        op.erase()
    if len(regions) == 1:
        inline_body(parallel)


def _set_devices(replicate: Operation, assignment: Assignment) -> None:
    devices: dict[str, Sequence[str]] = {}
    for alias, table in ((core_alias, assignment.tpus), (host_alias, assignment.hosts)):
        devices |= {alias(core): names for core, names in enumerate(zip(*table, strict=True))}
    replicate.set_attr("devices", devices)
