"""Do what `-loop-invariant-code-motion` does, and also move reads of variables that nothing here changes.

    %v = "tf.VarHandleOp"()                      %v = "tf.VarHandleOp"()
    "tf.WhileRegion"(%x) ({...}, {       =>      %0 = "tf.ReadVariableOp"(%v)
      %0 = "tf.ReadVariableOp"(%v)               "tf.WhileRegion"(%x) ({...}, {

Every handle of the variable must be used for reading alone, in this function and in those that it names. The
variable must be initialized even if the loop never runs. A function that takes a resource is left alone.
"""

from collections.abc import Iterable
from functools import cache

from tfopt.analysis.declared_effects import READ, declared_effects
from tfopt.analysis.references import functions_reached_from
from tfopt.dialects.tf.variable_names import HANDLE, variable_key
from tfopt.ir import Operation, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.variables.loop_invariant_code_motion import hoist, is_speculatable


def run(function: Operation, *, symbols: SymbolTable) -> bool:
    if any(type.is_tf("resource") for type in functions.type_of(function).inputs):
        return False

    @cache
    def changeable() -> set[tuple[str, str]]:
        return _changeable_variables([function, *functions_reached_from([function], symbols)])

    def may_move(op: Operation) -> bool:
        handle = op.operands[0].defined_by(HANDLE) if op.name == "tf.ReadVariableOp" else None
        return variable_key(handle) not in changeable() if handle else is_speculatable(op)

    return hoist(function, may_move)


def _changeable_variables(scopes: Iterable[Operation]) -> set[tuple[str, str]]:
    handles = [handle for scope in scopes for handle in scope.walk(HANDLE)]
    return {variable_key(handle) for handle in handles if not all(map(_only_reads, handle.users()))}


def _only_reads(op: Operation) -> bool:
    return {effect.actions for effect in declared_effects(op)} == {READ}
