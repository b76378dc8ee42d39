"""Devices mean nothing to a run: replicas and parallel regions run here, one after another."""

from collections.abc import Sequence

from tfopt.dialects.tf_device import TF_DEVICE, packed_inputs, replica_count
from tfopt.interpreter.data import Datum
from tfopt.interpreter.machine import AS_WRITTEN
from tfopt.interpreter.planning import EXECUTION, Action, Captured, Planner
from tfopt.ir import Operation


@TF_DEVICE.on(EXECUTION, "launch_func remote_run")
def plan_call(op: Operation, planner: Planner) -> Action:
    return planner.function(op, op.attr("func") or op.attr("callee"))


@TF_DEVICE.on(EXECUTION, "parallel_execute")
def plan_parallel_regions(op: Operation, planner: Planner) -> Action:
    bodies, machine = list(map(planner.region, op.regions)), planner.machine

    def run(_: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
        machine.had_choice = True
        in_order = bodies if machine.order == AS_WRITTEN else reversed(bodies)
        given = {body: body((), captured) for body in in_order}
        return [datum for body in bodies for datum in given[body]]

    return run


@TF_DEVICE.on(EXECUTION, "replicate")
def plan_replicas(op: Operation, planner: Planner) -> Action:
    body, count = planner.region(op.regions[0]), replica_count(op)
    replicated = len(op.operands) - len(packed_inputs(op))

    def run(operands: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
        packed = operands[replicated:]
        given = []
        for replica in range(count):
            planner.machine.count_trip(op)
            given.append(body([*operands[replica:replicated:count], *packed], captured))
        return [datum for of_replicas in zip(*given, strict=True) for datum in of_replicas]

    return run
