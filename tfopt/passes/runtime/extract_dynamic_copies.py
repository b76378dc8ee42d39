"""Move each `tf.TPUCopyWithDynamicShape` from its launch on the host to a launch on the TPU.

    launch "HOST_0" {                               %0 = launch "HOST_0" { "tf.Cast"(%x) }
      %0 = "tf.Cast"(%x)                      =>    launch "CORE_0" { "tf.TPUCopyWithDynamicShape"(%0, %n) }
      "tf.TPUCopyWithDynamicShape"(%0, %n) }

Each must be directly in a launch on the first host. One whose results are used inside that launch stays.
"""

from collections.abc import Sequence

from tfopt.dialects.tf_device import LAUNCH
from tfopt.dialects.tf_device.launches import with_results, wrap_in_launch
from tfopt.ir import Builder, Operation, Value
from tfopt.ir.symbols import nearest_module
from tfopt.passes.device.assignment import core_alias, first_cpu, first_tpu, host_alias


def run(function: Operation) -> bool:
    copies = function.walk("tf.TPUCopyWithDynamicShape")
    if not copies:
        return False
    for copy in copies:
        _launch_of(copy)
    module = nearest_module(function) or function
    targets = {first_cpu(module): first_tpu(module), host_alias(0): core_alias(0)}
    for copy in copies:
        if (device := _launch_of(copy).string("device", "")) not in targets:
            raise copy.error(f"TPUCopyWithDynamicShapeOp's device is not a recognized host 0: {device}")
    movable: dict[Operation, list[Operation]] = {}
    for copy in copies:
        if set(copy.users()) <= {_launch_of(copy).body.terminator}:
            movable.setdefault(_launch_of(copy), []).append(copy)
    for launch, moved in movable.items():
        device = targets[launch.string("device", "")]
        _move_out(moved, launch)
        for copy in moved:
            wrap_in_launch(copy, device)
    return bool(movable)


def _launch_of(copy: Operation) -> Operation:
    if copy.parent is None or copy.parent.name != LAUNCH:
        raise copy.error("TPUCopyWithDynamicShapeOp is not in a launch")
    return copy.parent


def _move_out(copies: Sequence[Operation], launch: Operation) -> None:
    """Each goes directly after the launch, so later ones come first."""
    old, moved = launch.body.terminator.operands, set(copies)
    kept = [value for value in old if value.op not in moved]
    needed = [value for copy in copies for value in copy.operands if value.block is launch.body]
    returned = list(dict.fromkeys([*kept, *needed]))
    rebuilt = with_results(launch, returned)
    rebuilt.attributes = launch.attributes.only("device")
    outside: dict[Value, Value] = dict(zip(returned, rebuilt.results, strict=True))
    for copy in copies:
        Builder.after(rebuilt).insert(copy)
        copy.set_operands(outside.get(operand, operand) for operand in copy.operands)
    launch.replace_with(outside.get(value, value) for value in old)
