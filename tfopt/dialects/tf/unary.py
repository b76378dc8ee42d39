"""Functions of one number, element by element."""

import math

from tfopt.dialects.tf import TF
from tfopt.inference.common_rules import forwarded, same_as_operand
from tfopt.interpreter.constants import real_splat
from tfopt.interpreter.folds import Folded, input_of_result_type
from tfopt.ir import DenseAttr, FloatAttr, FloatType
from tfopt.opdefs import OpView

TF.shape(
    "Abs Acos Acosh Angle Asin Asinh Atan Atanh BesselI0 BesselI0e BesselI1 BesselI1e BesselJ0 BesselJ1",
    "Bucketize Ceil ComplexAbs Cos Cosh Digamma Elu Erf Erfc Erfinv Exp Expm1 Floor Imag Inv IsFinite",
    "IsInf IsNan LeakyRelu Lgamma Log Log1p Ndtri Neg Real Reciprocal Relu Relu6 Rint Round Rsqrt Selu",
    "Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Square Tan Tanh",
)(same_as_operand)
TF.shape("Conj")(forwarded)


@TF.fold("LeakyRelu")
def leaky_relu(op: OpView) -> Folded:
    """leaky_relu(x)  =>  x, when alpha is 1; a splat is computed"""
    alpha = op.real("alpha")
    if alpha == 1 and (x := input_of_result_type(op)):
        return x
    constant = op.constant(0)
    value = real_splat(op.constant(0))
    if (
        not isinstance(constant, DenseAttr)
        or not isinstance(constant.type.element, FloatType)
        or value is None
    ):
        return None
    if math.isnan(value) or value > 0:
        return constant
    return DenseAttr.of(constant.type, [value * FloatAttr(alpha, constant.type.element).value])
