"""The tables of lowerings to HLO, which the files in `lowerings/` and `formulas/`, and plugins, fill.

    @NATIVE.on("tf.Relu6")
    def relu6(op: OpView, hlo: TargetBuilder) -> Value:
        return hlo.clamp(0, op["features"], 6)

A lowering is written once for `mhlo` and `stablehlo`. It may build `chlo` ops, and through `hlo.tf` other
`tf` ops, which are lowered in turn. It may give up at any point with `require`: what it has built is undone.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tfopt.ir import Attribute, Operation, Value
from tfopt.opdefs import Dialect, OpView, constant_of
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.operands import require_numbers
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, Rule

HloLowering = Callable[[OpView, TargetBuilder], Value | Sequence[Value] | None]
_Lowering = TypeVar("_Lowering", bound=HloLowering)


class LoweringTable:
    def __init__(self) -> None:
        self._by_op: dict[str, list[tuple[HloLowering, bool]]] = {}

    def on(self, *names: str, takes_any_type: bool = False) -> Callable[[_Lowering], _Lowering]:
        """Decorate a lowering. Unless it `takes_any_type`, it sees only ops on tensors of numbers."""

        def add(lowering: _Lowering) -> _Lowering:
            for name in names:
                self._by_op.setdefault(name, []).append((lowering, takes_any_type))
            return lowering

        return add

    def names(self) -> list[str]:
        return sorted(self._by_op)

    def rules_for(self, name: str, dialect: Dialect) -> list[Rule]:
        return [as_rule(lowering, dialect, any_type) for lowering, any_type in self._by_op.get(name, ())]


NATIVE = LoweringTable()
"""The lowerings that TensorFlow has patterns for, in the forms that it gives."""

PORTABLE = LoweringTable()
"""Lowerings of other ops, and plainer forms, which both XLA and IREE take.

They come first on the way to `stablehlo`. In `-xla-legalize-tf` they stand in for XLA's kernels.
"""

FROM_PLUGINS = LoweringTable()


def lowers_to_hlo(*names: str) -> Callable[[_Lowering], _Lowering]:
    """Decorate a lowering of these ops, of any dialect, to `mhlo` and `stablehlo`. It is tried before ours.

    It takes an `OpView` and a `TargetBuilder`, and returns the values that replace the op's results.
    """
    return FROM_PLUGINS.on(*names, takes_any_type=True)


def as_rule(lowering: HloLowering, dialect: Dialect, takes_any_type: bool = True) -> Rule:
    def rule(op: Operation, rewriter: Rewriter) -> Outcome:
        if not takes_any_type:
            require_numbers(*op.operands, *op.results)
        hlo = TargetBuilder(dialect, rewriter.before(op))
        hlo.symbols = rewriter.symbols
        return lowering(OpView(op, list(map(_value_of, op.operands))), hlo)

    return rule


def _value_of(operand: Value) -> Attribute | None:
    """A constant of a vague type has become a constant and a cast."""
    cast = operand.defined_by("tensor.cast")
    return constant_of(cast.operands[0] if cast else operand)
