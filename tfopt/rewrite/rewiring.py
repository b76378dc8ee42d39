"""Replacing values inside some ops only, such as those of one cluster."""

from collections.abc import Iterable, Mapping

from tfopt.ir import Operation, Use, Value


def replace_operands(ops: Iterable[Operation], replacements: Mapping[Value, Value]) -> None:
    """Go by the ops, since a value may have any number of uses elsewhere. Nested ops count only if listed."""
    for op in ops:
        for index, operand in enumerate(op.operands):
            if operand in replacements:
                op.set_operand(index, replacements[operand])


class Rewirer:
    """Redirects uses in MLIR's order, which later passes see. One rewirer should serve a whole pass.

    It goes by the ops, so a value that a thousand clusters capture does not cost each a thousand steps.
    """

    def __init__(self) -> None:
        self._ranks: dict[Value, dict[Use, int]] = {}

    def replace_in(self, ops: Iterable[Operation], replacements: Mapping[Value, Value]) -> None:
        """Nested ops count only if they are listed."""
        found: dict[Value, list[Use]] = {}
        for op in ops:
            for index, operand in enumerate(op.operands):
                if operand in replacements:
                    found.setdefault(operand, []).append((op, index))
        for value, uses in found.items():
            for user, index in self._in_use_order(value, uses):
                user.set_operand(index, replacements[value])

    def _in_use_order(self, value: Value, uses: list[Use]) -> list[Use]:
        if len(uses) == 1:
            return uses
        ranks = self._ranks.get(value, {})
        if not all(use in ranks for use in uses):
            ranks = self._ranks[value] = {use: rank for rank, use in enumerate(value.uses())}
        return sorted(uses, key=ranks.__getitem__)
