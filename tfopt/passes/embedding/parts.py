"""Cutting a training step into host bookkeeping, the lookup, the dense computation and the update.

A part keeps its ops in the order in which they joined, which decides the order of its arguments and results.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tfopt.analysis.resource_aliases import resources_among
from tfopt.dialects.tf.replication import REPLICATION_INFO
from tfopt.dialects.tf.tpu_names import (
    ANNOTATE_DYNAMIC_SHAPES,
    MAX_CORES,
    REPLICATED_INPUT,
    REPLICATED_OUTPUT,
)
from tfopt.dialects.tf.variable_names import ACCESSES
from tfopt.dialects.tf_executor.islands import producers
from tfopt.ir import FALSE, Builder, IntegerAttr, Operation, StringAttr, Value, clone
from tfopt.ir.value import Use
from tfopt.passes.embedding.seeds import TrainingStep

Members = dict[Operation, None]


class Parts(NamedTuple):
    non_tpu: Members
    sc_forward: Members
    core_tpu: Members
    sc_backward: Members


def is_on_tpu(op: Operation | None) -> bool:
    return op is not None and op.has_attr(REPLICATION_INFO)


def find_parts(step: TrainingStep, *, is_sequencing: bool) -> Parts:
    """A value that crosses from one part's TPU ops to another's now leaves the TPU and enters it again."""
    cutter = _Cutter(step, is_sequencing)
    cutter.find_forward()
    cutter.find_backward()
    core = cutter.find_core()
    return Parts(cutter.find_rest(), cutter.forward, core, cutter.backward)


class _Cutter:
    def __init__(self, step: TrainingStep, is_sequencing: bool) -> None:
        self._step = step
        self._block = step.body.body
        self._is_sequencing = is_sequencing
        self._finished = {step.metadata, step.status, self._block.terminator}
        self.forward: Members = dict.fromkeys(step.forward)
        self.backward: Members = dict.fromkeys(step.backward)

    def find_forward(self) -> None:
        self._grow(self.forward, upward=True)
        for op in self.backward:
            if op in self.forward:
                raise op.op_error("is in the backwards pass, but the forwards pass depends on it")
        variables = [self._forward_variable(each) for each in resources_among(self._block.arguments)]
        for variable in filter(None, variables):
            for user in variable.users():
                if user.name not in ACCESSES:
                    raise user.op_error("unexpected user of output of TPUReplicatedInputOp")
            if any(user not in self.forward for user in variable.users()):
                del self.forward[variable]
                self._copy_for(self.forward, variable)
        for result in [result for op in self.forward if is_on_tpu(op) for result in op.results]:
            if uses := [use for use in result.uses() if is_on_tpu(use[0]) and use[0] not in self.forward]:
                self._bridge_from_forward(result, uses)
        self._finished.update(self.forward)

    def _forward_variable(self, argument: Value) -> Operation | None:
        """Check a resource argument, and return its replicated input if the forward part has that."""
        users = [user for user, _ in argument.uses() if user is not self._block.terminator]
        inputs = [user for user in users if user.name == REPLICATED_INPUT]
        for index, input in enumerate(inputs):
            if not input.flag("is_packed"):
                raise input.op_error("unexpected variable input, not packed")
            if index:
                raise input.op_error("unexpected multiple TPUReplicatedInputOp for single argument")
        used = f"resource input {argument.index} is used both"
        if len({user in self.forward for user in users}) > 1:
            raise self._step.body.op_error(f"{used} in the forwards and not forward passes dataset")
        if inputs and len(users) > 1:
            variable = "varible" if self._is_sequencing else "variable"  # as TensorFlow spells it
            raise self._step.body.op_error(f"{used} as a {variable} and not a variable")
        return inputs[0] if inputs and inputs[0] in self.forward else None

    def _bridge_from_forward(self, value: Value, uses: list[Use]) -> None:
        output, entered = self._bridge(value)
        self.forward[output] = None
        if annotation := value.defined_by(ANNOTATE_DYNAMIC_SHAPES):
            for user, _ in uses:
                if user not in self.backward:
                    raise user.op_error("expect all dynamic inputs consumed by backwards pass.")
            entered = Builder.after(entered).op(
                ANNOTATE_DYNAMIC_SHAPES, entered.results, [value.type], annotation.attributes
            )
            self.backward[entered] = None
        for user, index in uses:
            user.set_operand(index, entered.result)

    def find_backward(self) -> None:
        backward = self.backward
        self._grow(backward, downward=True)
        found = (operand.defined_by(REPLICATED_INPUT) for op in backward for operand in op.operands)
        inputs = list(filter(None, dict.fromkeys(found)))
        is_private = {input: all(user in backward for user in input.users()) for input in inputs}
        backward.update(dict.fromkeys(input for input in inputs if is_private[input]))
        for input in inputs:
            if not is_private[input]:
                self._copy_for(backward, input)
        consumers = [op for op in backward if is_on_tpu(op) and op.name != REPLICATED_INPUT]
        for value in dict.fromkeys(operand for op in consumers for operand in op.operands):
            if is_on_tpu(value.op) and value.op not in backward:
                _, input = self._bridge(value)
                backward[input] = None
                self._take_over(backward, value, input.result)
        self._finished.update(backward)

    def find_core(self) -> Members:
        seeds = [user for op in self.forward for user in self._users(op)]
        seeds += filter(is_on_tpu, self._block)
        core = dict.fromkeys(op for op in seeds if op not in self._finished)
        self._grow(core, upward=True, downward=True)
        self._finished.update(core)
        return core

    def find_rest(self) -> Members:
        rest = dict.fromkeys(op for op in self._block if op not in self._finished)
        last = self._block.terminator
        used = {operand for op in rest for operand in op.operands}
        for argument, returned in zip(self._block.arguments, last.operands, strict=False):
            if argument in used and returned is not argument and returned.op not in rest:
                raise last.op_error("non TPU ops do not divide state into two pieces.")
        return rest

    def _users(self, op: Operation) -> Iterable[Operation]:
        """A use inside a region counts as one by the op of the step that holds it."""
        return filter(None, map(self._block.ancestor_of, op.users()))

    def _grow(self, members: Members, *, upward: bool = False, downward: bool = False) -> None:
        queue = list(members)
        for op in queue:
            for other in (*(producers(op) if upward else ()), *(self._users(op) if downward else ())):
                if other not in members and other not in self._finished:
                    members[other] = None
                    queue.append(other)

    def _bridge(self, value: Value) -> tuple[Operation, Operation]:
        """A replicated output of the value, and a replicated input of that."""
        assert value.op is not None
        replicas = self._step.metadata.integer("num_replicas", 0)
        if not 1 <= replicas <= MAX_CORES:
            raise self._step.metadata.op_error(
                f"'num_replicas' must be from 1 to {MAX_CORES:,}, got {replicas}"
            )
        builder, device = Builder.after(value.op), {"device": StringAttr("")}
        output = builder.op(REPLICATED_OUTPUT, [value], [value.type] * replicas, device)
        settings = {"index": IntegerAttr(-1), "is_mirrored_variable": FALSE, "is_packed": FALSE, **device}
        return output, builder.op(REPLICATED_INPUT, output.results, [value.type], settings)

    def _copy_for(self, members: Members, input: Operation) -> None:
        copy = Builder.after(input).insert(clone(input))
        members[copy] = None
        self._take_over(members, input.result, copy.result)

    def _take_over(self, members: Members, old: Value, new: Value) -> None:
        """TensorFlow's sequencing moves only the first use. The others get the same value unbridged."""
        uses = [use for use in old.uses() if use[0] in members]
        for user, index in uses[:1] if self._is_sequencing else uses:
            user.set_operand(index, new)
