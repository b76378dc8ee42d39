"""The walk from `@main` through loops, branches and calls, which hands collections on to their functions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from tfopt.analysis.calls import callee_of
from tfopt.dialects.tf.identities import IDENTITIES, is_paired, remove
from tfopt.dialects.tf.partitioned_calls import PARTITIONED_CALLS
from tfopt.ir import Block, Operation, StringAttr, SymbolRefAttr, Type, Value, functions
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.interfaces import (
    callee_keys,
    is_call,
    is_loop,
    is_region_control_flow,
    passed_offset,
    passed_operands,
)
from tfopt.opdefs.type_rules import cast_compatible, is_resource
from tfopt.passes.resources.collections.buffers import Buffers
from tfopt.passes.resources.control_flow import (
    CallStack,
    argument_number,
    checked,
    checked_functions,
    private_copy,
    rebuilt,
    returned,
)

SIZE = "size"


@dataclass
class Collection:
    """What travels with a buffer: its size, or a gradient for each source."""

    companions: dict[str, Value] = field(default_factory=dict)
    is_fixed: bool = False
    accumulates: bool = False

    @property
    def size(self) -> Value:
        return self.companions[SIZE]


Collections = dict[Value, Collection]
"""The collections in one function."""

Needs = dict[int, Sequence[str]]
"""For the position of each collection among some inputs, the companions that must go with it."""

Recipe = Callable[[Operation, Buffers, Collections], Sequence[Value] | None]
"""Builds what an op becomes, and returns the replacements of its results; None if the op stays."""


class Callee(NamedTuple):
    function: Operation
    needs: Needs
    known: Collections


class Decomposition:
    """One run of a pass. A subclass gives the recipes, and says what control flow hands back."""

    recipes: Mapping[str, Recipe]
    UNKNOWN: ClassVar[str]
    COPY_SUFFIX: ClassVar[str]
    FORWARDED: ClassVar[tuple[str, ...]] = IDENTITIES
    BRANCHING: ClassVar[tuple[str, ...]] = ("tf.If",)
    COPIES_GO_FIRST: ClassVar[bool] = False

    def __init__(self, module: Operation) -> None:
        self.symbols = SymbolTables()
        self._table = self.symbols.of(module)
        self._stack = CallStack()
        self._calls = CallStack()  # of originals, since a copy is a new function each time
        self._callees: dict[str, Callee | None] = {}

    def run(self, entry: str = "main") -> bool:
        main = self._table.function(entry)
        if main is None or functions.is_declaration(main):
            return False
        self.visit_function(main, main, {})
        return True

    def visit_function(self, user: Operation, function: Operation, known: Collections) -> None:
        with self._stack.entering(user, function):
            self.visit(function.body, known)

    def visit(self, block: Block, known: Collections) -> None:
        for op in block:
            if op.name in self.FORWARDED:
                remove(op)
            elif recipe := self.recipes.get(op.name):
                if (replacements := recipe(op, Buffers(op), known)) is not None:
                    op.replace_with(replacements)
            elif is_loop(op) and not op.regions:
                self.loop(op, *checked_functions(op, self.symbols), known=known)
            elif op.name in self.BRANCHING:
                self.branches(op, checked_functions(op, self.symbols), known)
            elif op.name in PARTITIONED_CALLS:
                self._call(op, known)
            elif is_region_control_flow(op):
                self.regions(op, known)

    def loop(self, op: Operation, *callees: Operation, known: Collections) -> None:
        """`callees` are the body and the condition."""
        raise NotImplementedError

    def branches(self, op: Operation, callees: list[Operation], known: Collections) -> None:
        raise NotImplementedError

    def regions(self, op: Operation, known: Collections) -> None:
        """By default, handles get in only by capture."""
        for kind, values in (("operand", op.operands), ("result", op.results)):
            for index, value in enumerate(values):
                if is_resource(value.type):
                    raise op.op_error(
                        f"found unexpected type '{value.type}' of {kind} #{index}, resource type {kind}s are "
                        "expected to have been canonicalized away for region based control flow ops"
                    )
        for region in op.regions:
            self.visit(region.entry, known)

    # Handing collections in

    def needs(self, op: Operation, callees: Sequence[Operation], known: Collections) -> Needs:
        return {index: [SIZE] for index, value in enumerate(passed_operands(op)) if value in known}

    def companion(self, op: Operation, value: Value, key: str, known: Collections) -> Value:
        return known[value].companions[key]

    def companion_type(self, value: Value, known: Collections) -> Type:
        return known[value].size.type

    def extended_operands(self, op: Operation, needs: Needs, known: Collections) -> list[Value]:
        inputs = passed_operands(op)
        if any(keys and inputs[index] not in known for index, keys in needs.items()):
            raise op.op_error(self.UNKNOWN)
        added = [
            self.companion(op, inputs[index], key, known) for index, keys in needs.items() for key in keys
        ]
        return [*op.operands, *added]

    def pass_into(self, op: Operation, block: Block, needs: Needs, known: Collections) -> Collections:
        """Retype the arguments that get collections, and append arguments for their companions."""
        inner: Collections = {}
        inputs = passed_operands(op)
        if needs and len(block.arguments) != len(inputs):
            raise op.op_error("shares a function with another op that also passes it a collection")
        for index, keys in needs.items():
            argument = block.arguments[index]
            outer = known[inputs[index]]
            argument.type = inputs[index].type
            added = {
                key: block.add_argument(self.companion_type(inputs[index], known), op.where) for key in keys
            }
            if added:
                inner[argument] = Collection(dict(added), outer.is_fixed, outer.accumulates)
        return inner

    def enter(self, op: Operation, function: Operation, needs: Needs, known: Collections) -> Collections:
        """Pass the collections in and process the body. Return what is known there."""
        inner = self.pass_into(op, function.body, needs, known)
        functions.update_type(function)
        self.visit_function(op, function, inner)
        return inner

    # Calls

    def finish_callee(self, callee: Callee) -> bool:
        """Return whether the signature has changed."""
        return bool(callee.needs)

    def finish_call(self, old: Operation, new: Operation, callee: Callee, known: Collections) -> None:
        replace_forwarding(old, new, [callee.function])

    def _call(self, op: Operation, known: Collections) -> None:
        (function,) = checked_functions(op, self.symbols)
        name = functions.name_of(function)
        if name not in self._callees:
            with self._calls.entering(op, function):
                self._callees[name] = self._process_callee(op, function, known)
        if callee := self._callees[name]:
            if len(op.results) > len(returned(callee.function)):
                raise op.op_error("has more results than its callee")
            operands = self.extended_operands(op, callee.needs, known)
            _check_same_collections(op, callee, known)
            new = rebuilt(op, operands, functions.type_of(callee.function).results)
            new.set_attr(callee_keys(new)[0], SymbolRefAttr(functions.name_of(callee.function)))
            self.finish_call(op, new, callee, known)

    def _process_callee(self, op: Operation, original: Operation, known: Collections) -> Callee | None:
        """The function that calls must name from now on, or None if they can stay as they are."""
        needs = self.needs(op, [original], known)
        function = original
        if original.string("sym_visibility") != "private" and (needs or not self.COPIES_GO_FIRST):
            function = private_copy(original, self.COPY_SUFFIX)
            self._table.module.body.append(function)
            if self.COPIES_GO_FIRST:
                self._table.insert(function)
        callee = Callee(function, needs, self.enter(op, function, needs, known))
        has_changed = self.finish_callee(callee)
        if function is not original and not self.COPIES_GO_FIRST:
            if not has_changed:
                function.set_attr("sym_name", StringAttr(functions.name_of(original)))
                self._table.erase(original)
            self._table.append(function)
        return callee if has_changed else None

    # Following a handle

    def parameters_for(self, user: Operation, operand: int) -> Iterator[Value]:
        """The arguments that a use becomes in a loop's body, both branches of an If, or any callee."""
        if user.name in ("tf.While", "tf.If"):
            callees = checked_functions(user, self.symbols)[: 1 if is_loop(user) else 2]
        elif is_call(user) and (callee := callee_of(user, self.symbols)):
            callees = [checked(user, callee)]
        else:
            return
        index = operand - passed_offset(user)
        yield from (each.body.arguments[index] for each in callees if 0 <= index < len(each.body.arguments))

    def element_type(self, handle: Value, offered: Callable[[Operation], Type | None]) -> Type | None:
        """The first static type that a user offers, depth first and newest use first."""
        pending = handle.uses()[::-1]
        seen = {handle}
        while pending:
            user, index = pending.pop()
            is_identity = user.name in IDENTITIES and is_paired(user)
            copies = [user.results[index]] if is_identity else list(self.parameters_for(user, index))
            for copy in reversed(copies):
                pending += [] if copy in seen else copy.uses()[::-1]
                seen.add(copy)
            if (type := offered(user)) and type.static_shape is not None:
                return type
        return None


