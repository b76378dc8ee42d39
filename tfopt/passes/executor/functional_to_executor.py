"""Put the body of a function into one island of one graph.

    %0 = "tf.Neg"(%x)              %0 = tf_executor.graph {
    return %0              =>        %1, %ctl = tf_executor.island { "tf.Neg"(%x) ... }
                                     tf_executor.fetch %1
                                   }

Left alone: declarations, functions of several blocks, and those that are just a graph already.
"""

from tfopt.dialects.tf_executor import GRAPH
from tfopt.ir import Operation
from tfopt.rewrite.islands import contents, new_graph, new_island


def run(function: Operation) -> None:
    if len(function.regions[0].blocks) != 1:
        return
    terminator = function.body.terminator
    ops = contents(function)
    if terminator.name != "func.return" or [op.name for op in ops] == [GRAPH]:
        return
    island = new_island(ops, terminator.operands, (), function.where)
    *data, control = island.results
    graph = new_graph([island], data or [control], function.where)
    graph.move_before(terminator)
    terminator.set_operands(graph.results)
