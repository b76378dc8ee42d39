"""A node of a graph or of a function, with its attributes converted and its dtypes known."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tfopt.dialects.tf.signatures import OpSignature
from tfopt.ir import TRUE, DictAttr, FuncAttr
from tfopt.models.graph.op_names import callee_key
from tfopt.protos.attrs import to_attributes
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError

MERGES = ("Merge", "RefMerge")
NEXT_ITERATIONS = ("NextIteration", "RefNextIteration")
ARGUMENTS = ("_Arg", "_DeviceArg")
RETURNS = ("_Retval", "_DeviceRetval")


class Port(NamedTuple):
    node: "Node"
    number: int


class Node:
    """`references` are its inputs as text, which `connect` turns into `inputs` and `controls`."""

    def __init__(
        self, name: str, op: str, signature: OpSignature, attributes: DictAttr, device: str = ""
    ) -> None:
        self.name = name
        self.op = op
        self.device = device
        self.signature = signature
        self.attributes = signature.defaults | attributes
        try:
            self.input_groups = [each.elements(self.attributes) for each in signature.inputs]
            self.output_groups = [each.elements(self.attributes) for each in signature.outputs]
        except StatusError as error:
            raise StatusError(f"Node '{name}' ({op}): {error}", error.code) from None
        self.outputs = [element for group in self.output_groups for element in group]
        self.references: Sequence[str] = ()
        self.origins: Sequence[tuple[str, str]] = ()
        """The nodes that this one was made from, each with its function's name."""
        self.inputs: list[Port] = []
        self.controls: list[Node] = []
        self.sequence = 0
        """Its place when nodes are taken in file order, but each after its inputs."""
        self.is_leaf = True
        """Whether nothing consumed it in the graph as it was read."""

    def flag(self, name: str) -> bool:
        return self.attributes.get(name) is TRUE

    def callee(self) -> str:
        """The function that a call op names. For any other node it is the op, which may be a function too."""
        key = callee_key(self.op)
        function = self.attributes.get(key) if key else None
        return function.symbol.name if isinstance(function, FuncAttr) and function.symbol else self.op

    def is_back_edge(self, source: "Node") -> bool:
        return self.op in MERGES and source.op in NEXT_ITERATIONS

    def sources(self) -> list["Node"]:
        """The node at the other end of each edge that comes in."""
        return [port.node for port in self.inputs] + self.controls

    def predecessors(self) -> list["Node"]:
        """Likewise, but for back edges."""
        sources = self.sources()
        return [each for each in sources if not self.is_back_edge(each)] if self.op in MERGES else sources


Graph = dict[str, Node]


def read_node(
    proto: Message,
    signature_of: Callable[[str], OpSignature],
    adjust: Callable[[DictAttr], DictAttr] | None = None,
) -> Node:
    """Convert a NodeDef, whose attributes `adjust` may change first."""
    if not proto.op:
        raise StatusError(f"Node '{proto.name}' does not specify an operation")
    signature = signature_of(proto.op)
    try:
        attributes = to_attributes(proto.attr)
    except StatusError as error:
        raise StatusError(f"{error} (in node '{proto.name}')", error.code) from None
    node = Node(proto.name, proto.op, signature, adjust(attributes) if adjust else attributes, proto.device)
    node.references = list(proto.input)
    if proto.HasField("experimental_debug_info"):
        names = proto.experimental_debug_info.original_node_names
        functions = proto.experimental_debug_info.original_func_names
        node.origins = list(zip(names, [*functions, *[""] * len(names)], strict=False))
    return node
