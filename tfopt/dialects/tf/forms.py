"""TensorFlow's ops are all written in generic form. Only the name of a constant's result is its own."""

from tfopt.dialects.tf import TF
from tfopt.ir import Operation
from tfopt.syntax.value_names import RESULT_NAME


@TF.on(RESULT_NAME, "Const")
def name_constant(op: Operation) -> str:
    return "cst"
