"""Replace each island that wraps a `tf_device.replicate` by one island for each replica.

    island wraps tf_device.replicate([%a, %b] as %x)             island { launch "/TPU:0" { "tf.Neg"(%a) } }
        {n = 2, devices = {CORE = ["/TPU:0", "/TPU:1"]}} {   =>  island { launch "/TPU:1" { "tf.Neg"(%b) } }
      launch "CORE" { "tf.Neg"(%x) } }

In each copy, launches get the replica's devices, embedding enqueue ops its number, and device ordinal
placeholders their value. A replicate inside another is left for a second run.
"""

from tfopt.dialects.tf.device_names import parse_device
from tfopt.dialects.tf.tpu_names import ENQUEUES
from tfopt.dialects.tf_device import LAUNCH, REPLICATE, operands_of_argument, replica_count, virtual_devices
from tfopt.dialects.tf_executor import wrapped_op
from tfopt.ir import (
    I64,
    ArrayAttr,
    Builder,
    DenseAttr,
    Operation,
    Region,
    StringAttr,
    TensorType,
    Value,
    clone_region,
)
from tfopt.passes.device.assignment import core_alias
from tfopt.passes.export import fanning
from tfopt.passes.export.replica_id_to_device_ordinal import REPLICA_ID

_PLACEHOLDER = "tf._TPUDeviceOrdinalPlaceholder"


def run(function: Operation, *, legacy_graph_export: bool = True) -> bool:
    wrapped = ((island, wrapped_op(island)) for island in fanning.graph_islands(function))
    found = [(island, op) for island, op in wrapped if op is not None and op.name == REPLICATE]
    for number, (island, replicate) in enumerate(found):
        branches = fanning.make_branches(island, _copies(replicate))
        count = len(replicate.body.terminator.operands)
        results = [branch.results[index] for index in range(count) for branch in branches]
        fanning.replace_island(island, branches, results)
        if legacy_graph_export:
            fanning.fetch_unused(branches)
        else:
            fanning.mark_parallel(branches, replicate, f"r{number}")
            fanning.split_branches(branches)
    return bool(found)


def _copies(replicate: Operation) -> list[Region]:
    inputs = {each: operands_of_argument(replicate, each.index) for each in replicate.body.arguments}
    copies = []
    for replica in range(replica_count(replicate)):
        mapping: dict[Value, Value] = {each: values[replica % len(values)] for each, values in inputs.items()}
        copies.append(clone_region(replicate.regions[0], mapping))
        for op in copies[-1].walk(LAUNCH, _PLACEHOLDER, *ENQUEUES, post_order=True):
            _specialize(op, replicate, replica)
    return copies


def _specialize(op: Operation, replicate: Operation, replica: int) -> None:
    if op.name == _PLACEHOLDER:
        ordinal = DenseAttr.of(TensorType((), I64), [_ordinal(op, replicate, replica)])
        op.replace_with([Builder.before(op).const(ordinal)])
    elif op.name != LAUNCH:
        op.set_attr(REPLICA_ID, replica)
    elif (device := _device(replicate, op.string("device", ""), replica)) is not None:
        op.set_attr("device", device)


def _device(replicate: Operation, alias: str, replica: int) -> str | None:
    devices = virtual_devices(replicate).get(alias)
    device = devices[replica] if isinstance(devices, ArrayAttr) else None
    return device.value if isinstance(device, StringAttr) else None


def _ordinal(placeholder: Operation, replicate: Operation, replica: int) -> int:
    if not replicate.has_attr("devices"):
        raise placeholder.op_error("devices attribute is not present in 'tf.device.replicate' op")
    alias = core_alias(placeholder.integer("logical_core", 0))
    name = _device(replicate, alias, replica)
    if name is None:
        raise placeholder.op_error(
            f"requires device ordinal from device {alias} to be present in 'tf.device.replicate' op"
        )
    device = parse_device(name)
    if device is None:
        raise placeholder.error(f"invalid device '{name}'")
    if device.id is None:
        raise placeholder.error(f"device '{name}' has no id")
    return device.id
