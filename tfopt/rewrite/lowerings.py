"""Rules that express an op by others, written as equations.

    LOWERINGS = Lowerings(TF)

    @LOWERINGS.lower("tf.Expm1")
    def expm1(op: OpView, tf: OpBuilder) -> Value:
        return tf.Sub(tf.Exp(op["x"]), 1)

They are a `RuleSet` like any other.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import TypeVar

from tfopt.ir import Operation, Value
from tfopt.opdefs import Dialect, OpView
from tfopt.rewrite.op_builder import OpBuilder
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet

Lowering = Callable[[OpView, OpBuilder], Value | Sequence[Value] | None]
"""It returns what replaces the op's results; or None, before it has built anything."""

_Lowering = TypeVar("_Lowering", bound=Lowering)


class Lowerings(RuleSet):
    """Rules that build ops of `dialect`, in front of the op that they replace and at its location."""

    def __init__(self, dialect: Dialect) -> None:
        super().__init__()
        self._dialect = dialect

    def lower(self, *names: str, keeps_types: bool = True) -> Callable[[_Lowering], _Lowering]:
        """Decorate a lowering. With `keeps_types`, new values take the types of those that they replace."""

        def add(lowering: _Lowering) -> _Lowering:
            @self.on(*names)
            @wraps(lowering)
            def rule(op: Operation, rewriter: Rewriter) -> Outcome:
                last_old = op.previous
                outcome = lowering(OpView(op), OpBuilder(self._dialect, rewriter.before(op)))
                if keeps_types and outcome is not None:
                    _keep_types(op, [outcome] if isinstance(outcome, Value) else outcome, last_old)
                return outcome

            return lowering

        return add


def _keep_types(op: Operation, values: Sequence[Value], last_old: Operation | None) -> None:
    """Retype those of `values` that are made between `last_old` and `op`."""
    old_types = dict(zip(values, op.result_types, strict=True))
    new = op.previous
    while new is not None and new is not last_old:
        for result in new.results:
            result.type = old_types.get(result, result.type)
        new = new.previous
