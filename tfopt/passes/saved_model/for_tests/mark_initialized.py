"""Mark each handle with whether the fake session has a value for its variable.

    "tf.VarHandleOp"() {shared_name = "var1"}      =>      ... {_is_initialized = true}

Handles in nested regions, and functions of several blocks, are left alone.
"""

from tfopt.ir import Operation, bool_attr
from tfopt.passes.saved_model.for_tests import fake_session
from tfopt.passes.saved_model.initializers import own_handles


def run(function: Operation) -> bool:
    if len(function.regions[0].blocks) != 1:
        return False
    with fake_session.asking(function):
        for handle in own_handles(function):
            handle.set_attr("_is_initialized", bool_attr(fake_session.value_of(handle) is not None))
    return True
