"""Lowering a module: what is legal in each target, and which lowerings an op tries."""

from collections.abc import Callable, Sequence
from importlib import import_module

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.ir import Operation
from tfopt.opdefs import Dialect
from tfopt.passes.hlo.chlo_expansion import EXPANSIONS
from tfopt.passes.legalize import lowerings as lowerings
from tfopt.passes.legalize.builder import tensor_cast
from tfopt.passes.legalize.operands import is_complex
from tfopt.passes.legalize.tables import FROM_PLUGINS, NATIVE, PORTABLE, LoweringTable, as_rule
from tfopt.passes.lowering.lower_tf import PRE_HLO_RULES
from tfopt.rewrite.conversion import ConversionTarget, convert
from tfopt.rewrite.rule_set import Rule

_HELPING_DIALECTS = ("arith", "func", "shape", "tensor")
_HOST_OPS = ("tf._XlaHostComputeMlir", "tf.XlaSendToHost", "tf.XlaRecvFromHost")
_ONLY_IN_MHLO = ("chlo.erf", "chlo.top_k")
_SHORT_IF_REAL = ("chlo.acos", "chlo.asin", "chlo.atan", "chlo.atanh")


class _ChosenRules:
    def __init__(self, choose: Callable[[str], list[Rule]], dialect: Dialect) -> None:
        self._choose = choose
        self._dialect = dialect
        self._by_op: dict[str, list[Rule]] = {}

    def rules_for(self, name: str) -> Sequence[Rule]:
        if name not in self._by_op:
            ours = [as_rule(EXPANSIONS[name], self._dialect)] if name in EXPANSIONS else self._choose(name)
            self._by_op[name] = FROM_PLUGINS.rules_for(name, self._dialect) + ours
        return self._by_op[name]


def native_rules(name: str, dialect: Dialect) -> list[Rule]:
    """Those that build HLO ops, and then those that build other `tf` ops."""
    return [*NATIVE.rules_for(name, dialect), *PRE_HLO_RULES.rules_for(name)]


def _portable() -> LoweringTable:
    """With the formulas, which load numpy, and so wait until they are needed."""
    import_module("tfopt.passes.legalize.formulas")
    return PORTABLE


def portable_rules(name: str, dialect: Dialect) -> list[Rule]:
    return _portable().rules_for(name, dialect)


def lowered_ops() -> list[str]:
    """The names of all `tf` ops that have a lowering."""
    names = {*NATIVE.names(), *_portable().names(), *PRE_HLO_RULES.names()}
    return sorted(name for name in names if name.startswith("tf."))


def is_legal_in_mhlo(op: Operation, allows_chlo: bool) -> bool:
    dialect = op.dialect
    if dialect == "chlo":
        return allows_chlo
    return dialect == "mhlo" or dialect in _HELPING_DIALECTS or op.name in _HOST_OPS


def _is_legal_in_stablehlo(op: Operation) -> bool:
    """XLA and IREE both take the special functions of `chlo`."""
    if op.dialect == "chlo":
        is_long = op.name in _SHORT_IF_REAL and is_complex(op.result)
        return op.name not in EXPANSIONS or op.name in _ONLY_IN_MHLO or is_long
    return op.dialect in ("stablehlo", "builtin", *_HELPING_DIALECTS)


def lower(
    root: Operation,
    dialect: Dialect,
    is_legal: Callable[[Operation], bool],
    choose: Callable[[str], list[Rule]],
) -> dict[Operation, str]:
    """Lower each op by the rules that `choose` gives for its name. Return those that stay, with reasons."""
    return convert(root, ConversionTarget(is_legal, tensor_cast), _ChosenRules(choose, dialect))


def stablehlo_rules(name: str) -> list[Rule]:
    return [*portable_rules(name, STABLEHLO), *native_rules(name, STABLEHLO)]


def lower_to_stablehlo(root: Operation) -> dict[Operation, str]:
    """Lower by all that we have, the portable forms first. Return the ops that stay, with reasons."""
    return lower(root, STABLEHLO, _is_legal_in_stablehlo, stablehlo_rules)
