"""What a fold is, and the table that each file of folds fills."""

from collections.abc import Callable, Sequence

from tfopt.ir import Attribute, Operation, Value
from tfopt.opdefs.by_op import ByOp

Known = Sequence[Attribute | None]
"""For each operand, its value if that is known."""

Folded = Sequence[Value | Attribute]
Outcome = Folded | Value | Attribute | None
Rule = Callable[[Operation, Known], Outcome]
"""Takes a valid op. Returns a replacement for the result or for each, `IN_PLACE`, or None for no change."""

IN_PLACE: Folded = ()


FoldTable = ByOp[Rule]
