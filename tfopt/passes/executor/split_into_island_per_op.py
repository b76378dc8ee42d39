"""Give each op of a graph's only island an island of its own, with no control edges at all.

    island { "tf.AssignVariableOp"(%v, %x)               island wraps "tf.AssignVariableOp"(%v, %x)
             "tf.ReadVariableOp"(%v) ... }       =>      island wraps "tf.ReadVariableOp"(%v)

`-tf-executor-update-control-dependencies` then adds the edges that side effects need. A model may be written
before that, so it gets its edges at once.
"""

from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf_executor import ISLAND, data_operands
from tfopt.dialects.tf_executor.islands import contents, split
from tfopt.ir import Operation, functions
from tfopt.passes.executor.exact_splitting import split_exactly
from tfopt.passes.executor.preconditions import only_graph


def run(function: Operation) -> bool:
    if functions.is_declaration(function):
        return False
    graph = only_graph(function)
    if [op.name for op in contents(graph)] != [ISLAND]:
        raise graph.error("expected graph op to contain only a single island_op and a single fetch_op")
    if is_in_model(function) and function.parent is not None:
        split_exactly(graph, SideEffects(function.parent))
        return True
    island, fetch = graph.body
    fetch.set_operands(data_operands(fetch))
    split(island)
    return True
