"""A pass plugin that is wrong on purpose, for -check-results and tfopt-reduce --miscompile to catch."""

from tfopt import Pass
from tfopt.ir import Operation


def run(function: Operation) -> None:
    """relu(x)  =>  x"""
    for op in function.walk("tf.Relu"):
        op.replace_with(op.operands)


PASSES = [Pass("drop-relu", run, "Turn Relu(x) into x, which is wrong where x < 0", on="func.func")]
