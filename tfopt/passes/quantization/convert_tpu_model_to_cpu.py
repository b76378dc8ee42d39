"""Strip the ops that replicate, batch and launch work on a TPU, so that the model runs on a CPU.

    "tf.TPUPartitionedCall"(%x, %ordinal) {f = @f}     =>     "tf.PartitionedCall"(%x) {f = @f}

A `tf.BatchFunction` becomes such a call too. `-inline` then inlines both. Identities go unless a terminator
or an op of another dialect uses them.
"""

from tfopt.analysis.calls import callee_of
from tfopt.dialects.tf.identities import bypass_among_tf_ops
from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.ir import ArrayAttr, Operation, functions
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

RULES = RuleSet()
RULES.on("tf.Identity")(bypass_among_tf_ops)


def run(module: Operation) -> bool:
    if not apply_greedily(module, RULES):
        raise module.error("quant-convert-tpu-model-to-cpu pattern conversion did not converge.")
    return True


@RULES.on()
def drop_replication_mark(op: Operation, rewriter: Rewriter) -> Outcome:
    if not op.has_attr("_tpu_replicate"):
        return None
    op.remove_attr("_tpu_replicate")
    rewriter.modified(op)
    return EDITED


@RULES.on("tf.TPUReplicateMetadata", "tf.TPUCompilationResult", "tf.TPUOrdinalSelector")
def erase_plumbing(op: Operation, rewriter: Rewriter) -> Outcome:
    if op.has_uses():
        return None
    rewriter.erase(op)
    return EDITED


@RULES.on("tf.TPUReplicatedInput", "tf.TPUReplicatedOutput")
def keep_first_replica(op: Operation, rewriter: Rewriter) -> Outcome:
    return [op.operands[0]] * len(op.results) if op.operands else None


@RULES.on("tf.TPUPartitionedCall")
def call_on_cpu(op: Operation, rewriter: Rewriter) -> Outcome:
    callee = callee_of(op, rewriter.symbols)
    if callee is None or len(types := functions.type_of(callee).results) != len(op.results):
        raise op.op_error("needs a callee with as many results as it has itself")
    attributes = call_attributes(op.attributes["f"]) | op.attributes.only("arg_attrs", "res_attrs")
    return rewriter.op("tf.PartitionedCall", op.operands[:-1], types, attributes).results


@RULES.on("tf.BatchFunction")
def call_without_batching(op: Operation, rewriter: Rewriter) -> Outcome:
    attributes = call_attributes(op.attributes["f"]) | {"arg_attrs": ArrayAttr(), "res_attrs": ArrayAttr()}
    return rewriter.op("tf.PartitionedCall", op.operands, op.result_types, attributes).results
