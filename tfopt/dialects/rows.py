"""Finding one row of a text table without parsing the others."""

import os
from functools import cache


@cache
def _text(table: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), "tables", table), encoding="utf-8") as file:
        return file.read()


def find_row(table: str, name: str) -> str | None:
    """The rest of the line whose first word is `name`."""
    text = _text(table)
    key = f"\n{name} "
    start = text.find(key)
    if start < 0 or " " in name or not name.isprintable() or name == "#":
        return None
    return text[start + len(key) : text.index("\n", start + 1)]


def row_names(table: str) -> list[str]:
    return [line.partition(" ")[0] for line in _text(table).splitlines() if line and line[0] != "#"]


def take_list(text: str, opening: str, closing: str) -> tuple[list[str], str]:
    """Split off the bracketed list that `text` starts with, if any: its items, and the text after it."""
    if not text.startswith(opening):
        return [], text
    items, _, rest = f"{text[len(opening) :]} ".partition(f"{closing} ")
    return items.split(", ") if items else [], rest.strip()
