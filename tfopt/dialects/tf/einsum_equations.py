"""The equations of `tf.Einsum`."""

import re
from collections.abc import Sequence

from tfopt.opdefs import Refusal, require

Subscript = list[str]
"""A label for each dimension."""


Subscripts = tuple[str, str, str]
"""The letters before an ellipsis, the ellipsis or nothing, and the letters after it."""


def split_equation(equation: str, operand_count: int) -> list[Subscripts]:
    """The terms of the operands, and then that of the result. Raises `Refusal`."""
    inputs, arrow, output = equation.partition("->")
    subscripts = inputs.split(",")
    require(arrow and len(subscripts) == operand_count <= 2, f"Invalid einsum equation: {equation}")
    terms = [subscript.partition("...") for subscript in (*subscripts, output)]
    for before, dots, after in terms:
        require(re.fullmatch("[a-zA-Z]*", before + after), f"Invalid einsum subscript: {before}{dots}{after}")
    return terms


def is_in_ellipsis(label: str) -> bool:
    """Only the axes that an ellipsis stands for may broadcast."""
    return label.isdigit()


def parse_equation(equation: str, ranks: Sequence[int]) -> list[Subscript] | None:
    """The terms, with labels in place of each ellipsis. None if one is empty, or if a label repeats in it."""
    try:
        parts = split_equation(equation, len(ranks))
    except Refusal:
        return None
    if not all(map(any, parts)):
        return None
    hidden = [rank - len(before + after) for (before, _, after), rank in zip(parts, ranks, strict=False)]
    if any(count < 0 or (count and not dots) for count, (_, dots, _) in zip(hidden, parts, strict=False)):
        return None
    terms = [
        [*before, *(str(number) for number in range(count if dots else 0, 0, -1)), *after]
        for (before, dots, after), count in zip(parts, [*hidden, max(hidden)], strict=True)
    ]
    has_repeats = any(len(set(term)) < len(term) for term in terms)
    operand_labels = {label for term in terms[:-1] for label in term}
    return terms if operand_labels.issuperset(terms[-1]) and not has_repeats else None


def is_dot_like(equation: str) -> bool:
    """Whether the output has the shared labels, then the left operand's own, and then the right one's."""
    found = re.fullmatch(r"([^,.]*),([^,.]*)->([^,.]*)", equation)
    if found is None:
        return False
    left, right, output = found.groups()
    own = [label for label in left + right if (label in left) != (label in right)]
    shared = len(output) - len(own)
    return shared >= 0 and list(output[shared:]) == own and set(output[:shared]) <= set(left) & set(right)
