"""Replace the variables that are never written by the fake session's values.

    %v = "tf.VarHandleOp"() {shared_name = "dense/bias"}
    %0 = "tf.ReadVariableOp"(%v)                              =>      %0 = "tf.Const"() {value = ...}

Writes in the first initializer do not count, and are erased. A variable without a value stays.
"""

from tfopt.ir import Operation
from tfopt.passes.saved_model.for_tests import fake_session
from tfopt.passes.saved_model.variable_values import freeze_variables


def run(module: Operation) -> bool:
    with fake_session.asking(module):
        freeze_variables(module, fake_session.value_of)
    return True
