"""Gather the ops that have the same device into as few launches as their dependencies allow.

    %0 = "tf.Sin"(%x) {device = "gpu"}              %1 = "tf_device.launch"() <{device = "gpu"}> ({
    %2 = "tf.Neg"(%0)                        =>       %0 = "tf.Sin"(%x)
    %1 = "tf.Cos"(%0) {device = "gpu"}                ... })
                                                    %2 = "tf.Neg"(%1#0)

It works on the ops directly in each function and each island. A launch takes the place of its last op, and
the ops that need its results or its effects move after it. Existing launches stay as they are.
"""

from collections.abc import Sequence

from tfopt.analysis.dependencies import Dependencies, in_block_order, move_after
from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf_device import LAUNCHERS
from tfopt.dialects.tf_device.launches import launch_ops
from tfopt.ir import UNKNOWN_LOC, Block, Builder, Operation
from tfopt.ir.functions import functions_in


def run(module: Operation) -> bool:
    effects = SideEffects(module)
    changed = False
    for function in functions_in(module):
        dependencies = Dependencies(Ordering(effects, function))
        islands = [island.body for island in function.walk("tf_executor.island", post_order=True)]
        for block in [*function.regions[0].blocks, *islands]:
            for group in _groups(block, dependencies):
                _launch(in_block_order(group.ops), group.device, dependencies)
                changed = True
    return changed


class _Group:
    """Ops for one launch. It is open while later ops may still join it."""

    def __init__(self, device: str) -> None:
        self.device = device
        self.ops: list[Operation] = []
        self.is_open = True
        self.dependents: set[Operation] = set()
        self.dependent_devices: set[str] = set()


def _groups(block: Block, dependencies: Dependencies) -> list[_Group]:
    """The groups, in the order of their last ops."""
    devices = {
        op: device for op in block.ops()[:-1] if op.name not in LAUNCHERS and (device := op.string("device"))
    }
    last_ops = {device: op for op, device in devices.items()}
    latest: dict[str, _Group] = {}
    group_of: dict[Operation, _Group] = {}
    upstream: dict[Operation, set[_Group]] = {}
    for op in block if devices else ():
        needed = {group for group in upstream.pop(op, ()) if group.is_open}
        own = None
        if device := devices.get(op):
            own = latest.get(device)
            if own is None or not _may_join(op, own, group_of, latest, dependencies):
                if own is not None:
                    own.is_open = False
                own = latest[device] = _Group(device)
            own.ops.append(op)
            own.is_open = op is not last_ops[device]
            group_of[op] = own
        for group in needed - {own}:
            group.dependents.add(op)
            if device:
                group.dependent_devices.add(device)
        for later in dependencies.next_ops(op):
            upstream.setdefault(later, set()).update(needed, [own] if own else [])
    return [group for op, group in group_of.items() if op is group.ops[-1]]


def _may_join(
    op: Operation,
    group: _Group,
    group_of: dict[Operation, _Group],
    latest: dict[str, _Group],
    dependencies: Dependencies,
) -> bool:
    """Whether the op needs nothing that must come after the group."""
    for earlier in dependencies.ordering.predecessors(op):
        if earlier in group.dependents or (earlier.block is op.block and group.ops[-1].is_before(earlier)):
            return False
    if any(operand.op in group.dependents for inner in op.walk() for operand in inner.operands):
        return False
    others = (group_of.get(operand.op) for operand in op.operands if operand.op)
    return not any(
        other and other is latest[other.device] and other.device in group.dependent_devices
        for other in others
    )


def _launch(ops: Sequence[Operation], device: str, dependencies: Dependencies) -> None:
    dependents = dependencies.dependents_between(ops)
    if dependencies.lead_back(dependents, ops):  # through the launches of several other devices
        for op in ops:
            _launch([op], device, dependencies)
        return
    for op in ops:
        op.remove_attr("device")
    launch = launch_ops(ops, Builder.after(ops[-1]).at(UNKNOWN_LOC), device)
    dependencies.combine(ops, launch)
    move_after(dependents, launch)
