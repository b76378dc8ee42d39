"""Assign each variable the fake session's value at the start of an initializer.

    %v = "tf.VarHandleOp"() {shared_name = "var1"}
    %value = arith.constant ...
    "tf.AssignVariableOp"(%v, %value)

The initializer is the one that restores, or else the first, or else a new one.
"""

from tfopt.dialects.tf_saved_model import SEMANTICS
from tfopt.ir import Operation
from tfopt.passes.saved_model.for_tests import fake_session
from tfopt.passes.saved_model.variable_values import initialize_variables


def run(module: Operation) -> bool:
    if not module.has_attr(SEMANTICS):
        raise module.error(f"only a module with '{SEMANTICS}' can have an initializer")
    with fake_session.asking(module):
        initialize_variables(module, fake_session.value_of)
    return True
