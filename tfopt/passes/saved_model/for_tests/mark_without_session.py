"""Try to mark initialized variables with no session to ask.

    "tf.VarHandleOp"() {shared_name = "var1"}      =>      the same

Nothing is known of any variable then, so nothing is marked.
"""

from tfopt.ir import Operation


def run(function: Operation) -> bool:
    return False
