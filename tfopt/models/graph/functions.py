"""What a node's op may be besides one of TensorFlow's, and what FunctionDefs have that graphs lack."""

from collections.abc import Iterable

from tfopt.dialects.tf.signatures import OpSignature, function_signature, output_ports, registered_signature
from tfopt.ir import DictAttr
from tfopt.models.graph.nodes import Graph, Node
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError


class Definitions:
    """The signatures of a library's functions, of TensorFlow's ops, and of the ops that a model declares."""

    def __init__(self, functions: Iterable[Message], declared: Iterable[Message] = ()) -> None:
        self._functions = {op_def.name: op_def for op_def in functions}
        self._declared = {op_def.name: op_def for op_def in declared}
        self._known: dict[str, OpSignature | None] = {}

    def signature(self, op: str) -> OpSignature | None:
        if op not in self._known:
            registered = None if op in self._functions else registered_signature(op)
            op_def = self._functions.get(op, self._declared.get(op))
            self._known[op] = registered or (None if op_def is None else function_signature(op_def))
        return self._known[op]


def port_names(signature: OpSignature, attributes: DictAttr) -> list[str]:
    """How a function spells each output of a node, after the node's name."""
    groups = output_ports(signature, attributes)
    return [f"{name}:{index}" for name, ports in groups.items() for index in range(len(ports))]


def returned_input(function: Message, output: str) -> str:
    """What a function returns as this output, spelled as an input of its nodes."""
    if output not in function.ret:
        raise StatusError(f"Return {output} missing.")
    return str(function.ret[output])


def control_outputs(function: Message, body: Graph) -> list[Node]:
    """The nodes that must run whenever the function does, in the order of their names."""
    names = sorted(set(function.control_ret.values()))
    for name in names:
        if name not in body:
            raise StatusError(f"Control output '{name}' is missing")
    return [body[name] for name in names]
