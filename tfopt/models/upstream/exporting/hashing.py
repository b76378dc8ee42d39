"""The order of TensorFlow's hash tables, which shows in its output."""

from collections.abc import Iterable

from tfopt.dialects.tf.hashes import murmur_hash

_SMALLEST_TABLE = 8
_REFILLS = 2


def table_order(names: Iterable[str]) -> list[str]:
    """The order in which TensorFlow's function library gives back distinct names that were put into it."""
    order = list(names)
    homes = {name: murmur_hash(name.encode()) >> 8 for name in order}
    for _ in range(1 + _REFILLS):
        slots: list[str | None] = [None] * _SMALLEST_TABLE
        for count, name in enumerate(order):
            if count >= len(slots) * 4 // 5:
                held = _occupants(slots)
                slots = [None] * (2 * len(slots))
                for earlier in held:
                    _place(slots, earlier, homes[earlier])
            _place(slots, name, homes[name])
        order = _occupants(slots)
    return order


def _occupants(slots: list[str | None]) -> list[str]:
    return [name for name in slots if name is not None]


def _place(slots: list[str | None], name: str, at: int) -> None:
    step = 0
    while slots[at % len(slots)] is not None:
        step += 1
        at += step
    slots[at % len(slots)] = name
