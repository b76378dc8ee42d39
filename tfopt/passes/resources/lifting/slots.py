"""The order in which TensorFlow visits sets of operand positions, which shows in the output."""

from collections.abc import Iterable


def in_slot_order(keys: Iterable[int]) -> list[int]:
    """Put distinct keys in an open-addressed table, and read it from the start."""
    table: list[int | None] = [None] * 4
    for count, key in enumerate(keys, 1):
        if 4 * count >= 3 * len(table):
            old = table
            table = [None] * max(64, 2 * len(table))
            for each in old:
                _place(table, each)
        _place(table, key)
    return [key for key in table if key is not None]


def _place(table: list[int | None], key: int | None) -> None:
    if key is not None:
        slot = 37 * key % len(table)
        while table[slot] is not None:
            slot = (slot + 1) % len(table)
        table[slot] = key
