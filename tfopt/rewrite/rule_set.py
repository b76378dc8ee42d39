"""Rewrite rules, indexed by the op that they start from.

An op's rules are tried in the order of their definitions, except that those which name it come first.
"""

from collections.abc import Callable, Sequence
from typing import Final, Literal, Protocol, TypeVar

from tfopt.ir import Operation, Value
from tfopt.opdefs import Trait, by_name, find_dialect, lookup
from tfopt.opdefs.dialect import RuleEntry, all_dialects
from tfopt.rewrite.rewriter import Rewriter

EDITED: Final = True

Outcome = Value | Sequence[Value] | Literal[True] | None
"""What a rule returns.

None: it does not apply, and has changed nothing. Values: they replace the op's results, and the op is erased
(so `()` erases an op that has none). `EDITED`: the rule has made all its changes through the rewriter.
"""

Rule = Callable[[Operation, Rewriter], Outcome]
_Rule = TypeVar("_Rule", bound=Rule)


class Rules(Protocol):
    """What the driver asks of the rules that it applies."""

    @property
    def rules_for(self) -> Callable[[str], Sequence[Rule]]: ...


def _rules_among(entries: Sequence[RuleEntry], name: str) -> list[Rule]:
    info = lookup(name)
    traits = (None, *info.traits) if info else (None,)
    named = [entry.rule for entry in entries if name in entry.names]
    return named + [entry.rule for entry in entries if not entry.names and entry.trait in traits]


class RuleSet:
    """The rules of one pass."""

    def __init__(self, *parts: "RuleSet") -> None:
        """Start with the rules that `parts` have by now."""
        self._entries: list[RuleEntry] = [entry for part in parts for entry in part._entries]
        self._by_op: dict[str, list[Rule]] = {}

    def on(self, *names: str, trait: Trait | None = None) -> Callable[[_Rule], _Rule]:
        """Decorate a rule for the ops of these names, or for those with a trait, or else for every op."""

        def add(rule: _Rule) -> _Rule:
            self._entries.append(RuleEntry(rule, names, trait))
            self._by_op.clear()
            return rule

        return add

    def names(self) -> set[str]:
        """The ops that the rules name."""
        return {name for entry in self._entries for name in entry.names}

    def without(self, *names: str) -> "RuleSet":
        """A copy that lacks the rules which name any of these ops."""
        rest = RuleSet()
        rest._entries = [entry for entry in self._entries if set(names).isdisjoint(entry.names)]
        return rest

    def rules_for(self, name: str) -> Sequence[Rule]:
        rules = self._by_op.get(name)
        if rules is None:
            rules = self._by_op[name] = _rules_among(self._entries, name)
        return rules


class CanonicalRules:
    """The rules that dialects add with `Dialect.rewrite`, or those whose names `wanted` accepts.

    Those of a dialect load when the driver first meets one of its ops.
    """

    def __init__(self, wanted: Callable[[str], bool] | None = None) -> None:
        self.rules_for: Callable[[str], Sequence[Rule]] = _canonical_rules
        if wanted is not None:
            self.rules_for = lambda name: [rule for rule in _canonical_rules(name) if wanted(rule.__name__)]


@by_name
def _canonical_rules(name: str) -> list[Rule]:
    dialect = find_dialect(name.partition(".")[0])
    return _rules_among(dialect.rewrites(), name) if dialect else []


def canonical_rule_names() -> list[str]:
    """This loads the rules of every dialect."""
    return sorted({entry.rule.__name__ for dialect in all_dialects() for entry in dialect.rewrites()})
