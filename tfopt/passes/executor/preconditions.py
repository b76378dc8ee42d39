"""The forms that executor passes require of their input, and how they fail."""

from collections.abc import Callable

from tfopt.analysis.forwarding import functions_in
from tfopt.dialects.executor import GRAPH, ISLAND, wrapped_op
from tfopt.ir import Diagnostic, Operation, report
from tfopt.rewrite.islands import contents

_NOT_EXPORTABLE = "functions must be of a single Graph with single op Islands: "


def only_graph(function: Operation) -> Operation:
    """The graph that is all of a function's entry block but its terminator. Raises if there is none."""
    match contents(function):
        case [graph] if graph.name == GRAPH:
            return graph
    raise function.error("expected function to contain only a graph_op")


def check_exportable(module: Operation) -> None:
    """Raise unless each function is one graph whose islands each wrap one op, as in a GraphDef."""
    for function in module.walk("func.func", post_order=True):
        if len(function.regions[0].blocks) != 1:
            raise function.error(_NOT_EXPORTABLE + "only single block functions are supported")
        graph, *rest = function.body.ops()
        if graph.name != GRAPH:
            raise graph.error(_NOT_EXPORTABLE + f"first op in function is not a {GRAPH}")
        if len(rest) != 1:
            raise function.error(_NOT_EXPORTABLE + f"function does not only contain a single {GRAPH}")
        for op in graph.body:
            if op.name == ISLAND and wrapped_op(op) is None:
                raise op.error(_NOT_EXPORTABLE + f"{ISLAND} must perfectly wrap a single op")


def each_function(module: Operation, work: Callable[[Operation], None]) -> None:
    """Work on each function that has a body. An error in one does not stop the others, but fails the pass."""
    errors = []
    for function in functions_in(module):
        try:
            work(function)
        except Diagnostic as error:
            errors.append(error)
    raise_all(errors)


def raise_all(errors: list[Diagnostic]) -> None:
    """Report all but the last, and raise that."""
    for error in errors[:-1]:
        report(error)
    if errors:
        raise errors[-1]
