"""Fold constants, shape arithmetic, branches on constants, and dropout that keeps everything.

    %s = "tf.Shape"(%x) : (tensor<2x3xf32>)
    %0 = "tf.Reshape"(%y, %s)                    =>      %0 = "tf.Reshape"(%y, dense<[2, 3]>)

Folding, merging equal ops and shape inference take turns until none has anything to add. Loop variables get
the shapes that every trip keeps. A fold that would make the file much larger is not made, nor one of fake
quantization, which converters read. Old ops are not upgraded, since fewer converters know the new ones.
"""

from collections.abc import Hashable, Sequence

from tfopt.dialects.tf.canonicalize import algebra, control_flow, known_operands
from tfopt.ir import F32, I32, I64, DenseAttr, Operation, Value
from tfopt.opdefs import constant_of
from tfopt.opdefs.view import constant_integers
from tfopt.passes.deployment import dropout
from tfopt.passes.deployment.computed_slices import size_of_computed_slice
from tfopt.passes.deployment.inline import erase_unused_functions
from tfopt.passes.deployment.integer_ranges import as_sum
from tfopt.passes.deployment.rewriting import rewrite_function
from tfopt.passes.deployment.shapes import infer_shapes
from tfopt.passes.deployment.straightening import straight_functions
from tfopt.passes.deployment.strip import follow_callees, is_idle, settle_result_types
from tfopt.rewrite.cse import merge_common_ops
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

_MOST_ROUNDS = 16
_MOST_ZEROS = 4096

RULES = RuleSet(dropout.RULES)
RULES.on("tf.IfRegion")(control_flow.if_region_with_constant_condition)
RULES.on("tf.IfRegion", "tf.CaseRegion")(control_flow.results_from_outside)
RULES.on("tf.If")(control_flow.if_with_constant_condition)
RULES.on("tf.Case")(control_flow.case_with_constant_index)
RULES.on("tf.Reshape")(algebra.reshape_of_reshape)
RULES.on("tf.Reshape")(algebra.reshape_to_own_shape)
RULES.on("tf.AddV2")(algebra.add_of_neg)
RULES.on("tf.Sub")(algebra.sub_of_neg)
RULES.on("tf.ShapeN")(known_operands.shape_n_of_few)
RULES.on("tf.ShapeN")(known_operands.shape_n_of_static)
RULES.on("tf.DivNoNan", "tf.MulNoNan")(known_operands.no_nan_with_constant)
RULES.on("tf.TensorListGetItem")(known_operands.item_of_unchanged_list)
RULES.on("tf.StridedSlice")(size_of_computed_slice)
RULES.on("tf.ToBool")(known_operands.to_bool_of_scalar)


def run(module: Operation) -> bool:
    for function in straight_functions(module):
        simplify(function)
    follow_callees(module)
    erase_unused_functions(module)
    return True


def simplify(function: Operation) -> None:
    for _ in range(_MOST_ROUNDS):
        rewrite_function(function, RULES)
        has_merged = merge_common_ops(function)
        if not infer_shapes(function) and not has_merged:
            break
    for op in function.walk("tf.Cast"):
        if is_idle(op):
            op.replace_with(op.operands)
    settle_result_types(function)


@RULES.on("tf.Cast", "tf.Identity", "tf.IdentityN")
def idle_op(op: Operation, rewriter: Rewriter) -> Sequence[Value] | None:
    """identity(x)  =>  x"""
    return op.operands if is_idle(op) else None


@RULES.on("tf.Const")
def exact_constant(op: Operation, rewriter: Rewriter) -> Outcome:
    """Give a constant the type of its value."""
    value = op.attr("value", DenseAttr)
    if value is None or value.type is op.result.type or value.type.element is not op.result.type.element:
        return None
    op.result.type = value.type
    for user in op.users():
        rewriter.modified(user)
    return EDITED


