"""Moving each part of a training step into a function of its own."""

from typing import NamedTuple

from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.dialects.tf.replication import COMPILATION_STATUS, REPLICATION_INFO
from tfopt.dialects.tf.tpu_names import COMPILATION_RESULT
from tfopt.ir import Builder, Operation, SymbolRefAttr, clone
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.embedding.parts import Parts, is_on_tpu
from tfopt.passes.embedding.seeds import TrainingStep
from tfopt.rewrite.outlining import outline_ops, values_entering, values_leaving

CALL = "tf.StatefulPartitionedCall"


class PartCalls(NamedTuple):
    """The calls that are left in the body, in order."""

    host: Operation
    forward: Operation
    core: Operation
    backward: Operation


def outline_parts(step: TrainingStep, parts: Parts, symbols: SymbolTable, prefix: str = "") -> PartCalls:
    block, where = step.body.body, symbols.module.where
    anchor = next(iter(parts.non_tpu), block.terminator)
    calls: list[Operation] = []
    for name, members in parts._asdict().items():
        outputs = values_leaving(list(members))
        builder = Builder.after(calls[-1], where) if calls else Builder.before(anchor, where)
        call = builder.op(CALL, values_entering(list(members)), [output.type for output in outputs])
        function = outline_ops(prefix + name, [op for op in block if op in members], call, outputs)
        function.body.terminator.where = step.body.where
        function.set_attr("sym_visibility", "private")
        name = symbols.insert(function)
        call.attributes = call_attributes(SymbolRefAttr(name))
        if calls and members and step.status is not None:
            start = Builder.at_start(function.body)
            start.insert(clone(step.metadata)).set_attr(REPLICATION_INFO, "")
            start.insert(clone(step.status))
            rename_group(function, step.group + name)
        calls.append(call)
    return PartCalls(*calls)


def rename_group(function: Operation, group: str) -> None:
    """Make the TPU ops that are directly in the function a replicated computation of their own."""
    for op in function.body:
        if is_on_tpu(op):
            op.set_attr(REPLICATION_INFO, group)
        if op.name == COMPILATION_RESULT:
            op.set_attr(COMPILATION_STATUS, group)
