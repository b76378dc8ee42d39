"""Erase what initializers do to variables, for a model whose variables get their values otherwise.

    %v = "tf.VarHandleOp"()
    %zero = "tf.Const"()                      =>      (nothing)
    "tf.AssignVariableOp"(%v, %zero)

The handles go, with all that depends on them and all that only fed those ops. A variable stays if another
resource, such as a table, is filled from it.
"""

from tfopt.ir import Operation
from tfopt.passes.saved_model.initializers import initializers_of, inputs_of, own_handles, variable_work


def run(module: Operation) -> bool:
    initializers = initializers_of(module)
    for function in initializers:
        if len(function.regions[0].blocks) != 1:
            raise function.error("expects exactly one block in the MLIR function")
        work = variable_work(function.body, own_handles(function))
        feeders: set[Operation | None] = set()
        for op in reversed(function.body.ops()):
            if op in work or (op in feeders and not op.has_uses()):
                feeders.update(value.op for value in inputs_of(op))
                op.erase()
    return bool(initializers)