@RULES.on("tf.ZerosLike")
def zeros_of_known_shape(op: Operation, rewriter: Rewriter) -> Value | None:
    """zeros_like(x)  =>  0, so that nothing computes x for its shape alone"""
    type = op.result.type
    is_small = type.static_shape is not None and (type.size or 0) <= _MOST_ZEROS
    return rewriter.const(DenseAttr.of(type, [0])) if is_small and type.element in (F32, I32, I64) else None


@RULES.on("tf.Minimum", "tf.Maximum")
def clipped_to_one_number(op: Operation, rewriter: Rewriter) -> Value | None:
    """min(n, max(n, x))  =>  n, which is how `bincount` computes a fixed size"""
    type = op.result.type
    if type.shape != () or type.element not in (I32, I64):
        return None
    low, high = as_sum(op.result).bounds()
    return rewriter.const(DenseAttr.of(type, [low])) if low == high else None


@RULES.on("tf.CaseRegion")
def case_region_with_constant_index(op: Operation, rewriter: Rewriter) -> Outcome:
    """case_region(c)  =>  the ops of that region, or of the last one if there is no such region"""
    numbers = constant_integers(op.operands[0])
    if numbers is None or len(numbers) != 1:
        return None
    *ops, end = op.regions[numbers[0] if 0 <= numbers[0] < len(op.regions) else -1].entry.ops()
    for inner in ops:
        rewriter.before(op).insert(inner)
    return list(end.operands)


@RULES.on("tf.WhileRegion")
def unchanged_loop_variables(op: Operation, rewriter: Rewriter) -> Outcome:
    """Use the first value of a variable that no trip changes."""
    condition, body = (region.entry for region in op.regions)
    copies = [
        (copy, first)
        for first, result, tested, carried, last in zip(
            op.operands,
            op.results,
            condition.arguments,
            body.arguments,
            body.terminator.operands,
            strict=True,
        )
        if last in (carried, first) and len(condition.terminator.operands) == 1
        for copy in (result, tested, carried)
        if copy.has_uses()
    ]
    for copy, first in copies:
        rewriter.replace_uses(copy, first)
    return EDITED if copies else None


@RULES.on("tf.Transpose")
def transpose_of_transpose(op: Operation, rewriter: Rewriter) -> Value | None:
    """transpose(transpose(x, p), q)  =>  transpose(x, p[q])"""
    inner = op.operands[0].defined_by("tf.Transpose")
    first, second = constant_integers(inner.operands[1]) if inner else None, constant_integers(op.operands[1])
    if not (inner and first and second and sorted(first) == sorted(second) == list(range(len(first)))):
        return None
    given = constant_of(op.operands[1])
    assert isinstance(given, DenseAttr)
    permutation = rewriter.const(DenseAttr.of(given.type, [first[axis] for axis in second]))
    return rewriter.create("tf.Transpose", inner.operands[0], permutation, like=op)


@RULES.on("tf.WhileRegion")
def twin_counters(op: Operation, rewriter: Rewriter) -> Outcome:
    """Use one of the variables that start alike and take the same steps."""
    condition, body = (region.entry for region in op.regions)
    firsts: dict[Hashable, int] = {}
    changed = False
    for index, last in enumerate(body.terminator.operands if len(condition.terminator.operands) == 1 else ()):
        step = last.defined_by("tf.Add", "tf.AddV2")
        if step is None or step.operands[0] is not body.arguments[index]:
            continue
        twin = firsts.setdefault((op.operands[index], step.operands[1]), index)
        for values in (op.results, condition.arguments, body.arguments) if twin != index else ():
            rewriter.replace_uses(values[index], values[twin])
            changed = True
    return EDITED if changed else None


@RULES.on("tf.LogicalAnd")
def conjunction_of_twins(op: Operation, rewriter: Rewriter) -> Value | None:
    """x and x  =>  x"""
    return op.operands[0] if op.operands[0] is op.operands[1] else None
