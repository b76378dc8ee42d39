"""Keeping large constants out of protos, each of which would hold another copy of them."""

from collections.abc import Iterator, Sequence

from tfopt.ir import DenseAttr, Operation, functions
from tfopt.ir.elements import byte_width, scalar_of
from tfopt.protos import wire
from tfopt.protos.schema import Message, new
from tfopt.protos.writing import serialize

_NUMBER = "_tfopt_large_constant"
_LARGE_BYTES = 16 << 10

_NODE, _ATTR, _ENTRY_KEY, _ENTRY_VALUE, _TENSOR, _CONTENT = 1, 5, 1, 2, 8, 4
"""The numbers of the fields from a GraphDef down to a tensor's bytes."""


def take_out(module: Operation) -> list[DenseAttr]:
    """Leave a numbered splat in place of each large constant of the graph, and return the constants."""
    taken: list[DenseAttr] = []
    for main in (each for each in functions.functions_in(module) if functions.is_entry(each)):
        for op in main.walk("tf.Const"):
            value = op.attr("value", DenseAttr)
            if value is not None and len(value.data) >= _LARGE_BYTES and _is_whole_bytes(value):
                op.set_attr("value", DenseAttr(value.type, bytes(byte_width(value.type.element))))
                op.set_attr(_NUMBER, len(taken))
                taken.append(value)
    return taken


def _is_whole_bytes(value: DenseAttr) -> bool:
    scalar = scalar_of(value.type.element)
    return scalar is not None and scalar.width % 8 == 0


def is_taken_out(node: Message) -> bool:
    return _NUMBER in node.attr


def put_back(module: Operation, taken: Sequence[DenseAttr]) -> None:
    """Into the module that they were taken from, or one that was read from its graph."""
    for op in module.walk("tf.Const") if taken else ():
        if (number := op.integer(_NUMBER)) is not None:
            op.set_attr("value", taken[number])
            op.remove_attr(_NUMBER)


def put_into_graph(graph: Message, taken: Sequence[DenseAttr]) -> None:
    for body in (graph.node, *(each.node_def for each in graph.library.function)):
        _fill(body, taken)


def _fill(nodes: Sequence[Message], taken: Sequence[DenseAttr]) -> None:
    for node in nodes:
        if _NUMBER in node.attr:
            node.attr["value"].tensor.tensor_content = taken[node.attr[_NUMBER].i].data
            del node.attr[_NUMBER]


def binary_pieces(graph: Message, taken: Sequence[DenseAttr]) -> Iterator[bytes]:
    """The bytes of the graph with its constants, which are pieces of their own. This edits the graph."""
    for node in graph.node:
        if _NUMBER not in node.attr:
            yield wire.sized_field(_NODE, serialize(node))
            continue
        data, head = taken[node.attr[_NUMBER].i].data, serialize(node.attr["value"].tensor)
        del node.attr[_NUMBER], node.attr["value"]
        head += _start_of_field(_CONTENT, len(data))
        for number, before in ((_TENSOR, b""), (_ENTRY_VALUE, wire.sized_field(_ENTRY_KEY, b"value"))):
            head = before + _start_of_field(number, len(head) + len(data)) + head
        head = serialize(node) + _start_of_field(_ATTR, len(head) + len(data)) + head
        yield from (_start_of_field(_NODE, len(head) + len(data)) + head, data)
    for function in graph.library.function:
        _fill(function.node_def, taken)
    rest = new("GraphDef", library=graph.library, versions=graph.versions)
    yield serialize(rest)


def _start_of_field(number: int, size: int) -> bytes:
    return wire.varint(number << 3 | wire.SIZED) + wire.varint(size)
