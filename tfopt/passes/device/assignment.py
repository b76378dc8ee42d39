"""Which TPU and which host each core of each replica gets, and where its program is compiled."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from tfopt.dialects.tf.device_lists import listed_devices
from tfopt.dialects.tf.device_names import DeviceName
from tfopt.dialects.tf.tpu_names import MAX_CORES
from tfopt.dialects.tf_device import REPLICATE
from tfopt.ir import ArrayAttr, Diagnostic, IntegerAttr, Operation, StringAttr, report
from tfopt.passes.device.topology import RANK, Topology, Unassignable

CORES_PER_REPLICA = "num_cores_per_replica"

_Item = TypeVar("_Item")


class Assignment(NamedTuple):
    """The tables go by replica, and then by core. There are `ids` only if there is a topology."""

    compiler: str
    tpus: list[list[str]]
    hosts: list[list[str]]
    ids: list[list[int]] | None


def core_alias(core: int) -> str:
    """What stands, inside a replicate, for that core of each replica."""
    return f"TPU_REPLICATED_CORE_{core}"


def host_alias(core: int) -> str:
    return f"TPU_REPLICATED_HOST_{core}"


def devices_of(module: Operation) -> list[DeviceName]:
    return [device for device, _ in listed_devices(module)]


def cores_of(cluster: Operation) -> int:
    cores = cluster.integer(CORES_PER_REPLICA, 1)
    if not 1 <= cores <= MAX_CORES:
        raise cluster.op_error(f"'{CORES_PER_REPLICA}' must be from 1 to {MAX_CORES:,}, got {cores}")
    return cores


def assign_for(op: Operation, devices: Sequence[DeviceName], replicas: int, cores: int) -> Assignment:
    """Assign devices as the attributes of a `cluster` or a `cluster_func` say."""
    topology, coordinates = op.attr("topology", StringAttr), op.attr("device_assignment", ArrayAttr)
    if topology is None:
        raise op.op_error("requires attribute 'topology'")
    if coordinates is None:
        raise op.op_error("requires attribute 'device_assignment'")
    numbers = []
    for index, item in enumerate(coordinates):
        if not isinstance(item, IntegerAttr):
            reason = f"bad 'device_assignment' attribute at index {index}, not an int"
            raise op.error(f"error in fetching tpu device coordinates: {reason}")
        numbers.append(item.value)
    try:
        return assign(devices, replicas, cores, topology.data, numbers)
    except Unassignable as reason:
        raise op.error(f"error in fetching TPU compilation/execution devices: {reason}") from None


def assign(
    devices: Sequence[DeviceName], replicas: int, cores: int, topology: bytes, coordinates: Sequence[int]
) -> Assignment:
    """Raises `Unassignable`."""
    systems = _systems(devices)
    by_task = _tpus_by_task(devices, systems)
    ids = None
    if topology:
        mesh = Topology(topology, by_task)
        if len(coordinates) != replicas * cores * RANK:
            raise Unassignable(
                "length of 'device_assignment' must be 'num_replicas' * 'num_cores_per_replica' * 4 "
                f"({replicas} * {cores} * 4), got {len(coordinates)}"
            )
        if cores < 1:
            raise Unassignable(f"'{CORES_PER_REPLICA}' must be positive, got {cores}")
        selected = mesh.select(coordinates)
        tpus, ids = list(selected.values()), _rows(list(selected), cores)
    else:
        tpus = _whole_mesh(by_task, replicas, cores, coordinates)
    hosts = [_host_of(tpu) for tpu in tpus]
    listed = set(devices)
    for host in hosts:
        if host not in listed:
            raise Unassignable(f"the host '{host}' is not among the devices")
    compiler = str(systems[0]._replace(type="CPU"))
    return Assignment(compiler, _rows([*map(str, tpus)], cores), _rows([*map(str, hosts)], cores), ids)


def hosts_of(cluster: Operation, devices: Sequence[DeviceName]) -> list[str]:
    """The host of each core of a cluster. Without TPUs there is a single one."""
    if cluster.enclosing(REPLICATE):
        return [host_alias(core) for core in range(cores_of(cluster))]
    if any(device.type == "TPU" for device in devices):
        return assign_for(cluster, devices, 1, cluster.integer(CORES_PER_REPLICA, 1)).hosts[0]
    cpus = [device for device in devices if device.type == "CPU" and not device.id]
    if not cpus:
        raise cluster.op_error("needs a host, but 'tf.devices' lists no CPU with id 0")
    chiefs = [device for device in cpus if device.job == "chief"]
    return [str(chiefs[-1] if chiefs else cpus[0])]


def first_tpu(module: Operation) -> str:
    return str(_first_tpu(module))


def first_cpu(module: Operation) -> str:
    """The host of the first TPU, listed or not."""
    return str(_host_of(_first_tpu(module)))


def _first_tpu(module: Operation) -> DeviceName:
    try:
        devices = devices_of(module)
    except Diagnostic as error:
        report(error)
        raise module.op_error("No available devices.") from None
    kind = "TPU_SYSTEM"
    try:
        systems = _systems(devices)
        kind = "TPU"
        tpus = _tpus_by_task(devices, systems)[0]
        if not tpus:
            raise Unassignable("no TPU devices found")
    except Unassignable as reason:
        raise module.op_error(f"error in fetching {kind} devices: {reason}") from None
    return tpus[0]


def _host_of(tpu: DeviceName) -> DeviceName:
    return tpu._replace(type="CPU", id=0)


def _rows(items: list[_Item], width: int) -> list[list[_Item]]:
    return [items[at : at + width] for at in range(0, len(items), width)]


def _systems(devices: Sequence[DeviceName]) -> list[DeviceName]:
    """The `TPU_SYSTEM` device of each task."""
    for device in devices:
        if None in device:
            raise Unassignable(f"'{device}' must have a job, a replica, a task, a type and an id")
    systems = [device for device in devices if device.type == "TPU_SYSTEM" and device.id == 0]
    if not systems:
        raise Unassignable("no TPU_SYSTEM devices found")
    first = systems[0]
    for other in systems:
        for parts, a, b in (("jobs", first.job, other.job), ("replicas", first.replica, other.replica)):
            if a != b:
                raise Unassignable(f"found TPU_SYSTEM devices with conflicting {parts} '{a}' and '{b}'")
    return sorted(systems)


def _tpus_by_task(devices: Sequence[DeviceName], systems: Sequence[DeviceName]) -> list[list[DeviceName]]:
    found: dict[DeviceName, list[DeviceName]] = {}
    for tpu in sorted(device for device in devices if device.type == "TPU"):
        found.setdefault(_host_of(tpu), []).append(tpu)
    by_task = [found.get(_host_of(system), []) for system in systems]
    expected = len(by_task[0])
    for tpus in by_task:
        if len(tpus) != expected:
            raise Unassignable(
                f"expected the number of TPU devices per host to be {expected}, got {len(tpus)}"
            )
    return by_task


def _whole_mesh(
    by_task: Sequence[Sequence[DeviceName]], replicas: int, cores: int, coordinates: Sequence[int]
) -> list[DeviceName]:
    """Without a topology, each TPU is a replica, or else only the first is used."""
    tpus = [tpu for task in by_task for tpu in task]
    if coordinates:
        raise Unassignable("'device_assignment' must not be set when 'topology' is not set")
    if replicas not in (1, len(tpus)):
        raise Unassignable(f"'num_replicas' must be equal to 1 or {len(tpus)}, got {replicas}")
    if cores != 1:
        raise Unassignable(f"'{CORES_PER_REPLICA}' must be equal to 1, got {cores}")
    if not tpus:
        raise Unassignable("no TPU devices found")
    return tpus[:replicas]
