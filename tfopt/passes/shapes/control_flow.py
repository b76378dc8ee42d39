"""Calls and branches: types go into their functions or regions, and come back as results."""

from collections.abc import Sequence

from tfopt.analysis.calls import call_arguments, callee_of, defined_callee
from tfopt.ir import ArrayAttr, Builder, Operation, Value, clone, functions
from tfopt.passes.shapes.inference import Inference, has_unseen_callers
from tfopt.passes.shapes.retyping import any_changed
from tfopt.passes.shapes.tables import Pushes, Results

PUSHES = Pushes()
RESULTS = Results()

_TF_CALLS = (
    "tf.LegacyCall",
    "tf.PartitionedCall",
    "tf.RemoteCall",
    "tf.StatefulPartitionedCall",
    "tf.TPUPartitionedCall",
)


def named_functions(inference: Inference, op: Operation, *attributes: str) -> list[Operation]:
    """The functions that these attributes name, or none if any is missing."""
    references = [each for name in attributes for each in op.attr(name, ArrayAttr) or [op.attr(name)]]
    found = [inference.symbols.function(op, reference) for reference in references]
    return [] if None in found else list(filter(None, found))


def copy_constant(inference: Inference, source: Value, replaced: Value, builder: Builder) -> None:
    """If `source` is a `tf.Const`, let a copy of it take over the uses of `replaced`."""
    if constant := source.defined_by("tf.Const"):
        inference.replace_uses(replaced, builder.insert(clone(constant)).result)


# Calls


@PUSHES.on(*_TF_CALLS)
def push_call(inference: Inference, op: Operation) -> None:
    callee = defined_callee(op, inference.symbols)
    operands = call_arguments(op)
    if callee is None or callee.contains(op):
        return
    if len(inference.users_of(callee)) == 1 and not has_unseen_callers(callee):
        _pass_constants(inference, operands, callee)
    inference.push(callee, [operand.type for operand in operands])
    if callee.body.terminator.name == "func.return":
        _receive_constants(inference, callee.body.terminator.operands, op)


def _pass_constants(inference: Inference, operands: Sequence[Value], callee: Operation) -> None:
    edits = inference.edits
    builder = Builder.at_start(callee.body)
    for operand, argument in zip(operands, callee.body.arguments, strict=False):
        if inference.copies_constants:
            copy_constant(inference, operand, argument, builder)
        else:
            inference.remember(argument, inference.facts.constant(operand))
    if inference.edits != edits:
        inference.unsettle(callee)


def _receive_constants(inference: Inference, returned: Sequence[Value], call: Operation) -> None:
    builder = Builder.after(call)
    for value, result in zip(returned, call.results, strict=False):
        if inference.copies_constants:
            copy_constant(inference, value, result, builder)
        else:
            inference.remember(result, inference.facts.constant(value))


@RESULTS.on(*_TF_CALLS, "func.call", "tf_device.cluster_func")
def call_results(inference: Inference, op: Operation) -> bool:
    callee = callee_of(op, inference.symbols)
    return callee is not None and inference.adopt_all(op, functions.type_of(callee).results)


# Branches


def _branches(inference: Inference, op: Operation) -> list[Operation]:
    return named_functions(
        inference, op, *(["branches"] if op.name == "tf.Case" else ["then_branch", "else_branch"])
    )


@PUSHES.on("tf.Case", "tf.If")
def push_branches(inference: Inference, op: Operation) -> None:
    for branch in _branches(inference, op):
        inference.push(branch, op.operand_types[1:])


@RESULTS.on("tf.Case", "tf.If", "tf.CaseRegion", "tf.IfRegion")
def branch_results(inference: Inference, op: Operation) -> bool:
    """A result takes the type that all branches give it. No common type is formed."""
    if op.regions:
        outcomes = [region.entry.terminator.operand_types for region in op.regions]
    else:
        outcomes = [functions.type_of(branch).results for branch in _branches(inference, op)]
    columns = zip(op.results, *outcomes, strict=False)
    return any_changed(
        inference.adopt(result, types[0]) for result, *types in columns if len(set(types)) == 1
    )
