"""Symbols: finding them by name, naming new ones, and finding and changing the references to them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from tfopt.ir.attributes import ArrayAttr, Attribute, DictAttr, FuncAttr, StringAttr, SymbolRefAttr
from tfopt.ir.block import ops_in
from tfopt.ir.operation import Operation

MODULE = "builtin.module"

SymbolUse = tuple[Operation, SymbolRefAttr]
"""An op, and a reference somewhere in its attributes."""


class SymbolTable:
    """The symbols directly in a module. It sees later changes only if they are made through it."""

    def __init__(self, module: Operation) -> None:
        self.module = module
        self._symbols: dict[str, Operation] = {}
        self._next_suffix = 0
        self._suffixes: dict[str, int] = {}
        for op in ops_in(module.regions[:1]):
            if (name := op.string("sym_name")) is not None:
                self._symbols.setdefault(name, op)

    def __contains__(self, name: str) -> bool:
        return name in self._symbols

    def lookup(self, name: str | Attribute | None) -> Operation | None:
        """The symbol that a name or a reference stands for. Anything else stands for none."""
        if isinstance(name, str):
            return self._symbols.get(name)
        if not isinstance(name, SymbolRefAttr):
            return None
        symbol = self._symbols.get(name.name)
        for part in name.nested:
            symbol = SymbolTable(symbol).lookup(part) if symbol and symbol.name == MODULE else None
        return symbol

    def function(self, name: str | Attribute | None) -> Operation | None:
        """Like `lookup`, but only a `func.func` counts. It may be a declaration."""
        symbol = self.lookup(name)
        return symbol if symbol is not None and symbol.name == "func.func" else None

    def insert(self, symbol: Operation, before: Operation | None = None) -> str:
        """Add a symbol, and return its name, which gets a suffix `_0`, `_1`, ... if it was taken.

        One that is not in the module yet goes in front of `before`, or at the end.
        """
        if symbol.parent is not self.module:
            self.module.body.insert(symbol, before)
        name = wanted = symbol.string("sym_name", "")
        while self._symbols.setdefault(name, symbol) is not symbol:
            name = f"{wanted}_{self._next_suffix}"
            self._next_suffix += 1
        symbol.set_attr("sym_name", StringAttr(name))
        return name

    def append(self, symbol: Operation) -> str:
        """Like `insert`, but move the symbol to the end, and count the suffixes of each name from 0."""
        self.module.body.append(symbol)
        wanted = symbol.string("sym_name", "")
        shared = self._next_suffix
        self._next_suffix = self._suffixes.get(wanted, 0)
        name = self.insert(symbol)
        self._suffixes[wanted], self._next_suffix = self._next_suffix, shared
        return name

    def remove(self, symbol: Operation) -> None:
        """Forget a symbol, leaving the op where it is."""
        name = symbol.string("sym_name", "")
        if self._symbols.get(name) is symbol:
            del self._symbols[name]

    def erase(self, symbol: Operation) -> None:
        self.remove(symbol)
        symbol.erase()


class RenewingTable(SymbolTable):
    """A table to keep while others edit the module: a lookup that fails, or is out of date, renews it."""

    def lookup(self, name: str | Attribute | None) -> Operation | None:
        key = name.name if isinstance(name, SymbolRefAttr) else name
        if isinstance(key, str):
            symbol = self._symbols.get(key)
            if symbol is None or symbol.parent is not self.module or symbol.string("sym_name") != key:
                self._symbols = SymbolTable(self.module)._symbols
        return super().lookup(name)


class SymbolTables:
    """The table of each module, built when first needed: for lookups from ops in nested modules."""

    def __init__(self) -> None:
        self._tables: dict[Operation, SymbolTable] = {}

    def of(self, module: Operation) -> SymbolTable:
        if module not in self._tables:
            self._tables[module] = SymbolTable(module)
        return self._tables[module]

    def lookup(self, user: Operation, name: str | Attribute | None) -> Operation | None:
        """Look in the module nearest to `user`."""
        module = nearest_module(user)
        if module is None or not isinstance(name, str | SymbolRefAttr):
            return None
        shared = _shared.get()
        if shared is not None and module not in self._tables and (found := shared(module).lookup(name)):
            return found
        return self.of(module).lookup(name)

    def function(self, user: Operation, name: str | Attribute | None) -> Operation | None:
        symbol = self.lookup(user, name)
        return symbol if symbol is not None and symbol.name == "func.func" else None


_shared: ContextVar[Callable[[Operation], RenewingTable] | None] = ContextVar("shared tables", default=None)


@contextmanager
def sharing_symbol_tables(table_of: Callable[[Operation], RenewingTable]) -> Iterator[None]:
    """Let all `SymbolTables` look in these tables first, lest work on each function build its own."""
    token = _shared.set(table_of)
    try:
        yield
    finally:
        _shared.reset(token)


def nearest_module(op: Operation) -> Operation | None:
    """The op itself if it is a module, or else the innermost one around it."""
    return op if op.name == MODULE else op.enclosing(MODULE)


def references_in(attribute: Attribute) -> Iterator[SymbolRefAttr]:
    """The references in an attribute, at any depth."""
    if isinstance(attribute, SymbolRefAttr):
        yield attribute
    elif isinstance(attribute, ArrayAttr | DictAttr):
        for item in attribute.values() if isinstance(attribute, DictAttr) else attribute:
            yield from references_in(item)
    elif isinstance(attribute, FuncAttr):
        if attribute.symbol is not None:
            yield attribute.symbol
        yield from references_in(attribute.attributes)


def ops_in_scope(scope: Operation) -> Iterator[Operation]:
    """The ops inside `scope` in textual order, but for those inside nested modules."""
    pending = [scope]
    while pending:
        op = pending.pop()
        if op is not scope:
            yield op
        if op.regions and (op is scope or op.name != MODULE):
            pending += [inner for region in op.regions for block in region.blocks for inner in block][::-1]


def symbol_uses(scope: Operation) -> list[SymbolUse]:
    """The references of the ops inside `scope`, in textual order. Its own, and nested modules', are left out.

    This walks all of `scope`: to ask about many symbols, use `users_by_symbol`.
    """
    uses: list[SymbolUse] = []
    known: dict[DictAttr, list[SymbolRefAttr]] = {}
    for op in ops_in_scope(scope):
        references = known.get(op._attributes)
        if references is None:
            references = known[op.attributes] = list(references_in(op.attributes))
        if op.properties is not None:
            references = [*references, *references_in(op.properties)]
        if references:
            uses += [(op, reference) for reference in references]
    return uses


def symbol_uses_by_region(scope: Operation) -> Iterator[SymbolUse]:
    """Like `symbol_uses`, in MLIR's order: the scope's own, then region by region, last found first."""
    yield from ((scope, reference) for reference in references_in(scope.attributes))
    for op in ops_by_region(scope):
        for attribute in (op.properties, op.attributes):
            if attribute is not None:
                yield from ((op, reference) for reference in references_in(attribute))


def ops_by_region(scope: Operation) -> Iterator[Operation]:
    """Like `ops_in_scope`, in MLIR's order: all ops of a region, then the regions in those, last first."""
    pending = list(scope.regions)
    while pending:
        for op in ops_in([pending.pop()]):
            yield op
            if op.name != MODULE:
                pending += op.regions


