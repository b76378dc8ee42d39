"""Turn variables into constants, wherever calls, branches and loops take them.

    %v = "tf.VarHandleOp"() {tfopt.value = dense<2.0>}
    %0 = "tf.ReadVariableOp"(%v)                           =>      %0 = "tf.Const"() {value = dense<2.0>}

A variable's value is its `tfopt.value`, which a model gets from its checkpoint. Functions that took the
handle take the tensor. A variable that is written, has no value, or goes to an op that needs a handle, such
as a dataset, is an error that names it. With `keep-written` it stays as it is.
"""

from collections import defaultdict
from collections.abc import Callable

from tfopt.analysis.declared_effects import FREE, WRITE, declared_effects
from tfopt.dialects.tf import TF
from tfopt.dialects.tf.boundaries import POSITIONS
from tfopt.dialects.tf.model_marks import OPAQUE, VALUE
from tfopt.dialects.tf.node_names import name_in_location
from tfopt.dialects.tf.registry import find_op
from tfopt.dialects.tf.rewriting import zero
from tfopt.dialects.tf.state_names import VARIABLES, node_name, shared_name
from tfopt.dialects.tf_executor import ISLAND, SOURCE, sink_of
from tfopt.dialects.tf_executor.anchors import identity_island
from tfopt.dialects.tf_executor.islands import control_of, wrap
from tfopt.ir import (
    F32,
    I1,
    I32,
    Builder,
    Diagnostic,
    ElementsAttr,
    NameLoc,
    Operation,
    TensorType,
    Type,
    TypeAttr,
    Value,
    functions,
)
from tfopt.opdefs.type_rules import drop_ref, is_ref_or_resource
from tfopt.passes.deployment.flows import Flow, find_flows
from tfopt.passes.deployment.pruning import KERAS_SEED
from tfopt.passes.deployment.training_switches import warn_of_switches
from tfopt.rewrite.op_builder import OpBuilder

_WRITE_ADVICE = "name outputs that do not with -tf-output-arrays, or pin a switch with -tf-input-values"
_SEED_ADVICE = "a random layer of Keras is active: export the model without it, or with training=False"


def run(module: Operation, *, keep_written: bool = False) -> bool:
    variables = module.walk(*VARIABLES)
    if not variables:
        return False
    by_name = defaultdict(list)
    for op in variables:
        by_name[shared_name(op) or op].append(op.result)
    flows = find_flows(
        module,
        is_ref_or_resource,
        [[v for v in each if is_ref_or_resource(v.type)] for each in by_name.values()],
    )
    frozen = []
    for flow in dict.fromkeys(flows.get(op.result) or _lone_flow(op.result) for op in variables):
        if (obstacle := _obstacle(flow)) is None:
            frozen.append(flow)
        elif not keep_written:
            warn_of_switches(module)
            raise obstacle
    for flow in frozen:
        _freeze(flow)
    for function in functions.functions_in(module) if frozen else ():
        functions.update_type(function)
    return bool(frozen)


def _lone_flow(value: Value) -> Flow:
    return Flow([value], [value], value.uses())


# What stands in the way


def _obstacle(flow: Flow) -> Diagnostic | None:
    variables = [op for source in flow.sources if (op := source.defined_by(*VARIABLES))]
    for user, index in flow.uses:
        if not _only_reads(user, index):
            subject = _subject([user.operands[index].defined_by(*VARIABLES) or each for each in variables])
            what = f"'{node_name(user)}' ({user.name.removeprefix('tf.')})"
            if _writes(user, index):
                advice = _SEED_ADVICE if KERAS_SEED in subject else _WRITE_ADVICE
                return user.error(f"cannot freeze {subject}: the outputs write it, in {what}; {advice}")
            return user.error(f"cannot freeze {subject}: {what} needs it as a variable")
    if len(variables) < len(flow.sources):
        return variables[0].error(f"cannot freeze {_subject(variables)}: it is mixed with other resources")
    for op in variables:
        if not op.has_attr(VALUE) and flow.uses:
            advice = "-tf-checkpoint names a checkpoint that holds it"
            return op.error(f"cannot freeze {_subject([op])}: it has no value; {advice}")
    if len({_element_of(op) for op in variables}) > 1:
        return variables[0].error(f"cannot freeze {_subject(variables)}: one function takes several types")
    return None


def _subject(variables: list[Operation]) -> str:
    names = dict.fromkeys(f"'{op.string('shared_name') or node_name(op)}'" for op in variables)
    return f"the variable {' or '.join(names)}"


