"""Running an op's shape rule, and giving it the operand values that it asks for."""

from collections.abc import Callable
from typing import Any

from tfopt.inference.algebra import MAX_SIZE
from tfopt.inference.facts import Facts
from tfopt.inference.hooks import CHECK_ARITY
from tfopt.inference.view import Handle, Inferred, ShapeView, Supplied
from tfopt.ir import Operation, TensorType, TfType, Type
from tfopt.opdefs import Refusal, Trait, has_trait, lookup, require
from tfopt.opdefs.dialect import SHAPE
from tfopt.opdefs.type_rules import is_handle, is_ref

ShapeRule = Callable[..., Inferred | list[Any]]

_TAKES_ANY_NUMBER = 0x04  # CO_VARARGS, without the cost of importing `inspect`

_Run = tuple[tuple[Type, ...], dict[int, bool]]
"""The types that a rule gave, and the operand values that it wanted."""


def infer_result_types(op: Operation) -> tuple[Type, ...] | None:
    """What the op's shape rule makes of its operands' types and constants. See `ShapeRules.infer`."""
    return ShapeRules(Facts()).infer(op)


class ShapeRules:
    """Applies the rules. Each distinct question is worked out once."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._runs: dict[object, _Run] = {}

    def infer(self, op: Operation) -> tuple[Type, ...] | None:
        """The type of each result, or None if the op has no rule. Raises `Refusal`.

        Of the results' present types, only the element types are used. The rule first runs without any
        operand values, and then again for as long as it asks for one that can be supplied.
        """
        rule = SHAPE.find(op.name)
        if rule is None:
            return None
        question = op.signature, tuple(map(self._facts.shape, op.operands))
        key: object = question
        known: dict[int, Supplied] = {}
        while True:
            run = self._runs.get(key)
            if run is None:
                run = self._runs[key] = self._run(rule, op, known)
            types, wanted = run
            if not wanted or not self._supply(op, wanted, known):
                return types
            key = question, *known.items()

    def _supply(self, op: Operation, wanted: dict[int, bool], known: dict[int, Supplied]) -> bool:
        """Add the wanted values to `known`, and say whether any is new."""
        before = len(known)
        for index, is_shape in wanted.items():
            if index not in known:
                found: Supplied | None = self._facts.constant(op.operands[index])
                if found is None and is_shape:
                    found = self._facts.sizes(op.operands[index])
                if found is not None:
                    known[index] = found
        return len(known) > before

    def _run(self, rule: ShapeRule, op: Operation, known: dict[int, Supplied]) -> _Run:
        _check_operands(rule, op)
        view = ShapeView(op, self._facts, known)
        outcome = rule(view, *map(self._facts.shape, op.operands))
        outcomes = outcome if isinstance(outcome, list) else [outcome]
        require(
            len(outcomes) == len(op.results), f"Expected {len(outcomes)} outputs, but got {len(op.results)}"
        )
        return tuple(map(_result_type, op.result_types, outcomes)), view.wanted


def _check_operands(rule: ShapeRule, op: Operation) -> None:
    """Check what no verifier has, if the dialect does not define the op."""
    expected = rule.__code__.co_argcount - 1
    given = len(op.operands)
    fits = given >= expected if rule.__code__.co_flags & _TAKES_ANY_NUMBER else given == expected
    require(fits, f"Expected {expected} inputs, but got {given}")
    if has_trait(op, Trait.RankedOperands):
        require(all(type.rank is not None for type in op.operand_types), "requires ranked operands")
    if lookup(op.name) is None and (check := CHECK_ARITY.find(op.name)):
        check(op)


def _result_type(present: Type, outcome: Inferred) -> Type:
    element = present.element
    shape = outcome.shape if isinstance(outcome, Handle) else outcome
    if any(size is not None and not 0 <= size <= MAX_SIZE for size in shape or ()):
        raise Refusal("A dimension is negative or too large")
    if isinstance(element, TfType) and is_handle(element) and not is_ref(element):
        element = TfType(element.name, outcome.held if isinstance(outcome, Handle) else ())
    return TensorType(shape, element)
