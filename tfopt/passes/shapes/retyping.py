"""Changing the type of a value, with a cast for the users that need the old one."""

from collections import OrderedDict
from collections.abc import Iterable

from tfopt.analysis.calls import is_call
from tfopt.inference.facts import Facts
from tfopt.inference.rules import ShapeRules
from tfopt.ir import (
    INDEX,
    Builder,
    ComplexType,
    ElementsAttr,
    FloatType,
    IntegerType,
    Operation,
    Type,
    Value,
)
from tfopt.ir.symbols import SymbolTables, nearest_module, users_by_symbol
from tfopt.opdefs import Trait, has_trait
from tfopt.passes.shapes.precision import completed
from tfopt.rewrite.casts import cast

_TOLERANT = frozenset(
    [
        *(f"tf_device.{name}" for name in ("cluster", "launch", "return")),
        *(f"tf_executor.{name}" for name in ("fetch", "graph", "island", "yield", "NextIteration.Sink")),
        *(f"tf_executor.{name}" for name in ("Enter", "Exit", "LoopCond", "Merge", "Switch", "_SwitchN")),
    ]
)


def is_tolerant(user: Operation) -> bool:
    """Whether the op stays valid when an operand's type becomes more precise."""
    return (
        user.name.startswith("tf.") or user.name in _TOLERANT or has_trait(user, Trait.InferTypeOpInterface)
    )


def build_cast(builder: Builder, value: Value, type: Type) -> Value | None:
    """Cast `value` to `type`, if there is a cast for its element type."""
    if type.element is INDEX:
        return builder.value("tensor.cast", [value], type)
    if isinstance(type.element, IntegerType | FloatType | ComplexType):
        return cast(builder, value, type)
    return None


def any_changed(changes: Iterable[bool]) -> bool:
    """Like `any`, but it goes on to the end, so that every change is made."""
    return sum(changes) > 0


class Retyper:
    """Makes the edits of shape inference. The methods that retype say whether they did.

    `edits` counts all that was changed or learned, and `call_edits` the changes to the operands of calls.
    `queue` has the functions that must be processed again.
    """

    def __init__(self, producer: int) -> None:
        self.facts = Facts(producer)
        self.rules = ShapeRules(self.facts)
        self.symbols = SymbolTables()
        self.queue: OrderedDict[Operation, None] = OrderedDict()
        self.edits = 0
        self.call_edits = 0
        self._users: dict[Operation, dict[str, list[Operation]]] = {}
        self._callers: dict[Operation, list[Operation]] = {}
        self._reshapes_references: dict[Operation, bool] = {}

    def reshapes_references(self, op: Operation) -> bool:
        """Whether a `tf.Assign` in the op's module may give a reference another shape."""
        module = nearest_module(op)
        assert module is not None
        if module not in self._reshapes_references:
            flags = (assign.integer("validate_shape", 1) for assign in module.walk("tf.Assign"))
            self._reshapes_references[module] = not all(flags)
        return self._reshapes_references[module]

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

    def set_type(self, value: Value, type: Type) -> None:
        """Retype a value, whoever uses it."""
        if type is not value.type:
            value.type = type
            self.edits += 1
            self.call_edits += any(map(is_call, value.users()))

    def force(self, result: Value, type: Type) -> bool:
        """Give a result this type, unless a user needs the old one and no cast can restore it."""
        if type is result.type:
            return False
        assert result.op is not None
        uses = [(user, index) for user, index in result.uses() if not is_tolerant(user)]
        strict = [(user, index) for user, index in uses if user.name != "func.return"]
        if strict:
            restored = build_cast(Builder.after(result.op), result, result.type)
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
        return type is not result.type and self.force(result, completed(result.type, type))

    def adopt(self, result: Value, type: Type) -> bool:
        """Give a result this type if that tells anything new, even though the old one may have told more."""
        return completed(result.type, type) is not result.type and self.force(result, type)

    def force_all(self, op: Operation, types: Iterable[Type]) -> bool:
        return any_changed(map(self.force, op.results, types))

    def merge_all(self, op: Operation, types: Iterable[Type]) -> bool:
        return any_changed(map(self.merge, op.results, types))

    def adopt_all(self, op: Operation, types: Iterable[Type]) -> bool:
        return any_changed(map(self.adopt, op.results, types))
