"""The equations of `tf.Einsum`."""

import re
from collections.abc import Sequence

Subscript = list[str]
"""A label for each dimension."""


def parse_equation(equation: str, ranks: Sequence[int]) -> list[Subscript] | None:
    """The terms of the operands and then that of the result, with labels in place of each ellipsis."""
    inputs, _, output = equation.replace(" ", "").partition("->")
    texts = [*inputs.split(","), output]
    found = [re.fullmatch(r"([a-zA-Z]*)(\.\.\.)?([a-zA-Z]*)", text) for text in texts]
    parts = [each.groups("") for each in found if each]
    if not all(texts) or not len(parts) == len(texts) == len(ranks) + 1:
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
