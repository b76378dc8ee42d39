"""Let a TPU program read and update its variables itself, which spares copying them.

    %x = "tf.ReadVariableOp"(%v)
    %y = launch { "tf.TPUExecute"(%x, %key) }    =>    launch { "tf.TPUExecuteAndUpdateVariables"(%v, %key) }
    "tf.AssignVariableOp"(%v, %y)

Outside a replicate, the variable must be on the launch's device or a composite one. A read or an assignment
stays if an op between it and the program, or in a region that runs beside the program, may take the variable.
"""

from functools import partial

from tfopt.analysis.resource_aliases import AliasAnalysis
from tfopt.analysis.shared_handles import SharedHandles
from tfopt.dialects.tf.locality import device_of, is_composite
from tfopt.dialects.tf.tpu_names import EXECUTE
from tfopt.dialects.tf.variable_names import READ, WRITE
from tfopt.dialects.tf_device import LAUNCH, PARALLEL_EXECUTE, REPLICATE
from tfopt.dialects.tf_device.launches import launched, returned_values, stop_returning
from tfopt.ir import ArrayAttr, Builder, Operation, Value
from tfopt.ir.block import ops_in
from tfopt.ir.diagnostic import attempt_each
from tfopt.ir.functions import functions_in
from tfopt.opdefs.type_rules import is_resource
from tfopt.passes.runtime.accesses import FunctionAccesses


def run(module: Operation) -> bool:
    if not module.walk(EXECUTE):
        return False
    analysis = AliasAnalysis(module)
    shared = SharedHandles(module, analysis)

    def merge_in(function: Operation) -> None:
        accesses = FunctionAccesses(analysis.of(function), partial(shared.ids, function))
        for launch in function.walk(LAUNCH):
            if (execute := launched(launch, [EXECUTE])) and (anchor := _anchor(launch)):
                _Merge(execute, launch, anchor, accesses).run()

    attempt_each(merge_in, functions_in(module))
    return True


def _anchor(launch: Operation) -> Operation | None:
    """The op that stands for the launch among the reads and the assignments."""
    parent, block = launch.parent, launch.block
    if parent is None or block is None or parent.name != PARALLEL_EXECUTE:
        return launch
    return parent if block.wrapped_op() is launch else None


class _Merge:
    def __init__(
        self, execute: Operation, launch: Operation, anchor: Operation, accesses: FunctionAccesses
    ) -> None:
        self._execute = execute
        self._launch = launch
        self._anchor = anchor
        self._accesses = accesses

    def run(self) -> None:
        found = enumerate(operand.defined_by(READ) for operand in self._execute.operands)
        reads = {position: read for position, read in found if read and self._is_candidate(read)}
        if not reads or len({read.operands[0] for read in reads.values()}) < len(reads):
            return
        reads = self._current(reads)
        updates = self._updates({read.operands[0] for read in reads.values()}) if reads else None
        if updates is not None:
            self._rewrite(reads, updates)

    def _is_candidate(self, read: Operation) -> bool:
        if read.block is not self._anchor.block:
            return False
        if self._anchor.parent is not None and self._anchor.parent.name == REPLICATE:
            return True
        device = device_of(read.operands[0])
        return device == self._launch.string("device", "") or is_composite(device)

    def _current(self, reads: dict[int, Operation]) -> dict[int, Operation]:
        """The reads whose variable nothing else may use, from then until the end of the program."""
        others = ops_in(self._anchor.regions) if self._anchor is not self._launch else []
        beside = self._accesses.among(op for op in others if op is not self._launch)
        block = self._accesses.around(self._anchor)
        first = block.first(reads.values())
        return {
            position: read
            for position, read in reads.items()
            if not self._accesses.aliases.is_unknown(read.operands[0])
            and not block.may_take(read.operands[0], after=read, before=self._anchor)
            and not beside.may_take(read.operands[0])
            and not block.repeats(read, since=first)
        }

    def _updates(self, resources: set[Value]) -> dict[Value, Operation] | None:
        """The assignment of a result that can be merged, by resource. None if a resource has two."""
        updates: dict[Value, Operation] = {}
        for result in self._outer_results():
            match result.uses():
                case [(user, 1)] if user.name == WRITE and user.operands[0] in resources:
                    if updates.setdefault(user.operands[0], user) is not user:
                        return None
        anchor, block = self._anchor, self._accesses.around(self._anchor)
        return {
            resource: assign
            for resource, assign in updates.items()
            if assign.block is anchor.block and not block.may_take(resource, after=anchor, before=assign)
        }

    def _outer_results(self) -> list[Value]:
        """The anchor's results that are the program's, in order."""
        pairs = zip(self._anchor.results, returned_values(self._anchor), strict=True)
        return [outer for outer, inner in pairs if inner.op in (self._launch, self._execute)]

    def _rewrite(self, reads: dict[int, Operation], updates: dict[Value, Operation]) -> None:
        execute, launch = self._execute, self._launch
        numbers = {result: number for number, result in enumerate(self._outer_results())}
        updated = {resource: numbers[assign.operands[1]] for resource, assign in updates.items()}
        update_indices = [updated.get(read.operands[0], -1) for read in reads.values()]
        operands = list(execute.operands)
        for position, operand in enumerate(operands):
            if position in reads:
                operands[position] = reads[position].operands[0]
            elif is_resource(operand.type) and position not in update_indices:
                raise execute.error(
                    f"operand #{position} is a resource that was neither read nor written to; "
                    "this resource potentially failed to be hoisted"
                )
        attributes = {
            "device_var_reads_indices": ArrayAttr.of_integers(reads),
            "device_var_updates_indices": ArrayAttr.of_integers(update_indices),
        }
        builder = Builder.before(execute, launch.where)
        merged = builder.op("tf.TPUExecuteAndUpdateVariables", operands, execute.result_types, attributes)
        execute.replace_with(merged.results)
        launch.body.terminator.where = launch.where

        outer_indices = {assign.operands[1].index for assign in updates.values()}
        block = self._accesses.around(self._anchor)
        for assign in updates.values():
            block.forget(assign)
            assign.erase()
        if self._anchor is not launch:
            stop_returning(self._anchor, outer_indices)
        stop_returning(launch, set(updated.values()))
        merged.erase_results(updated.values())
        for read in reads.values():
            block.merge(read.operands[0], into=self._anchor)
            if not read.has_uses():
                block.forget(read)
                read.erase()
