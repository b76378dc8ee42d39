"""Try to lift variables with no session to give their values.

    func.func @f(%v {tf.resource_name = "v"})      =>      error: no session provided

A module without named resource arguments passes.
"""

from tfopt.ir import Operation
from tfopt.passes.saved_model.for_tests.lift_variables import bind_named_arguments


def run(module: Operation) -> bool:
    if bind_named_arguments(module):
        raise module.op_error("no session provided")
    return False
