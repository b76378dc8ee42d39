"""Move the marked ops of each cluster to a host launch, which runs beside it and exchanges values with it.

    "tf_device.cluster"() ({                           "tf_device.parallel_execute"() ({
      %0 = "tf.Relu"(%x)                                 launch { %a = "tf._XlaRecvAtHost"(%key)
      %1 = "tf.PyFunc"(%0)                     =>                 %b = "tf.PyFunc"(%a)
        {_xla_outside_compilation = "0"}                          "tf._XlaSendFromHost"(%b, %key) }
      %2 = "tf.Neg"(%1) ... })                         }, {
                                                         cluster { %0 = "tf.Relu"(%x)
                                                                   %1 = "tf._XlaHostComputeMlir"(%0) ... } })

A conditional or a loop around marked ops gets a twin on the host, which follows the device's decisions. An op
with `_xla_map_outside_compilation` runs on the host of each core, on that core's shard.
"""

from collections.abc import Sequence

from tfopt.dialects.tf.tpu_names import OUTSIDE_COMPILATION
from tfopt.dialects.tf_device import CLUSTER, PARALLEL_EXECUTE
from tfopt.dialects.tf_device.launches import launch_of_block, region_of, returned_by, with_results
from tfopt.ir import Builder, Operation, Value
from tfopt.ir.diagnostic import attempt_each
from tfopt.passes.device.assignment import devices_of, hosts_of
from tfopt.passes.outside_compilation.extract.channels import Channels
from tfopt.passes.outside_compilation.extract.scanning import Scan
from tfopt.passes.outside_compilation.extract.twins import make_twins
from tfopt.passes.outside_compilation.marks import MAPPED, is_marked, is_sendable


def run(module: Operation) -> bool:
    marked = list(filter(is_marked, module.walk(post_order=True)))
    for op in marked:
        if any(map(is_marked, op.ancestors())):
            raise op.op_error(
                f"An op marked for outside compilation (having attribute {OUTSIDE_COMPILATION}) has an "
                "ancestor marked for outside compilation."
            )
    devices = devices_of(module)
    _check_mapping([op for op in marked if op.enclosing(CLUSTER)])
    has_tpus = any(device.type == "TPU" for device in devices)

    def extract_marked(cluster: Operation) -> None:
        if any(map(is_marked, cluster.regions[0].walk())):
            _extract(cluster, hosts_of(cluster, devices), has_tpus)

    attempt_each(extract_marked, module.walk(CLUSTER, post_order=True))
    _unmark(module)
    for cluster in module.walk(CLUSTER, post_order=True):
        for type in cluster.result_types:
            if not is_sendable(type):
                raise cluster.error(
                    "The ExtractHeadTailOutsideCompilation pass produced a Device cluster with a result "
                    f"with a non-XLA type: '{type}'"
                )
    return True


def _check_mapping(marked: Sequence[Operation]) -> None:
    for op in marked:
        if op.has_attr(MAPPED) != marked[0].has_attr(MAPPED):
            raise op.op_error(
                "Cannot mix map_outside_compilation with ordinary outside_compilation in the same graph."
            )
        if op.has_attr(MAPPED) and op.parent is not op.enclosing(CLUSTER):
            raise op.op_error("map_outside_compilation inside control flow is not implemented.")


def _unmark(root: Operation) -> None:
    for op in root.walk():
        op.remove_attr(OUTSIDE_COMPILATION, MAPPED)


def _extract(cluster: Operation, hosts: Sequence[str], has_tpus: bool) -> None:
    channels = Channels(cluster, len(hosts), has_tpus)
    make_twins(channels)
    host_values = Scan(channels, Builder(channels.hosts[0].block)).move_from(cluster.body)
    for op in filter(is_marked, cluster.regions[0].walk()):
        assert op.parent is not None
        raise op.op_error(
            f"is marked for outside compilation, but cannot leave the '{op.parent.name}' around it"
        )
    channels.erase_if_unused()
    launches = [
        launch_of_block(host.block, device, () if core else host_values, cluster.where)
        for core, (host, device) in enumerate(zip(channels.hosts, hosts, strict=True))
    ]
    old_values, on_host = returned_by(cluster), set(host_values)
    device_values = [value for value in old_values if value not in on_host]
    parts = [*launches, with_results(cluster, device_values)]
    values = [*host_values, *device_values]
    regions = [region_of(part) for part in parts]
    parallel = Builder.before(cluster).op(PARALLEL_EXECUTE, (), [each.type for each in values], {}, regions)
    results: dict[Value, Value] = {}
    for value, result in zip(values, parallel.results, strict=True):
        results.setdefault(value, result)
    cluster.replace_with(results[value] for value in old_values)
    _unmark(parallel)
