"""Put the body of a function into one island of one graph.

    %0 = "tf.Neg"(%x)              %0 = tf_executor.graph {
    return %0              =>        %1, %ctl = tf_executor.island { "tf.Neg"(%x) ... }
                                     tf_executor.fetch %1
                                   }

Left alone: declarations, functions of several blocks, and those that are just a graph already.
"""

from tfopt.dialects.tf.edge_names import node_in
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf_executor import GRAPH
from tfopt.dialects.tf_executor.islands import contents, new_graph, new_island
from tfopt.dialects.tf_executor.statefulness import Statefulness
from tfopt.ir import Argument, Operation, Value, functions
from tfopt.opdefs.type_rules import is_resource


def run(function: Operation) -> bool:
    return convert(function, for_executor=is_in_model(function))


def convert(function: Operation, *, for_executor: bool) -> bool:
    """TensorFlow's executor runs only what is asked for, so for it the effects become a control output."""
    if len(function.regions[0].blocks) != 1:
        return False
    terminator = function.body.terminator
    ops = contents(function)
    if terminator.name != "func.return" or [op.name for op in ops] == [GRAPH]:
        return False
    returned = list(terminator.operands)
    inputs = _returned_inputs(function, returned) if for_executor else set()
    routed = [index for index in range(len(returned)) if index not in inputs]
    has_effects = for_executor and any(map(Statefulness(function).is_observable, function.regions[0].walk()))
    island = new_island(ops, [returned[index] for index in routed], (), function.where)
    for index, result in zip(routed, island.results, strict=False):
        returned[index] = result
    controls = island.results[-1:] if has_effects or not (returned or for_executor) else ()
    graph = new_graph([island], [*returned, *controls], function.where)
    graph.move_before(terminator)
    terminator.set_operands(graph.results)
    return True


def _returned_inputs(function: Operation, returned: list[Value]) -> set[int]:
    """The results that wait for nothing: handles that are passed on, and inputs under their own names."""
    inputs = set(functions.entry_names(function, "inputs"))
    names = dict(enumerate(functions.entry_names(function, "outputs")))
    return {
        index
        for index, value in enumerate(returned)
        if isinstance(value, Argument)
        and (is_resource(value.type) or node_in(names.get(index, "")) in inputs)
    }
