"""The conversion driver: replace each op that a target does not take by ops that it does.

    target = ConversionTarget(is_legal=lambda op: op.dialect in ("func", "mhlo", "tensor"), cast=tensor_cast)
    for op, reason in convert(module, target, RULES).items():
        print(op.name, reason)

Ops are visited once, in order, each before its regions. One that is not legal tries its fold and then its
rules. What an attempt builds is converted in turn, and if any of that fails, the attempt is undone. Legal ops
are left alone, and nothing is erased for being dead.

A rule builds in front of its op, and returns the values that replace it. It may give up at any point, by
returning None or by raising a `Refusal` that says why. It may move the op's regions into new ops, and must
edit nothing else that was there before.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tfopt.interpreter.folding import fold
from tfopt.ir import Block, Builder, Diagnostic, Operation, Region, Type, Value
from tfopt.opdefs import Refusal, is_constant, is_pure
from tfopt.opdefs.type_rules import merge_shapes, shapes_compatible
from tfopt.rewrite.constants import materialize
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, Rule, Rules
from tfopt.rewrite.worklist import Worklist

_DECLINED = "has operands or attributes that no lowering takes"


def still_illegal(op: Operation) -> Diagnostic:
    """MLIR's error for an op that a conversion had to replace, and could not."""
    return op.error(f"failed to legalize operation '{op.name}' that was explicitly marked illegal")


def _refuse_cast(builder: Builder, value: Value, type: Type) -> Value:
    raise Refusal(f"would have a result of type '{value.type}' where '{type}' is declared")


class ConversionTarget(NamedTuple):
    """`is_legal(op)` says which ops may stay.

    `cast(builder, value, type)` gives a replacement the type of the old result, with legal ops, or raises a
    `Refusal`. Without it, a replacement of another type fails the attempt.
    """

    is_legal: Callable[[Operation], bool]
    cast: Callable[[Builder, Value, Type], Value] = _refuse_cast


def convert(root: Operation, target: ConversionTarget, rules: Rules) -> dict[Operation, str]:
    """Convert what is inside `root`. Return the ops that are still not legal, in order, each with the reason.

    A reason goes on from the op's name, as in "requires a constant 'perm'".
    """
    ops = root.walk()[1:]
    conversion = _Conversion(root, set(ops), target, rules)
    left = {}
    for op in ops:
        if root.contains(op) and (reason := conversion.legalize(op)):
            left[op] = reason
    return left


class _Conversion:
    def __init__(
        self, root: Operation, originals: set[Operation], target: ConversionTarget, rules: Rules
    ) -> None:
        self._originals = originals
        self._target = target
        self._rules = rules
        self._rewriter = Rewriter(root, Worklist(root))
        self._under_way: set[tuple[str, Rule]] = set()

    def legalize(self, op: Operation) -> str | None:
        """Return None on success, and else the first reason that a rule gave."""
        if self._target.is_legal(op):
            return None
        if self._attempt(op, _fold) is None:
            return None
        reasons = []
        for rule in self._rules.rules_for(op.name):
            if (op.name, rule) in self._under_way:  # rules that lead back to themselves would never end
                continue
            self._under_way.add((op.name, rule))
            reason = self._attempt(op, rule)
            self._under_way.remove((op.name, rule))
            if reason is None:
                return None
            reasons.append(reason)
        return min(reasons, key=_DECLINED.__eq__, default="has no lowering")

    def _attempt(self, op: Operation, rule: Rule) -> str | None:
        last_old = op.previous
        bodies = [list(region.blocks) for region in op.regions]
        try:
            self._rewriter.start(op)
            outcome = rule(op, self._rewriter)
            if outcome is not None and outcome is not True:
                op.replace_with(self._finish(op, last_old, outcome))
                return None
            reason = _DECLINED
        except Refusal as refusal:
            reason = str(refusal)
        for region, blocks in zip(op.regions, bodies, strict=True):
            _give_back(region, blocks)
        for new in reversed(_made_since(last_old, op)):
            new.erase()
        return reason

    def _finish(
        self, op: Operation, last_old: Operation | None, outcome: Value | Sequence[Value]
    ) -> list[Value]:
        """Convert the new ops, and return what stands for the results of `op` then."""
        values = [outcome] if isinstance(outcome, Value) else outcome
        made = _made_since(last_old, op)
        are_new = set(made)
        for value, result in zip(values, op.results, strict=True):
            if value.op in are_new:
                _refine(value, result.type)
        holder = Operation("builtin.unrealized_conversion_cast", values)  # its operands follow replacements
        try:
            for new in [each for outer in made for each in outer.walk() if each not in self._originals]:
                if new.block is not None and (reason := self.legalize(new)):
                    raise Refusal(f"needs '{new.name}', which {reason}")
            return [
                value
                if value.type is result.type or not result.has_uses()
                else self._target.cast(Builder.before(op), value, result.type)
                for value, result in zip(holder.operands, op.results, strict=True)
            ]
        finally:
            holder.erase()


def _fold(op: Operation, rewriter: Rewriter) -> Outcome:
    folded = fold(op)
    if not folded or any(each in op.results for each in folded):
        return None
    return [
        each if isinstance(each, Value) else materialize(Builder.before(op), op, each, result.type)
        for each, result in zip(folded, op.results, strict=True)
    ]


def _made_since(last_old: Operation | None, op: Operation) -> list[Operation]:
    made = []
    new = op.previous
    while new is not None and new is not last_old:
        made.append(new)
        new = new.previous
    return made[::-1]


def _give_back(region: Region, blocks: list[Block]) -> None:
    if blocks and (taker := blocks[0].region) is not region:
        if taker is not None:
            taker.take_blocks()
        region.set_blocks(blocks)


def _refine(value: Value, old: Type) -> None:
    """A new value takes the old type if that says more, unless regions or an attribute decide its type."""
    op, new = value.op, value.type
    if op is None or new is old or op.regions or is_constant(op) or not is_pure(op):
        return
    is_alike = new.element is old.element and shapes_compatible(new.shape, old.shape)
    if is_alike and merge_shapes(new.shape, old.shape) == old.shape:
        value.type = old