def _element_of(variable: Operation) -> Type:
    """Any will do for a variable that has no value and whose type no constant has, as nothing reads it."""
    type, held = variable.result.type, variable.attr(VALUE, ElementsAttr)
    element = drop_ref((type.subtypes[0] if type.subtypes else type).element)
    if zero(element) is not None:
        return element
    return F32 if held is None else held.type.element


def _only_reads(user: Operation, index: int) -> bool:
    if user.name in _READS:
        return index == 0
    return not (user.operands[index].type.element.is_tf("resource") or _takes_reference(user, index))


def _takes_reference(user: Operation, index: int) -> bool:
    definition = find_op(user.name.removeprefix("tf."))
    if definition is None:
        return user.name == OPAQUE
    return index < len(definition.inputs) and definition.inputs[index].is_ref


def _writes(user: Operation, index: int) -> bool:
    effects = declared_effects(user)
    is_update = user.name.startswith(("tf.Assign", "tf.Resource"))
    return (
        is_update or _takes_reference(user, index) or any(each.actions & (WRITE | FREE) for each in effects)
    )


# Rewriting


def _freeze(flow: Flow) -> None:
    variables = [op for source in flow.sources if (op := source.op)]
    type = TensorType(None, _element_of(variables[0]))
    for value in flow.values:
        value.type = type
    for user in dict.fromkeys(user for value in flow.values for user in value.users()):
        user.remove_attr(*POSITIONS)
    for op in dict.fromkeys(value.op for value in flow.values if value.op):
        _refit(op, type)
    for user, _ in flow.uses:
        if user.name in _READS:
            builder = OpBuilder(TF, Builder.before(user))
            value = _READS[user.name](user, builder)
            user.replace_with([value] if user.results else [])
            _keep_one_op_an_island(value.op)
    for op in variables:
        held = op.attr(VALUE) or zero(type.element)  # nothing reads that
        assert held is not None
        op.replace_with([Builder.before(op).value("tf.Const", (), type, {"value": held})])


def _refit(op: Operation, type: Type) -> None:
    """A node that handed on a handle or a reference is written anew, as one that hands on a tensor."""
    if op.name == "tf.RefIdentity":
        op.replace_with([Builder.before(op).value("tf.Identity", op.operands, type)])
    elif op.dialect == "tf_executor" and not op.regions:
        for each in (op, sink_of(op)) if op.name == SOURCE else (op,):
            each.where = NameLoc(name_in_location(each))
            if each.has_attr("T"):
                each.set_attr("T", TypeAttr(type.element))


def _keep_one_op_an_island(op: Operation | None) -> None:
    """Give the op's new helper an island. A constant must run in the same branch and loop as the op."""
    island, helper = (op.parent, op.previous) if op else (None, None)
    if (
        op is None
        or island is None
        or helper is None
        or island.name != ISLAND
        or helper is not op.operands[-1].op
    ):
        return
    helper.where = NameLoc(f"{name_in_location(op)}/{helper.name.removeprefix('tf.')}")
    controls = []
    if not helper.operands and op.operands[0].op is not None:
        anchor = identity_island(op.operands[0], (), f"{name_in_location(op)}/read")
        anchor.move_before(island)
        controls.append(control_of(anchor))
    wrap(helper, before=island, controls=controls)


def _read(op: Operation, tf: OpBuilder) -> Value:
    return tf.Identity(op.operands[0], type=op.result.type)


def _gather(op: Operation, tf: OpBuilder) -> Value:
    batch_dims = op.integer("batch_dims", 0)
    return tf.GatherV2(*op.operands, tf.scalar(batch_dims, I32), batch_dims=batch_dims, type=op.result.type)


def _is_initialized(op: Operation, tf: OpBuilder) -> Value:
    """It depends on the variable, and so stays in its branch and its loop."""
    rank = tf.Rank(op.operands[0], type=TensorType((), I32))
    return tf.GreaterEqual(rank, rank, type=TensorType(op.result.type.shape, I1))


_READS: dict[str, Callable[[Operation, OpBuilder], Value]] = {
    "tf.ReadVariableOp": _read,
    "tf.ResourceGather": _gather,
    "tf.ResourceGatherNd": lambda op, tf: tf.GatherNd(*op.operands, type=op.result.type),
    "tf.VariableShape": lambda op, tf: tf.Shape(*op.operands, type=op.result.type),
    "tf.VarIsInitializedOp": _is_initialized,
    "tf.IsVariableInitialized": _is_initialized,
    "tf.DisableCopyOnRead": lambda op, tf: tf.Identity(op.operands[0], type=op.operands[0].type),
}
