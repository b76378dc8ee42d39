"""Folds of the ops that move data, where they move none."""

from tfopt.dialects.mhlo import MHLO
from tfopt.dialects.stablehlo.settings import setting
from tfopt.interpreter.folds import Folded, input_of_result_type
from tfopt.ir import DenseAttr
from tfopt.opdefs import OpView


@MHLO.fold("broadcast reshape slice dynamic_slice")
def same_static_type(op: OpView) -> Folded:
    """f(x)  =>  x, when the static type is the same"""
    return None if op.result.type.size is None else input_of_result_type(op)


@MHLO.fold("broadcast_in_dim transpose")
def axes_in_order(op: OpView) -> Folded:
    """f(x)  =>  x, when the type is the same and so is the order of the axes"""
    axes = setting(op, "permutation") or setting(op, "broadcast_dimensions", [])
    return input_of_result_type(op) if axes == sorted(axes) else None


@MHLO.fold("reverse")
def nothing_to_reverse(op: OpView) -> Folded:
    """reverse(x)  =>  x, along axes of size 1"""
    shape = op["operand"].type.shape or ()
    return input_of_result_type(op) if all(shape[axis] == 1 for axis in setting(op, "dimensions")) else None


@MHLO.fold("pad")
def no_padding(op: OpView) -> Folded:
    """pad(x, by nothing)  =>  x"""
    keys = "edge_padding_low", "edge_padding_high", "interior_padding"
    return None if any(any(setting(op, key)) for key in keys) else input_of_result_type(op)


@MHLO.fold("concatenate")
def lone_input(op: OpView) -> Folded:
    """concatenate(x)  =>  x"""
    return input_of_result_type(op) if len(op.operands) == 1 else None


@MHLO.fold("get_dimension_size")
def known_size(op: OpView) -> Folded:
    """get_dimension_size(x)  =>  that size, where x's type has it"""
    size = (op["operand"].type.shape or ())[setting(op, "dimension")]
    return None if size is None or size >> 31 else DenseAttr.of(op.result.type, [size])
