"""Rewrite rules, indexed by the op that they start from."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Final, Literal, NamedTuple, TypeVar

from tfopt.ir import Operation, Value
from tfopt.opdefs import Trait, lookup
from tfopt.rewrite.rewriter import Rewriter

EDITED: Final = True

Outcome = Value | Sequence[Value] | Literal[True] | None
"""What a rule returns.

None: it does not apply, and has changed nothing. Values: they replace the op's results, and the op is erased
(so `()` erases an op that has none). `EDITED`: the rule has made all its changes through the rewriter.
"""

Rule = Callable[[Operation, Rewriter], Outcome]
_Rule = TypeVar("_Rule", bound=Rule)


class _Entry(NamedTuple):
    rule: Rule
    names: tuple[str, ...]
    trait: Trait | None


class RuleSet:
    """Rules in order of priority, except that those for named ops come before all others."""

    def __init__(self, *parts: "RuleSet") -> None:
        """Start with the rules that `parts` have by now."""
        self._entries: list[_Entry] = [entry for part in parts for entry in part._entries]
        self._by_op: dict[str, list[Rule]] = {}

    def on(self, *names: str, trait: Trait | None = None) -> Callable[[_Rule], _Rule]:
        """Decorate a rule for the ops of these names, or for those with a trait, or else for every op."""

        def add(rule: _Rule) -> _Rule:
            self._entries.append(_Entry(rule, names, trait))
            self._by_op.clear()
            return rule

        return add

    def rules_for(self, name: str) -> Sequence[Rule]:
        rules = self._by_op.get(name)
        if rules is None:
            info = lookup(name)
            traits = (None, *info.traits) if info else (None,)
            rules = self._by_op[name] = [entry.rule for entry in self._entries if name in entry.names]
            rules += [entry.rule for entry in self._entries if not entry.names and entry.trait in traits]
        return rules

    def rule_names(self) -> list[str]:
        return [entry.rule.__name__ for entry in self._entries]

    def unless(self, is_barred: Callable[[Operation], bool]) -> "RuleSet":
        """The same rules, but for the ops that `is_barred` accepts."""

        def guarded(rule: Rule) -> Rule:
            return wraps(rule)(lambda op, rewriter: None if is_barred(op) else rule(op, rewriter))

        chosen = RuleSet()
        chosen._entries = [entry._replace(rule=guarded(entry.rule)) for entry in self._entries]
        return chosen

    def select(self, wanted: Callable[[str], bool]) -> "RuleSet":
        """The rules whose function names `wanted` accepts."""
        chosen = RuleSet()
        chosen._entries = [entry for entry in self._entries if wanted(entry.rule.__name__)]
        return chosen
