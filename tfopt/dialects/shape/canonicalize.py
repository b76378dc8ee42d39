"""What is computed from static shapes becomes constant, and a region that assumes the truth is inlined."""

from typing import Any

from tfopt.dialects.shape import ANY_SHAPE, SHAPE_DIALECT, WITNESS
from tfopt.dialects.shape.extents import COMPUTATIONS
from tfopt.ir import INDEX, TRUE, DenseAttr, IntegerAttr, Operation, TensorType, Type, Value
from tfopt.opdefs import Refusal, constant_of
from tfopt.opdefs.view import integers_of
from tfopt.rewrite.rewriter import Rewriter, hoist_block
from tfopt.rewrite.rule_set import Outcome


def _known(value: Value) -> Any:
    """A list of extents, an integer or a truth value; or None."""
    if witness := value.defined_by("shape.const_witness"):
        return witness.flag("passing")
    shape = value.defined_by("shape.const_shape")
    constant = shape.attr("shape") if shape else constant_of(value)
    return constant.value if isinstance(constant, IntegerAttr) else integers_of(constant)


def _fits(known: Any, type: Type) -> bool:
    if isinstance(known, int):
        return type in (INDEX, WITNESS)
    return type.size in (None, len(known))


def _constant(rewriter: Rewriter, known: Any, type: Type) -> Value:
    """An extent tensor of known length is an `arith.constant`, so that other dialects fold it."""
    if type is WITNESS:
        return rewriter.create("shape.const_witness", type=type, attributes={"passing": TRUE})
    if type is INDEX:
        return rewriter.create("arith.constant", type=type, attributes={"value": IntegerAttr(known, INDEX)})
    extents = DenseAttr.of(TensorType([len(known)], INDEX), known)
    if type is ANY_SHAPE or type.size is None:
        return rewriter.create("shape.const_shape", type=type, attributes={"shape": extents})
    return rewriter.create("arith.constant", type=type, attributes={"value": extents})


@SHAPE_DIALECT.rewrite("shape_of")
def shape_of_static_tensor(op: Operation, rewriter: Rewriter) -> Outcome:
    """shape_of(x)  =>  a constant, when x's type is static"""
    shape = op.operands[0].type.static_shape
    return None if shape is None else _constant(rewriter, shape, op.result.type)


@SHAPE_DIALECT.rewrite("to_extent_tensor")
def extent_tensor_already(op: Operation, rewriter: Rewriter) -> Outcome:
    """to_extent_tensor(s)  =>  s, when the type is the same"""
    return op.operands[0] if op.operand_types == op.result_types else None


@SHAPE_DIALECT.rewrite(*COMPUTATIONS)
def shape_of_constants(op: Operation, rewriter: Rewriter) -> Outcome:
    """f(constants)  =>  constants, unless f fails on them"""
    operands = list(map(_known, op.operands))
    if None in operands:
        return None
    try:
        results = COMPUTATIONS[op.name.removeprefix("shape.")](*operands)
    except Refusal:
        return None
    pairs = list(zip(results, op.result_types, strict=True))
    return [_constant(rewriter, *pair) for pair in pairs] if all(_fits(*pair) for pair in pairs) else None


@SHAPE_DIALECT.rewrite("cstr_broadcastable cstr_eq")
def constraint_on_one_shape(op: Operation, rewriter: Rewriter) -> Outcome:
    """cstr(s, s)  =>  true"""
    return _constant(rewriter, True, WITNESS) if len(set(op.operands)) == 1 else None


@SHAPE_DIALECT.rewrite("assuming")
def assuming_the_truth(op: Operation, rewriter: Rewriter) -> Outcome:
    """assuming(true)  =>  the ops of its region"""
    if _known(op.operands[0]) is not True:
        return None
    return hoist_block(op.body, op, rewriter)
