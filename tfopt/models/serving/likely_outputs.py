"""Guess the outputs of a graph that does not name them."""

import re

from tfopt.dialects.tf.edge_names import split_input
from tfopt.dialects.tf.registry import find_op
from tfopt.protos.schema import Message

_NO_RESULT = re.compile(
    r"Placeholder.*|Const|Variable(V2)?|VarHandleOp|.*Is(Variable)?Initialized(Op)?|ReadVariableOp|Assign.*"
    r"|(Sparse)?Apply.*|Scatter(Add|Sub|Update)|.*Summary(V2)?|(Ref)?Switch|(Ref)?Exit|Iterator.*Handle"
    r"|(Mutable)?HashTable.*|.*Queue.*|.*Dataset(V\d)?|TensorListReserve|TensorArrayV\d"
)
_BOOKKEEPING = re.compile(r"(^|/)(save|gradients|assert_broadcastable|report_uninitialized_\w+)(_\d+)?/")
_VARIABLE_READS = re.compile(r"Variable(V2)?|ReadVariableOp|(Ref)?Switch")
_LOOP_ENDS = ("Exit", "RefExit", "While", "StatelessWhile")
_HANDLE_TYPES = (20, 21)
"""`DT_RESOURCE` and `DT_VARIANT`."""


def likely_outputs(graph: Message) -> list[str]:
    """The nodes that nothing consumes, but for those that load, save, train or watch the model."""
    nodes = {node.name: node for node in graph.node}
    consumed = {split_input(text)[0] for node in graph.node for text in node.input}
    leaves = [node for node in graph.node if node.name not in consumed and _gives_a_value(node)]
    likely = [node for node in leaves if not _is_leftover(node, nodes)]
    return [node.name for node in likely or leaves if node.op != "Placeholder"]


def _gives_a_value(node: Message) -> bool:
    if node.op == "Identity" and "T" in node.attr and node.attr["T"].type in _HANDLE_TYPES:
        return False
    definition = find_op(node.op)
    return (definition is None or bool(definition.outputs)) and not _BOOKKEEPING.search(node.name)


def _is_leftover(node: Message, nodes: dict[str, Message]) -> bool:
    source = nodes.get(split_input(node.input[0])[0]) if node.op == "Identity" and node.input else None
    if source is None:
        return _NO_RESULT.fullmatch(node.op) is not None
    if source.op in _LOOP_ENDS:
        return re.search(r"/Identity(_\d+)?$", node.name) is not None
    return _VARIABLE_READS.fullmatch(source.op) is not None
