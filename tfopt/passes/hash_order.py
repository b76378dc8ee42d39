"""The order of LLVM's table of strings, which shows in the output of some of TensorFlow's passes."""

from collections.abc import Iterable

from xxhash import xxh3_64_intdigest

from tfopt.ir.term import to_bytes


def in_hash_order(names: Iterable[str]) -> list[str]:
    """Distinct names, given in the order of their insertion, as the table lists them."""

    def place(name: str) -> None:
        slot = xxh3_64_intdigest(to_bytes(name)) % len(table)
        while table[slot] is not None:
            slot = (slot + 1) % len(table)
        table[slot] = name

    table: list[str | None] = [None] * 16
    for used, name in enumerate(names, 1):
        place(name)
        if 4 * used > 3 * len(table):
            old = table
            table = [None] * (2 * len(table))
            for each in filter(None, old):
                place(each)
    return list(filter(None, table))
