"""Graphs of islands, with TensorFlow's v1 control flow; and small questions about valid ops of them."""

from tfopt.ir import CONTROL, Diagnostic, Operation, Value
from tfopt.opdefs import Dialect

TF_EXECUTOR = Dialect("tf_executor", package=__name__)

GRAPH = "tf_executor.graph"
ISLAND = "tf_executor.island"
FETCH = "tf_executor.fetch"
YIELD = "tf_executor.yield"
SOURCE = "tf_executor.NextIteration.Source"
SINK = "tf_executor.NextIteration.Sink"


def wrapped_op(island: Operation) -> Operation | None:
    """The only op in the region before its terminator, if exactly that op's results are yielded, in order."""
    return island.regions[0].blocks[0].wrapped_op()


def unwrapped(op: Operation) -> Operation:
    """The op that an island wraps. Any other op stands for itself."""
    return (wrapped_op(op) if op.name == ISLAND else None) or op


def inside_islands(value: Value) -> Value:
    """The result of the op that gives a value, and not of the island around that."""
    while (island := value.defined_by(ISLAND)) and value.index < len(island.results) - 1:
        value = island.body.terminator.operands[value.index]
    return value


def is_empty(op: Operation) -> bool:
    """Whether an island or a graph holds only its terminator."""
    return op.body.first is op.body.last


def has_control_flow(graph: Operation) -> bool:
    """Whether the graph has a Switch, a Merge or any of their kin."""
    return any(op.name not in (ISLAND, FETCH) for op in graph.body)


def graph_of(function: Operation) -> Operation | None:
    """The graph, if the function is one block that has nothing else but a return of the graph's results."""
    blocks = function.regions[0].blocks
    graph = wrapped_op(function) if len(blocks) == 1 else None
    return graph if graph is not None and graph.name == GRAPH else None


def is_control(value: Value) -> bool:
    return value.type is CONTROL


def data_operands(op: Operation) -> list[Value]:
    return [operand for operand in op.operands if operand.type is not CONTROL]


def control_operands(op: Operation) -> list[Value]:
    return [operand for operand in op.operands if operand.type is CONTROL]


def sink_of(source: Operation) -> Operation:
    """The `NextIteration.Sink` that feeds a `NextIteration.Source`."""
    return source.results[1].users()[0]


def source_of(sink: Operation) -> Operation:
    """The reverse of `sink_of`."""
    source = sink.operands[0].op
    assert source is not None
    return source


def obstacle_to_export(function: Operation) -> Diagnostic | None:
    """The error, unless the function is one graph whose islands each wrap one op, as in a GraphDef."""
    prefix = "functions must be of a single Graph with single op Islands:"
    if len(function.regions[0].blocks) != 1:
        return function.error(f"{prefix} only single block functions are supported")
    graph, *rest = function.body.ops()
    if graph.name != GRAPH:
        return graph.error(f"{prefix} first op in function is not a {GRAPH}")
    if len(rest) != 1:
        return function.error(f"{prefix} function does not only contain a single {GRAPH}")
    for op in graph.body:
        if op.name == ISLAND and wrapped_op(op) is None:
            return op.error(f"{prefix} {ISLAND} must perfectly wrap a single op")
    return None
