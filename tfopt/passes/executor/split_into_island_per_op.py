"""Give each op of a graph's only island an island of its own, with no control edges at all.

`-tf-executor-update-control-dependencies` then adds the edges that side effects need.
"""

from tfopt.dialects.tf_executor import ISLAND, data_operands, is_empty, wrapped_op
from tfopt.ir import Operation, functions
from tfopt.passes.executor.preconditions import only_graph
from tfopt.rewrite.islands import contents, fill, outputs, wrap


def run(function: Operation) -> None:
    if functions.is_declaration(function):
        return
    graph = only_graph(function)
    if [op.name for op in contents(graph)] != [ISLAND]:
        raise graph.error("expected graph op to contain only a single island_op and a single fetch_op")
    island, fetch = graph.body
    fetch.set_operands(data_operands(fetch))
    if is_empty(island):
        fill(island)
    elif wrapped_op(island) is None:
        for op in contents(island):
            wrap(op, before=island)
        for result, value in outputs(island):
            result.replace_uses(value)
        island.erase()
