"""Changing the type of a value, with a cast for the users that need the old one."""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from typing import Protocol

from tfopt.inference.facts import Facts
from tfopt.inference.precision import completed
from tfopt.inference.rules import ShapeRules
from tfopt.ir import Builder, ElementsAttr, Operation, Type, Value, clone
from tfopt.ir.symbols import SymbolTables, nearest_module, users_by_symbol
from tfopt.opdefs import Refusal, Trait, by_name, find_dialect, traits_of
from tfopt.opdefs.dialect import SHAPE
from tfopt.opdefs.interfaces import functions_of, is_call


class CastBuilder(Protocol):
    def __call__(
        self, builder: Builder, value: Value, type: Type, like: Operation | None = None
    ) -> Value | None:
        """Cast `value` to `type`, if there is a cast for that. `like` is a cast that the new one replaces."""


def is_tolerant(user: Operation) -> bool:
    """Whether the op stays valid when an operand's type becomes more precise."""
    return _is_tolerant(user.name)


@by_name
def _is_tolerant(name: str) -> bool:
    traits = traits_of(name)
    return (
        Trait.TakesRefinedOperands in traits
        or Trait.InferTypeOpInterface in traits
        or SHAPE.find(name) is not None
    )


def any_changed(changes: Iterable[bool]) -> bool:
    """Like `any`, but it goes on to the end, so that every change is made."""
    return sum(changes) > 0


class Retyper:
    """Makes the edits of shape solver. The methods that retype say whether they did.

    `edits` counts all that was changed or learned, and `call_edits` the changes to the operands of calls.
    `queue` has the functions that must be processed again.
    """

    def __init__(self, facts: Facts, build_cast: CastBuilder) -> None:
        self.facts = facts
        self.build_cast = build_cast
        self.rules = ShapeRules(self.facts)
        self.symbols = SymbolTables()
        self.queue: OrderedDict[Operation, None] = OrderedDict()
        self.edits = 0
        self.call_edits = 0
        self._users: dict[Operation, dict[str, list[Operation]]] = {}
        self._callers: dict[Operation, list[Operation]] = {}
        self._answers: dict[tuple[Callable[[Operation], bool], Operation], bool] = {}

    def ask_module(self, op: Operation, question: Callable[[Operation], bool]) -> bool:
        """Ask something of the op's module, once in a run."""
        module = nearest_module(op)
        assert module is not None
        if (question, module) not in self._answers:
            self._answers[question, module] = question(module)
        return self._answers[question, module]

    def functions_of(self, op: Operation, *keys: str) -> list[Operation]:
        """The functions that these attributes name, or else the op's interface; none if any is missing."""
        found = functions_of(op, self.symbols, *keys)
        return [] if None in found else list(filter(None, found))

    def users_of(self, function: Operation) -> list[Operation]:
        """The ops whose attributes name the function."""
        module = function.parent
        assert module is not None
        if module not in self._users:
            self._users[module] = users_by_symbol(module)
        return self._users[module].get(function.string("sym_name", ""), [])

    def callers_of(self, function: Operation) -> list[Operation]:
        """The functions that its users are in."""
        if function not in self._callers:
            callers = (user.enclosing("func.func") for user in self.users_of(function))
            self._callers[function] = list(dict.fromkeys(filter(None, callers)))
        return self._callers[function]

    def queue_callers(self, function: Operation) -> None:
        self.queue.update(dict.fromkeys(self.callers_of(function)))

    def remember(self, value: Value, constant: ElementsAttr | None) -> None:
        if constant is not None and self.facts.remembered.get(value) is not constant:
            self.facts.remember(value, constant)
            self.edits += 1

    def replace_uses(self, old: Value, new: Value) -> None:
        old.replace_uses(new)
        self.facts.rewired()
        self.edits += 1
        self.call_edits += 1

    def copy_constant(self, op: Operation, source: Value, replaced: Value, builder: Builder) -> None:
        """If `source` is a constant of the op's dialect, let a copy take over the uses of `replaced`."""
        dialect = find_dialect(op.dialect)
        if dialect and (constant := source.defined_by(dialect.constant)):
            self.replace_uses(replaced, builder.insert(clone(constant)).result)

    def set_type(self, value: Value, type: Type) -> None:
        """Retype a value, whoever uses it."""
        if type is not value._type:
            value.type = type
            self.edits += 1
            self.call_edits += any(map(is_call, value.users()))

    def force(self, result: Value, type: Type) -> bool:
        """Give a result this type, unless a user needs the old one and no cast can restore it."""
        if type is result.type:
            return False
        assert result.op is not None
        uses = [(user, index) for user, index in result.uses() if not _is_tolerant(user.name)]
        strict = [(user, index) for user, index in uses if user.name != "func.return"]
        if strict:
            restored = self.build_cast(Builder.after(result.op), result, result.type)
            if restored is None:
                return False
            for user, index in strict:
                user.set_operand(index, restored)
        self.set_type(result, type)
        if len(strict) < len(uses) and (function := result.op.enclosing("func.func")):
            self.queue_callers(function)
        return True

    def merge(self, result: Value, type: Type) -> bool:
        """Complete a result's type from this one."""
        return type is not result._type and self.force(result, completed(result._type, type))

    def adopt(self, result: Value, type: Type) -> bool:
        """Give a result this type if that tells anything new, even though the old one may have told more."""
        return completed(result.type, type) is not result.type and self.force(result, type)

    def force_all(self, op: Operation, types: Iterable[Type]) -> bool:
        return any_changed(map(self.force, op.results, types))

    def merge_all(self, op: Operation, types: Iterable[Type]) -> bool:
        return any_changed(map(self.merge, op.results, types))

    def adopt_all(self, op: Operation, types: Iterable[Type]) -> bool:
        return any_changed(map(self.adopt, op.results, types))

    def apply_rule(self, op: Operation) -> bool:
        """Merge what the op's shape rule gives. An op that has none, or that it refuses, stays as it is."""
        try:
            types = self.rules.infer(op)
        except Refusal:
            return False
        return types is not None and types != op.signature.result_types and self.merge_all(op, types)
