"""Make the control flow and the partitioned calls in `@main` work on plain tensors instead of variables.

    %1 = "tf.If"(%p, %v), whose branches read %v     =>     %0 = "tf.ReadVariableOp"(%v)
                                                            %1 = "tf.If"(%p, %0)

The reads and writes end up in `@main` itself, whose signature stays. Clusters are not touched.
A model is refused while it has executor graphs, whose edges may give an order that lifting would not keep.
"""

from tfopt.dialects.tf.cast_insertion import restore_operand_types
from tfopt.dialects.tf.model_marks import MODEL
from tfopt.dialects.tf_executor import GRAPH
from tfopt.ir import Operation, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.resources.lifting.blocks import Lifter
from tfopt.passes.resources.lifting.tidying import Tidier


def run(module: Operation) -> bool:
    main = SymbolTable(module).function("main")
    if main is None:
        return False
    if (count := len(main.regions[0].blocks)) != 1:
        raise main.error(f"expect the function to have 1 block while it has {count}")
    if module.has_attr(MODEL) and module.walk(GRAPH):
        raise main.error("cannot lift variables in a graph; run -tf-executor-to-functional-conversion first")
    lift_function(module, main)
    for end in functions.returns_of(main):
        restore_operand_types(end, functions.type_of(main).results)
    return True


def lift_function(module: Operation, function: Operation) -> None:
    """Do the same to any function of one block."""
    Tidier().tidy(function)
    lifter = Lifter(module, assume_initialized=False)
    if lifter.can_lift(function):
        lifter.lift(function.body)
    Tidier().tidy(function)
