"""Which ops do more than compute their results from their operands, as TensorFlow's executor sees them."""

from functools import cached_property

from tfopt.analysis.declared_effects import FREE, WRITE, declared_effects, is_inert
from tfopt.dialects.tf.model_marks import LIBRARY_FUNCTION, OPAQUE
from tfopt.ir import Operation
from tfopt.ir.symbols import SymbolTable
from tfopt.opdefs import by_name, lookup
from tfopt.opdefs.type_rules import is_ref

_EXECUTOR = "tf_executor"
_STATEFUL = "tf.signature.is_stateful"
_DRAWS = ("tf.Random", "tf.TruncatedNormal", "tf.ParameterizedTruncatedNormal", "tf.Multinomial")


@by_name
def must_execute(name: str) -> bool:
    info = lookup(name)
    return info is not None and any(kind == "MustExecute" for _, kind in info.effects)


def _is_in_stateless_function(op: Operation) -> bool:
    function = op.enclosing("func.func")
    return function is not None and function.has_attr(LIBRARY_FUNCTION) and not function.has_attr(_STATEFUL)


class Statefulness:
    """Questions about the ops within `scope`. Each looks at one op, and not into its regions."""

    def __init__(self, scope: Operation) -> None:
        self._scope = scope

    @cached_property
    def symbols(self) -> SymbolTable:
        return SymbolTable(self._scope.enclosing("builtin.module") or self._scope)

    def is_stateful(self, op: Operation) -> bool:
        """Whether it matters when the op runs."""
        return op.dialect != _EXECUTOR and (not is_inert(op) or self.is_undeclared(op))

    def is_observable(self, op: Operation) -> bool:
        """Whether it matters that the op runs, even if nothing uses it. Reads and random draws may go."""
        if op.dialect == _EXECUTOR or is_inert(op):
            return self._calls_stateful_function(op)
        if op.name == OPAQUE and _is_in_stateless_function(op):
            return False
        effects = declared_effects(op)
        may_write = not effects or any(effect.actions & (WRITE | FREE) for effect in effects)
        return may_write and not op.name.startswith(_DRAWS)

    def is_undeclared(self, op: Operation) -> bool:
        """Whether it has state that the side-effect analysis misses, so that only edges can order it."""
        return any(map(is_ref, op.operand_types)) or self._calls_stateful_function(op)

    def _calls_stateful_function(self, op: Operation) -> bool:
        callee = self.symbols.function(op.attr("f")) if op.name == "tf.LegacyCall" else None
        return callee is not None and callee.has_attr(_STATEFUL)
