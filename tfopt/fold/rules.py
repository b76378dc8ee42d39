"""What a fold is, and the table that each file of folds fills."""

from collections.abc import Callable, Sequence

from tfopt.ir import Attribute, Operation, Value

Known = Sequence[Attribute | None]
"""For each operand, its value if that is known."""

Folded = Sequence[Value | Attribute]
Outcome = Folded | Value | Attribute | None
Rule = Callable[[Operation, Known], Outcome]
"""Takes a valid op. Returns a replacement for the result or for each, `IN_PLACE`, or None for no change."""

IN_PLACE: Folded = ()


class FoldTable(dict[str, Rule]):
    """The fold of each op that has one."""

    def on(self, *names: str) -> Callable[[Rule], Rule]:
        def register(rule: Rule) -> Rule:
            self.update(dict.fromkeys(names, rule))
            return rule

        return register
