"""Copy functions until at most one op names each, so that a pass may change a function for its one user.

    call @f(%a)            call @f(%a)
    call @f(%b)     =>     call @f_0(%b)

An op that names a function twice is one user. Declarations stay shared, and recursion is an error.
"""

from collections import defaultdict

from tfopt.analysis.calls import callees
from tfopt.analysis.components import strongly_connected
from tfopt.analysis.references import functions_named_in
from tfopt.ir import Operation, StringAttr, clone
from tfopt.ir.functions import functions_in, name_of
from tfopt.ir.symbols import (
    MODULE,
    SymbolTable,
    ops_by_region,
    references_in,
    rename_own_references,
    rename_references,
)

_MOST_COPIED_OPS = 2_000_000


def run(module: Operation) -> bool:
    symbols = SymbolTable(module)
    _refuse_recursion(module, symbols)
    users = _Users()
    for op in module.body:
        users.add(op)
    position = {function: index for index, function in enumerate(functions_in(module))}
    copied_ops = 0
    while shared := users.take_shared(symbols):
        copies = []
        for function in sorted(shared, key=position.__getitem__):
            for user in shared[function]:
                copies.append(_copy_for(user, function, symbols, users))
                position[copies[-1]] = len(position)
                copied_ops += len(function.walk())
                if copied_ops > _MOST_COPIED_OPS:
                    raise function.error(f"one use for each function takes over {_MOST_COPIED_OPS:,} new ops")
        for copy in copies:
            users.add(copy)
    return copied_ops > 0


class _Users:
    """The ops that name each function. A round looks only at the names that gained users since the last."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[Operation]] = defaultdict(list)
        self._grown: dict[str, None] = {}

    def add(self, top_level: Operation) -> None:
        for op in _in_listing_order(top_level):
            for name in dict.fromkeys(_names_used_by(op)):
                self.add_user(name, op)

    def add_user(self, name: str, op: Operation) -> None:
        self._by_name[name].append(op)
        self._grown[name] = None

    def take_shared(self, symbols: SymbolTable) -> dict[Operation, list[Operation]]:
        """Remove and return all users but the first of each function that has a body."""
        shared = {}
        for name in self._grown:
            function, users = symbols.function(name), self._by_name[name]
            if len(users) > 1 and function is not None and function.regions[0].blocks:
                users = [user for user in users if name in _names_used_by(user)]
                self._by_name[name] = users[:1]
                shared[function] = users[1:]
        self._grown = {}
        return shared


def _names_used_by(op: Operation) -> list[str]:
    holders = [op.attributes] if op.properties is None else [op.attributes, op.properties]
    return [reference.name for holder in holders for reference in references_in(holder)]


def _in_listing_order(root: Operation) -> list[Operation]:
    return [root] if root.name == MODULE else [root, *ops_by_region(root)]


def _copy_for(user: Operation, function: Operation, symbols: SymbolTable, users: _Users) -> Operation:
    copy = clone(function)
    copy.set_attr("sym_visibility", StringAttr("private"))
    name = name_of(function)
    renaming = {name: symbols.insert(copy)}
    for op in _in_listing_order(user):
        if name in _names_used_by(op):
            users.add_user(renaming[name], op)
    rename_own_references(user, renaming)
    rename_references(user, renaming)
    return copy


def _refuse_recursion(module: Operation, symbols: SymbolTable) -> None:
    """Cycles of calls come first, to name the same functions as TensorFlow. None passes a nested module."""
    functions = functions_in(module)
    for targets_of in (callees, functions_named_in):
        edges = {
            function: [target for target in targets_of(function, symbols) if target.parent is module]
            for function in functions
        }
        for cycle in strongly_connected(functions, edges):
            if len(cycle) > 1 or cycle[0] in edges[cycle[0]]:
                raise module.error(
                    "A recursive call graph cannot be transformed to one use for all functions. "
                    f"Functions in the recursive cycle are: {', '.join(str(each.location) for each in cycle)}"
                )
