"""The forms that executor passes require of their input."""

from tfopt.dialects.tf_executor import GRAPH, obstacle_to_export
from tfopt.dialects.tf_executor.islands import contents
from tfopt.ir import Operation


def only_graph(function: Operation) -> Operation:
    """The graph that is all of a function's entry block but its terminator. Raises if there is none."""
    match contents(function):
        case [graph] if graph.name == GRAPH:
            return graph
    raise function.error("expected function to contain only a graph_op")


def check_exportable(module: Operation) -> None:
    """Raise unless each function is one graph whose islands each wrap one op, as in a GraphDef."""
    for function in module.walk("func.func", post_order=True):
        if error := obstacle_to_export(function):
            raise error
