"""The walk over the IR.

An op is checked on entry, then its blocks are, then the functions directly in it, and then the op again on
exit. Dominance comes last, for each function as a whole.

Most ops are plain: they have no regions, and nothing but their signature can make them invalid. Those cost
one set lookup, and a test that their operands were defined earlier in the block.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from weakref import WeakKeyDictionary

from tfopt.ir import CONTROL, Attribute, Block, DictAttr, Operation, Signature, StringAttr, Use, Value
from tfopt.ir.diagnostic import attempt_each
from tfopt.ir.symbols import MODULE, SymbolTables
from tfopt.opdefs.dialect import on_new_definition
from tfopt.opdefs.queries import constant_of
from tfopt.opdefs.verifier import blocks
from tfopt.opdefs.verifier.checks import Checks, Clearance, checks_for
from tfopt.opdefs.verifier.symbols import check_symbols, symbol_users

_CLEARED: WeakKeyDictionary[Signature, Clearance] = WeakKeyDictionary()
"""The signatures that have passed their checks."""
on_new_definition(_CLEARED.clear)

_FUNCTION = "func.func"
_OF_EVERY_FUNCTION = {"sym_name", "sym_visibility", "function_type"}
_GRAPH, _ISLAND, _YIELD = "tf_executor.graph", "tf_executor.island", "tf_executor.yield"
"""Two in three ops of an imported model only wrap the third, so these have a fast path."""


class _Scope:
    """What is gathered within an op that is isolated from above."""

    def __init__(self) -> None:
        self.defined: dict[Block | None, set[Value]] = {}
        """For each block around the current op, values that are known to be in reach there."""
        self.doubts: list[Use] = []
        """The uses of other values, which need a closer look."""

    def look_outward(self, op: Operation, in_reach: set[Value]) -> None:
        """Deal with operands that are not among those known to be in reach."""
        for index, operand in enumerate(op.operands):
            if operand not in in_reach:
                if operand in self.defined.get(operand.block, ()):
                    in_reach.add(operand)
                else:
                    self.doubts.append((op, index))


def _is_plain_wrapping(island: Operation, end: Operation) -> bool:
    """Whether these have the signatures of a valid island and its yield, which have no attributes."""
    if island.name != _ISLAND or end.name != _YIELD or island.attributes or end.attributes or end.results:
        return False
    yielded = end.operand_types
    if CONTROL in yielded or island.result_types != (*yielded, CONTROL):
        return False
    return all(type is CONTROL for type in island.operand_types)


def _signature_of_function(function: Operation) -> Signature:
    """One that it shares with those that differ only in name, which no check of a signature looks at."""
    if function.operands or function.results or function.attr("sym_name", StringAttr) is None:
        return function.signature
    entries = tuple([entry for entry in function.attributes.entries if entry[0] != "sym_name"])
    return _nameless_signature(entries, function.properties)


@lru_cache(maxsize=256)
def _nameless_signature(
    entries: tuple[tuple[str, Attribute], ...], properties: Attribute | None
) -> Signature:
    return Signature(_FUNCTION, DictAttr([*entries, ("sym_name", StringAttr(""))]), (), (), properties)


def _outline_of_function(function: Operation) -> Hashable | None:
    """All that the checks of the function itself look at, if it has one block and no further attributes."""
    attributes, regions = function._attributes._by_name, function.regions
    if function.operands or function.results or function.successors or function.properties is not None:
        return None
    if not attributes.keys() <= _OF_EVERY_FUNCTION or not isinstance(attributes.get("sym_name"), StringAttr):
        return None
    if len(regions) != 1 or len(regions[0].blocks) != 1:
        return None
    body = regions[0].blocks[0]
    if body.last is None or body.last.successors:
        return None
    declared = attributes.get("function_type"), attributes.get("sym_visibility")
    return function.block, declared, body.argument_types, body.last.signature


class Verifier:
    """One run of the verifier."""

    def __init__(self) -> None:
        self._plain: set[Signature | None] = set()
        self._plain_with_constants: set[tuple[object, ...]] = set()
        self._plain_wrappings: set[tuple[Signature | None, Signature | None]] = set()
        self._plain_ends: set[tuple[Signature | None, str]] = set()
        self._plain_functions: set[Hashable] = set()
        self._symbols = SymbolTables()
        self._symbol_users: list[Operation] = []

    def verify(self, op: Operation, recursive: bool) -> None:
        if recursive:
            self._verify_apart(op)
            return
        checks = self._enter(op)
        checks.on_exit(op)
        if op.name == MODULE:
            check_symbols(self._symbols.of(op), symbol_users(op))

    def verify_users(self, users: Iterable[Operation]) -> None:
        """Check ops that have other operands than before, and the ops that they are the terminators of."""
        for user in dict.fromkeys(users):
            if user.block is None:
                continue
            for op in filter(None, [user, user.parent if user.next is None else None]):
                checks = self._enter(op)
                checks.on_exit(op)
                if checks.on_symbols and (module := op.enclosing(MODULE)):
                    checks.on_symbols(op, self._symbols.of(module))

    def _verify_apart(self, op: Operation) -> None:
        scope = _Scope()
        outline = _outline_of_function(op) if op.name == _FUNCTION else None
        if outline in self._plain_functions:
            isolated: list[Operation] = []
            self._verify_block(op.regions[0].blocks[0], scope, isolated)
            if isolated or scope.doubts:
                attempt_each(self._verify_apart, isolated)
                blocks.check_isolation(op, scope.doubts)
        else:
            self._verify_op(op, scope)
            if outline is not None:
                self._plain_functions.add(outline)
        if scope.doubts:
            blocks.check_dominance(scope.doubts)

    def _verify_op(self, op: Operation, scope: _Scope) -> None:
        checks = self._enter(op)
        if checks.on_symbols:
            self._symbol_users.append(op)
        if not op.regions:
            checks.on_exit(op)
            return
        first_user = len(self._symbol_users)
        isolated: list[Operation] = []
        blocks.check_entries(op)
        for region in op.regions:
            for block in region.blocks:
                self._verify_block(block, scope, isolated)
        attempt_each(self._verify_apart, isolated)
        if checks.is_isolated:
            blocks.check_isolation(op, scope.doubts)
        if op.name == MODULE:
            check_symbols(self._symbols.of(op), self._symbol_users[first_user:])
            del self._symbol_users[first_user:]
        checks.on_exit(op)

    def _verify_block(self, block: Block, scope: _Scope, isolated: list[Operation]) -> None:
        """Check the ops of a block, but for the isolated ones, which are added to that list."""
        in_reach: set[Value] = set(block.arguments)
        scope.defined[block] = in_reach
        plain, parent = self._plain, block.parent
        is_graph = parent is not None and parent.name == _GRAPH
        for op in block.stream():
            if not in_reach.issuperset(op.operands):
                scope.look_outward(op, in_reach)
            if op.regions or op.successors or (op._signature or op.signature) not in plain:
                if is_graph and (wrapped := self._simple_op_in(op)):
                    if not in_reach.issuperset(wrapped.operands):
                        scope.look_outward(wrapped, in_reach)
                    if wrapped._signature not in plain and not self._has_familiar_constants(wrapped):
                        self._verify_op(wrapped, scope)
                elif op.successors and op.next is not None:
                    raise op.error("operation with block successors must terminate its parent block")
                elif op.regions and checks_for(op.name).is_isolated:
                    isolated.append(op)
                elif op.regions or op.successors:
                    self._verify_op(op, scope)
                elif op.next is None and parent is not None:
                    self._verify_last(op, parent, scope)
                elif not self._has_familiar_constants(op):
                    self._verify_op(op, scope)
            for result in op.results:
                in_reach.add(result)
        del scope.defined[block]
        blocks.check_end(block)

    def _verify_last(self, op: Operation, parent: Operation, scope: _Scope) -> None:
        """A terminator without regions or successors needs one check for each kind of parent."""
        key = op.signature, parent.name
        if key not in self._plain_ends:
            self._verify_op(op, scope)
            if _CLEARED[op.signature].is_settled_in_place:
                self._plain_ends.add(key)

    def _simple_op_in(self, island: Operation) -> Operation | None:
        """The op that a valid island wraps, if it has no regions. Only that op is left to check."""
        try:
            (region,) = island.regions
            (block,) = region.blocks
        except ValueError:
            return None
        op, end = block.first, block.last
        if op is None or end is None or op.next is not end or block.arguments or island.successors:
            return None
        if op.regions or op.successors or end.regions or end.successors or end.operands != [*op.results]:
            return None
        if (island._signature, end._signature) not in self._plain_wrappings:
            if not _is_plain_wrapping(island, end):
                return None
            self._plain_wrappings.add((island.signature, end.signature))
        return op

    def _enter(self, op: Operation) -> Checks:
        """Make the checks that come before those of the ops inside."""
        checks = checks_for(op.name)
        signature = _signature_of_function(op) if op.name == _FUNCTION else op.signature
        cleared = _CLEARED.get(signature)
        if cleared is None:
            cleared = _CLEARED[signature] = checks.on_entry(op, self._symbols, None)
        elif not cleared.is_settled or cleared.reads_constants or op.regions or op.successors:
            checks.on_entry(op, self._symbols, cleared)
        if cleared.is_settled and cleared.reads_constants:
            self._plain_with_constants.add((signature, *map(constant_of, op.operands)))
        elif cleared.is_settled:
            self._plain.add(signature)
        return checks

    def _has_familiar_constants(self, op: Operation) -> bool:
        """Whether the op is plain but for its constant operands, and has passed with the same ones."""
        return (op._signature, *map(constant_of, op.operands)) in self._plain_with_constants
