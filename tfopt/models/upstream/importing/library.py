"""A graph's functions: their signatures, their bodies as graphs, and their names in the module."""

from collections import deque
from itertools import count

from tfopt.dialects.tf.signatures import (
    OpSignature,
    unregistered,
)
from tfopt.ir import (
    ArrayAttr,
    Attribute,
    FuncAttr,
    SymbolRefAttr,
)
from tfopt.models.graph.functions import Definitions
from tfopt.models.upstream.importing import legacy
from tfopt.models.upstream.importing.boundary import Outline
from tfopt.models.upstream.importing.function_body import FunctionBody
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError


class Library:
    def __init__(self, proto: Message, upgrade_legacy: bool = False) -> None:
        self.functions: dict[str, Message] = {}
        for function in proto.function:
            name = function.signature.name
            if self.functions.setdefault(name, function) != function:
                raise StatusError(f"The library has two different functions named '{name}'")
        self.gradients = {entry.function_name: entry.gradient_func for entry in proto.gradient}
        self._upgrade_legacy = upgrade_legacy
        self._definitions = Definitions(each.signature for each in proto.function)
        self._outlines: dict[str, Outline] = {}
        self._symbols: dict[str, str] = {}
        self._taken = set(self.functions)

    def signature(self, op: str) -> OpSignature:
        """The signature of a function, or else of a registered op."""
        signature = self._definitions.signature(op)
        if signature is None:
            raise unregistered(op)
        return signature

    def symbol(self, name: str) -> str:
        """The name of a function in the module: its own, with the first number that makes it a new one."""
        if name not in self.functions:
            reason = "The imported TensorFlow GraphDef is ill-formed."
            raise StatusError(f"Failed to find function '{name}'. {reason}", "FAILED_PRECONDITION")
        if name not in self._symbols:
            self._symbols[name] = next(f"{name}{n}" for n in count() if f"{name}{n}" not in self._taken)
            self._taken.add(self._symbols[name])
        return self._symbols[name]

    def outline(self, name: str) -> Outline:
        """A function's body, which must not be changed."""
        if name not in self._outlines:
            try:
                outline = FunctionBody(self.functions[name], self.signature).outline()
            except StatusError as error:
                raise StatusError(f"{error} (in function '{name}')", error.code) from None
            if self._upgrade_legacy:
                legacy.fill_shared_names(outline.nodes, name)
            self._outlines[name] = outline
        return self._outlines[name]


class References:
    """The functions that imported ops refer to. `pending` has those still to import, in order."""

    def __init__(self, library: Library) -> None:
        self.pending: deque[str] = deque()
        self._library = library
        self._seen: set[str] = set()

    def to(self, name: str) -> SymbolRefAttr:
        chain, link = [], name
        while link not in self._seen:
            self._library.symbol(link)
            self._seen.add(link)
            chain.append(link)
            link = self._library.gradients.get(link) or name
        self.pending += reversed(chain)
        return SymbolRefAttr(self._library.symbol(name))

    def link_lists(self, attribute: Attribute) -> Attribute:
        """Turn the functions that are in lists, at any depth, into references."""
        if isinstance(attribute, FuncAttr):
            inner = {name: self.link_lists(value) for name, value in attribute.attributes.items()}
            return FuncAttr(attribute.symbol, inner)
        if not (isinstance(attribute, ArrayAttr) and attribute and isinstance(attribute[-1], FuncAttr)):
            return attribute
        items: list[Attribute] = []
        for item in attribute:
            if not isinstance(item, FuncAttr):
                items.append(item)
            elif item.attributes:
                raise StatusError("func attributes with non-zero attr.size()", "UNIMPLEMENTED")
            elif item.symbol:
                items.append(self.to(item.symbol.name))
        return ArrayAttr(items)
