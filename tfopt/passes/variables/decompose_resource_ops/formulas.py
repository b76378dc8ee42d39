"""Arithmetic on values with Python's operators. Each operator makes a new op, after its operands."""

from collections.abc import Callable
from functools import wraps
from itertools import combinations

from tfopt import quirks
from tfopt.dialects.tf import TF
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf_executor import ISLAND
from tfopt.ir import I1, NO_ATTRIBUTES, Operation, TensorType, Type, Value
from tfopt.opdefs.type_rules import can_broadcast, drop_ref
from tfopt.rewrite.op_builder import OpBuilder
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, Rule


def builder_for(op: Operation, rewriter: Rewriter) -> OpBuilder:
    """New ops keep the device of the one that they replace."""
    keeps_device = op.string("device") and not quirks.enabled()
    return OpBuilder(TF, rewriter.before(op), op.attributes.only("device") if keeps_device else NO_ATTRIBUTES)


def held_type(resource: Value, element: Type) -> Type:
    """The type of a read: that in the handle's type, or else unranked with this element type."""
    held = resource.type.subtypes
    return held[0] if len(held) == 1 else TensorType(None, drop_ref(element))


def must_stay_atomic(update: Operation) -> bool:
    """Whether the op is in a model's graph, where another island may update the variable at the same time."""
    island = update.enclosing(ISLAND)
    if island is None or not is_in_model(island):
        return False
    return island.previous is not None or (island.next is not None and island.next.next is not None)


class Formula:
    """A value, with the builder of what is computed from it."""

    def __init__(self, tf: OpBuilder, value: Value) -> None:
        self.tf = tf
        self.value = value

    def apply(self, name: str, *others: "Formula") -> "Formula":
        """The op of this name, with this as its first operand."""
        keeps_type = not others or name == "ClipByValue"
        operands = [each.value for each in (self, *others)]
        type = drop_ref(self.value.type) if keeps_type else None
        return Formula(self.tf, self.tf.value(name, *operands, type=type))

    def constant(self, number: int) -> "Formula":
        """A new scalar with the element type of this value."""
        return Formula(self.tf, self.tf.scalar(number, like=self.value))

    def __add__(self, other: "Formula") -> "Formula":
        return self.apply("AddV2", other)

    def __sub__(self, other: "Formula") -> "Formula":
        return self.apply("Sub", other)

    def __mul__(self, other: "Formula") -> "Formula":
        return self.apply("Mul", other)

    def __truediv__(self, other: "Formula") -> "Formula":
        return self.apply("Div", other)

    def __pow__(self, other: "Formula") -> "Formula":
        return self.apply("Pow", other)

    def __neg__(self) -> "Formula":
        return self.apply("Neg")


class Slot:
    """A variable that an update reads and writes."""

    def __init__(self, tf: OpBuilder, value: Value, element: Type) -> None:
        self.tf = tf
        self.value = value
        self.type = held_type(value, element)

    def read(self) -> Formula:
        return Formula(self.tf, self.tf.ReadVariableOp(self.value, type=self.type))

    def assign(self, new: Formula) -> None:
        self.tf.op("AssignVariableOp", self.value, new.value, types=())

    def add(self, change: Formula) -> None:
        self.tf.op("AssignAddVariableOp", self.value, change.value, types=())

    def subtract(self, change: Formula) -> None:
        self.tf.op("AssignSubVariableOp", self.value, change.value, types=())


def update(equations: Callable[..., bool | None]) -> Rule:
    """Make a rule of a function that takes the op, and a `Slot` or a `Formula` for each operand.

    The function returns False, before it has built anything, if it does not apply.
    """

    @wraps(equations)
    def rule(op: Operation, rewriter: Rewriter) -> Outcome:
        element = op.operands[-1].type.element
        types = [
            held_type(each, element) if each.type.is_tf("resource") else each.type for each in op.operands
        ]
        if element is I1 or must_stay_atomic(op) or not all(_fit(*pair) for pair in combinations(types, 2)):
            return None
        tf = builder_for(op, rewriter)
        operands = [
            Slot(tf, each, element) if each.type.is_tf("resource") else Formula(tf, each)
            for each in op.operands
        ]
        return None if equations(op, *operands) is False else ()

    return rule


def _fit(first: Type, second: Type) -> bool:
    return drop_ref(first.element) is drop_ref(second.element) and can_broadcast(first.shape, second.shape)
