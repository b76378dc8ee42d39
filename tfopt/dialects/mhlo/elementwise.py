"""Folds of elementwise ops. Arithmetic identities such as x / 1 are left to the compiler that comes next."""

from tfopt.dialects.mhlo import MHLO
from tfopt.interpreter.constants import real_splat
from tfopt.interpreter.folds import Folded, input_of_result_type
from tfopt.opdefs import OpView

MHLO.fold("convert bitcast_convert")(input_of_result_type)


@MHLO.fold("select")
def known_choice(op: OpView) -> Folded:
    """select(true, x, y)  =>  x, and likewise for false"""
    predicate = real_splat(op.constant("pred"))
    chosen = op["on_true" if predicate else "on_false"]
    return chosen if predicate is not None and chosen.type is op.result.type else None
