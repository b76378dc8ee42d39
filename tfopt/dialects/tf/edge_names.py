"""How a GraphDef spells an edge, and `tf.entry_function` a tensor.

in a graph      node, node:1
in a function   argument, node:output, node:output:1
a control edge  ^node
"""

from collections.abc import Sequence

CONTROL_PORT = -1

Endpoint = tuple[str, int]
"""The name of a node, and one of its ports."""


def split_input(text: str) -> Endpoint:
    """The node and the port that `node`, `node:1` or `^node` names. The last has `CONTROL_PORT`."""
    name, colon, port = text.rpartition(":")
    if colon and name and port.isascii() and port.isdigit() and len(port) <= 10:
        return name, int(port)
    return (text[1:], CONTROL_PORT) if is_control(text) else (text, 0)


def is_control(text: str) -> bool:
    return text.startswith("^")


def split_function_input(text: str) -> tuple[str, str]:
    """The node or the argument that an input names in a function, and the `output` or `output:1` after it."""
    name, _, output = text.partition(":")
    return name, output


def node_in(text: str) -> str:
    """The node that gives a tensor, in a graph or in a function."""
    return split_function_input(text)[0]


def spell_port(name: str, number: int, ports: Sequence[str] | None = None) -> str:
    """`ports` are the names of the node's outputs, which a function uses in place of their numbers."""
    if ports:
        return f"{name}:{ports[number]}"
    return f"{name}:{number}" if number else name


def spell_control(name: str) -> str:
    return f"^{name}"
