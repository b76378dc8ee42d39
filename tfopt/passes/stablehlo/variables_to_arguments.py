"""Make each variable that is left an argument, and the last value of each written one a result.

    %v = "tf.VarHandleOp"() {shared_name = "n"}            func @main(%v {tfopt.variable = "n"}) -> ... {
    "tf.AssignAddVariableOp"(%v, %one)              =>       return "tf.AddV2"(%v, %one)

They come after the function's own, in the order of their names. The stacks and arrays of TensorFlow 1 become
tensors too, and a stack without a limit takes its capacity from the loops that push onto it. If some variable
cannot, all stay, and `-tf-lower-to-stablehlo` says why.
"""

from collections.abc import Sequence

from tfopt.dialects.tf import TF, model_marks
from tfopt.dialects.tf.state_names import node_name, shared_name
from tfopt.dialects.tf.strided_slices import MASKS
from tfopt.dialects.tf.variable_names import ACCESSES, HANDLE, RESOURCE_NAME
from tfopt.ir import (
    I1,
    Attribute,
    Diagnostic,
    DictAttr,
    IntegerAttr,
    Operation,
    StringAttr,
    Value,
    functions,
)
from tfopt.ir.symbols import users_by_symbol
from tfopt.opdefs import OpView
from tfopt.opdefs.interfaces import is_region_control_flow
from tfopt.opdefs.type_rules import is_resource
from tfopt.passes.deployment.fold import simplify
from tfopt.passes.deployment.rewriting import rewrite_function
from tfopt.passes.deployment.straightening import straight_functions
from tfopt.passes.resources.collections import arrays, stacks
from tfopt.passes.stablehlo.obstacles import note_obstacle
from tfopt.passes.stablehlo.stacks_and_arrays import ARRAY, STACK, make_gradients_early, settle_sizes
from tfopt.passes.variables import decompose_resource_ops, promote_resources_to_args
from tfopt.passes.variables.decompose_resource_ops.formulas import held_type
from tfopt.passes.variables.promotion import refuse_callers, refuse_signature
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder
from tfopt.rewrite.rule_set import RuleSet

_OWN_RULES = Lowerings(TF)


def run(module: Operation) -> bool:
    entries = [
        each for each in straight_functions(module) if functions.is_public(each) and _has_resources(each)
    ]
    users = users_by_symbol(module) if entries else {}
    for function in entries:
        refuse_signature(function, in_any_case=True)
        try:
            refuse_callers(function, users.get(functions.name_of(function), []))
            _convert(module, function)
        except Diagnostic as refusal:
            note_obstacle(function, f"has variables that cannot become arguments: {refusal.message}")
    return bool(entries)


def _has_resources(function: Operation) -> bool:
    return any(is_resource(type) for op in function.walk() for type in op.operand_types)


def _convert(module: Operation, function: Operation) -> None:
    if not settle_sizes(function):
        return
    make_gradients_early(function)
    for decomposition, name in ((arrays, ARRAY), (stacks, STACK)):
        if function.walk(name):
            decomposition.run(module)
            simplify(function)  # a stack may hold the flow of an array, whose shape is known only now
    rewrite_function(function, RuleSet(decompose_resource_ops.RULES, _OWN_RULES))
    handling = (op for op in function.walk() if any(map(is_resource, op.operand_types)))
    if not all(op.name in (*ACCESSES, "tf.Yield") or is_region_control_flow(op) for op in handling):
        return
    making = (op for op in function.walk() if any(map(is_resource, op.result_types)))
    if not all(
        op.name in (HANDLE, "tf.MlirLocalVarOp") or is_region_control_flow(op) or not op.has_uses()
        for op in making
    ):
        return
    handles = _gather_handles(function)
    values = {op.attr("shared_name"): op.attributes.only(model_marks.VALUE) for op in handles}
    promote_resources_to_args.run(module, functions=[functions.name_of(function)])
    _name_variables(function, values)
    simplify(function)


def _gather_handles(function: Operation) -> list[Operation]:
    """Put them at the top, in order, each with its whole name."""
    handles = sorted(function.walk(HANDLE), key=lambda op: shared_name(op) or node_name(op))
    for op in reversed(handles):
        if (name := shared_name(op)) is not None:
            op.attributes |= {"shared_name": StringAttr(name), "container": StringAttr("")}
        if (first := function.body.first) is not None and first is not op:
            op.move_before(first)
    return handles


def _name_variables(function: Operation, values: dict[Attribute | None, DictAttr]) -> None:
    arguments, results = functions.argument_attributes(function), functions.result_attributes(function)
    for index, attributes in enumerate(arguments):
        name, output = attributes.get(RESOURCE_NAME), attributes.get("tf.aliasing_output")
        mark = {model_marks.VARIABLE: name} if name is not None else attributes.only(model_marks.NAME)
        arguments[index] = attributes | mark | values.get(name, {})
        if isinstance(output, IntegerAttr):
            results[output.value] |= mark
    for index, attributes in enumerate(results):
        if (name := attributes.get(RESOURCE_NAME)) is not None:
            results[index] |= {model_marks.VARIABLE: name}
    functions.set_argument_attributes(function, arguments)
    functions.set_result_attributes(function, results)


# The accesses that TensorFlow's own decomposition leaves

_BY_VALUE = {
    **{
        f"tf.ResourceScatterNd{kind}": f"TensorScatter{kind}"
        for kind in ("Update", "Add", "Sub", "Min", "Max")
    },
    **{f"tf.ResourceScatter{kind}": f"TensorScatter{kind}" for kind in ("Sub", "Min", "Max")},
    "tf.ResourceStridedSliceAssign": "TensorStridedSliceUpdate",
}


@_OWN_RULES.lower(*_BY_VALUE)
def update(op: OpView, tf: OpBuilder) -> Sequence[Value]:
    """update(v, ...)  =>  v := update(read(v), ...)"""
    resource, *rest = op.operands
    old = tf.ReadVariableOp(resource, type=held_type(resource, rest[-1].type.element))
    if "Scatter" in op.name and "Nd" not in op.name:
        rest[0] = tf.ExpandDims(rest[0], -1)
    masks = op.operation.attributes.only(*MASKS)
    new = tf.value(_BY_VALUE[op.name], old, *rest, type=old.type, attributes=masks)
    tf.op("AssignVariableOp", resource, new, types=())
    return ()


@_OWN_RULES.lower("tf.ResourceGatherNd")
def gather(op: OpView, tf: OpBuilder) -> Value:
    """gather(v, i)  =>  gather(read(v), i)"""
    resource, indices = op.operands
    return tf.GatherNd(tf.ReadVariableOp(resource, type=held_type(resource, op.result.type.element)), indices)


@_OWN_RULES.lower("tf.VarIsInitializedOp", keeps_types=False)
def is_initialized(op: OpView, tf: OpBuilder) -> Value:
    """An argument always has a value."""
    return tf.scalar(True, I1)
