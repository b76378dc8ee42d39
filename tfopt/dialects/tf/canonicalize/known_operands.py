"""Ops that become simpler ones, given what is known of their operands' values, shapes or number."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.rewriting import dense_constant, never_widens, scalar, vector, zero
from tfopt.interpreter.constants import integer_constant
from tfopt.ir import I1, I32, I64, TRUE, ComplexType, DenseAttr, Operation, Result, TensorType, Value
from tfopt.opdefs import constant_of
from tfopt.opdefs.type_rules import broadcast_shapes, can_broadcast, is_ref
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome

_MUST_BROADCAST = {"incompatible_shape_error": TRUE}


@TF.rewrite("Assert")
def assert_true(op: Operation, rewriter: Rewriter) -> Outcome:
    """assert(true)  =>  nothing"""
    condition = constant_of(op.operands[0])
    return () if isinstance(condition, DenseAttr) and not condition.shape and condition.data[0] else None


@TF.rewrite("DivNoNan MulNoNan")
def no_nan_with_constant(op: Operation, rewriter: Rewriter) -> Outcome:
    """div_no_nan(x, c)  =>  c if that is all zeros, x / c if it has none; likewise mul_no_nan"""
    x, y = op.operands
    constant = dense_constant(y)
    if constant is None:
        return None
    if constant.splat_value() == 0:
        if any(constant.data):  # -0.0, where the result is 0.0
            return None
        return y if never_widens(x.type, constant.type) or op.result.type is constant.type else None
    return None if _has_zero(constant) else rewriter.create(op.name.removesuffix("NoNan"), x, y, like=op)


def _has_zero(constant: DenseAttr) -> bool:
    if constant.is_splat or constant.size <= 256:  # not worth loading numpy
        return constant.splat_value() == 0 or (not constant.is_splat and 0 in constant.values())
    from tfopt.ir.arrays import to_array

    return bool((to_array(constant) == 0).any())


@TF.rewrite("Equal NotEqual")
def comparison_that_broadcasts(op: Operation, rewriter: Rewriter) -> Outcome:
    """Set `incompatible_shape_error` when the result's type shows that the shapes are compatible."""
    x, y = (type.shape for type in op.operand_types)
    rank = op.result.type.rank
    if op.flag("incompatible_shape_error", True) or rank is None or not can_broadcast(x, y):
        return None
    if rank == 0 and not x == y == ():
        return None
    type = TensorType(broadcast_shapes(x, y), I1)
    return rewriter.create(op.name, *op.operands, like=op, type=type, attributes=_MUST_BROADCAST)


@TF.rewrite("Pack")
def pack_of_one(op: Operation, rewriter: Rewriter) -> Outcome:
    """pack(x)  =>  reshape(x)"""
    shape = op.result.type.static_shape
    if len(op.operands) != 1 or shape is None or op.operands[0].type.static_shape is None:
        return None
    sizes = rewriter.const(integer_constant(shape, I32) or vector(shape, I64))
    return rewriter.create("tf.Reshape", op.operands[0], sizes, like=op)


@TF.rewrite("ShapeN")
def shape_n_of_few(op: Operation, rewriter: Rewriter) -> Outcome:
    """shape_n()  =>  nothing;  shape_n(x)  =>  shape(x)"""
    match op.operands:
        case []:
            return ()
        case [x]:
            return rewriter.create("tf.Shape", x)
    return None


@TF.rewrite("ShapeN")
def shape_n_of_static(op: Operation, rewriter: Rewriter) -> Outcome:
    """shape_n(static, x, y)  =>  a constant, shape_n(x, y)"""
    known: dict[Value, Value] = {}
    for operand, result in zip(op.operands, op.results, strict=True):
        shape = operand.type.static_shape
        if shape is not None and (sizes := integer_constant(shape, result.type.element)):
            known[result] = rewriter.const(sizes)
    if not known:
        return None
    if rest := [result for result in op.results if result not in known]:
        operands = [op.operands[result.index] for result in rest]
        shapes = rewriter.op(op.name, operands, [result.type for result in rest])
        known.update(zip(rest, shapes.results, strict=True))
    return [known[result] for result in op.results]


@TF.rewrite("TensorListGetItem")
def item_of_unchanged_list(op: Operation, rewriter: Rewriter) -> Outcome:
    """get_item(list_from_tensor(x), i)  =>  gather(x, i), when the list is only ever indexed"""
    match op.operands:
        case [Result("tf.TensorListFromTensor", [tensor, _]) as handle, index, _]:
            if handle.is_only_used_by(op.name) and not is_ref(tensor.type):
                return rewriter.create("tf.Gather", tensor, index, like=op)
    return None


@TF.rewrite("ToBool")
def to_bool_of_scalar(op: Operation, rewriter: Rewriter) -> Outcome:
    """to_bool(x)  =>  x != 0"""
    (x,) = op.operands
    if x.type.rank != 0 or isinstance(x.type.element, ComplexType):
        return None
    if x.type.element is I1:
        return x
    false = zero(x.type.element)
    if false is None:
        return None
    return rewriter.create("tf.NotEqual", x, rewriter.const(false), like=op, attributes=_MUST_BROADCAST)


@TF.rewrite("ToBool")
def to_bool_of_array(op: Operation, rewriter: Rewriter) -> Outcome:
    """to_bool(x)  =>  whether x has elements, if its type tells"""
    shape = op.operands[0].type.shape
    if not shape or (None in shape and 0 not in shape):
        return None
    return rewriter.const(scalar(0 not in shape, I1))