def _check_same_collections(call: Operation, callee: Callee, known: Collections) -> None:
    """A callee is decomposed once, for the capacities and kinds of what its first call passes."""
    for index in callee.needs:
        given, argument = passed_operands(call)[index], callee.function.body.arguments[index]
        outer, inner = known.get(given), callee.known.get(argument)
        is_other_kind = (
            outer and inner and (outer.is_fixed, outer.accumulates) != (inner.is_fixed, inner.accumulates)
        )
        if is_other_kind or not cast_compatible(given.type, argument.type):
            raise call.op_error(
                "shares its callee with a call that passes another size or kind of collection"
            )


def forwarded_argument(callees: Sequence[Operation], result: int) -> int | None:
    """The argument that all these functions return at a position, if there is one."""
    numbers = {argument_number(returned(callee)[result]) for callee in callees}
    return numbers.pop() if len(numbers) == 1 else None


def replace_forwarding(old: Operation, new: Operation, callees: Sequence[Operation]) -> None:
    """Replace an op by its rebuilt form, but each handle that it merely forwards by the operand."""
    inputs = passed_operands(new)
    replacements = []
    for result in old.results:
        number = forwarded_argument(callees, result.index) if is_resource(result.type) else None
        if is_loop(old) and number != result.index:
            number = None
        replacements.append(new.results[result.index] if number is None else inputs[number])
    old.replace_with(replacements)
