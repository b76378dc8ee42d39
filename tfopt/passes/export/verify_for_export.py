"""Check that each function is one graph whose islands each wrap one op, as in a GraphDef.

    island { "tf.Neg"(%x)  "tf.Abs"(%x) }      =>      error: ... must perfectly wrap a single op

It changes nothing.
"""

from tfopt.ir import Operation
from tfopt.passes.executor.preconditions import check_exportable


def run(module: Operation) -> bool:
    check_exportable(module)
    return False
