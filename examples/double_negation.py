"""A pass plugin: tfopt -load-pass-plugin=double_negation.py -drop-double-negation model.mlir"""

from tfopt import Option, Pass
from tfopt.ir import Operation, Result


def run(function: Operation, *, verbose: bool) -> None:
    """-(-x)  =>  x, where that keeps the type"""
    for op in function.walk("tf.Neg"):
        match op.operands:
            case [Result("tf.Neg", [x]) as inner] if x.type is op.result.type:
                if verbose:
                    op.remark("dropped a double negation")
                op.replace_with([x])
                if not inner.has_uses():
                    inner.op.erase()


VERBOSE = Option("verbose", False, "Remark on each rewrite")
PASSES = [Pass("drop-double-negation", run, "Turn -(-x) into x", VERBOSE, on="func.func")]