def users_by_symbol(scope: Operation) -> dict[str, list[Operation]]:
    """For each name that is referred to inside `scope`, the ops that do so, each once."""
    users: dict[str, list[Operation]] = {}
    for op, reference in symbol_uses(scope):
        ops = users.setdefault(reference.name, [])
        if not ops or ops[-1] is not op:
            ops.append(op)
    return users


def rename_references(scope: Operation, names: Mapping[str, str]) -> None:
    """Point the references inside `scope` at new names. The symbols themselves are not renamed."""
    for op in dict.fromkeys(op for op, reference in symbol_uses(scope) if reference.name in names):
        rename_own_references(op, names)


def rename_own_references(op: Operation, names: Mapping[str, str]) -> None:
    """Likewise for the references of one op, and not of those inside it."""
    if op.properties is not None:
        op.properties = _renamed(op.properties, names)
    op.attributes = _renamed_entries(op.attributes, names)


def _renamed(attribute: Attribute, names: Mapping[str, str]) -> Attribute:
    if isinstance(attribute, SymbolRefAttr):
        return _renamed_reference(attribute, names)
    if isinstance(attribute, ArrayAttr):
        return ArrayAttr(_renamed(item, names) for item in attribute)
    if isinstance(attribute, DictAttr):
        return _renamed_entries(attribute, names)
    if isinstance(attribute, FuncAttr):
        symbol = attribute.symbol and _renamed_reference(attribute.symbol, names)
        return FuncAttr(symbol, _renamed_entries(attribute.attributes, names))
    return attribute


def _renamed_reference(reference: SymbolRefAttr, names: Mapping[str, str]) -> SymbolRefAttr:
    return SymbolRefAttr(names.get(reference.name, reference.name), reference.nested)


def _renamed_entries(attributes: DictAttr, names: Mapping[str, str]) -> DictAttr:
    return DictAttr({key: _renamed(value, names) for key, value in attributes.items()})
