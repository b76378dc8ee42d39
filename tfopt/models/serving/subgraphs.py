"""Some nodes of a GraphDef, with the functions that they need, as a graph of their own."""

from collections.abc import Iterator

from tfopt.protos.schema import Message, new

_HINTS = ("_output_shapes", "_class", "_gradient_op_type")


def subgraph(graph: Message, names: set[str]) -> Message:
    """A copy with just these nodes and their functions, and nothing that is there for training or placing."""
    part = new("GraphDef")
    part.versions.CopyFrom(graph.versions)
    part.node.extend(node for node in graph.node if node.name in names)
    library = {each.signature.name: each for each in graph.library.function}
    reached: set[str] = set()
    bodies = [part.node]
    for body in bodies if library else ():
        fresh = library.keys() & {name for node in body for name in _mentions(node)} - reached
        reached |= fresh
        bodies += [library[name].node_def for name in fresh]
    part.library.function.extend(each for name, each in library.items() if name in reached)
    for body in (part.node, *(each.node_def for each in part.library.function)):
        for node in body:
            node.ClearField("device")
            node.ClearField("experimental_debug_info")
            for key in _HINTS:
                if key in node.attr and (key != "_output_shapes" or node.op != "Placeholder"):
                    del node.attr[key]
    if not library:
        part.ClearField("library")
    return part


def _mentions(node: Message) -> Iterator[str]:
    yield node.op
    pending = list(node.attr.values())
    for value in pending:
        kind = value.WhichOneof("value")
        for each in [value.func] if kind == "func" else value.list.func if kind == "list" else ():
            yield each.name
            pending += each.attr.values()
