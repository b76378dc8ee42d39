"""Text tables with one row an op, in which a row is found without parsing the others."""

from collections.abc import Mapping
from functools import cached_property


class Table:
    """The lines of a file, or else of `text`. Each starts with a name, or is a `[section]` or a comment."""

    def __init__(self, path: str | None, text: str = "") -> None:
        self.path = path
        self._given = text

    @cached_property
    def _text(self) -> str:
        if self.path is None:
            return "".join(f"\n{line.strip()}" for line in self._given.splitlines()) + "\n"
        with open(self.path, encoding="utf-8") as file:  # the codec "utf-8-sig" would be one more import
            return "\n" + file.read().removeprefix("\ufeff") + "\n"

    def inherit(self, other: "Table", replacements: Mapping[str, str]) -> None:
        """Add the rows of another table, with some words replaced. Its own rows are found first."""
        text = other._text
        for old, new in replacements.items():
            text = text.replace(old, new)
        self._text = f"{self._text}[ops]{text}"

    def lines(self) -> list[str]:
        return self._text.split("\n")[1:-1]

    def _start(self, name: str) -> int:
        if " " in name or not name.isprintable() or name[:1] in "#[":
            return -1
        start = self._text.find(f"\n{name} ")
        return start if start >= 0 else self._text.find(f"\n{name}\n")

    def row(self, name: str) -> str | None:
        """The rest of the line whose first word is `name`."""
        start = self._start(name)
        return None if start < 0 else self._text[start + len(name) + 2 : self._text.index("\n", start + 1)]

    def section_of(self, name: str) -> str | None:
        heading = self._text.rfind("\n[", 0, max(self._start(name), 0))
        return None if heading < 0 else self._text[heading + 2 : self._text.index("]", heading)]

    def sections(self) -> list[str]:
        return [line.strip("[]") for line in self._text.splitlines() if line.startswith("[")]

    def names(self) -> list[str]:
        return [line.partition(" ")[0] for line in self._text.splitlines() if line[:1] not in "#["]


def take_list(text: str, opening: str, closing: str) -> tuple[list[str], str]:
    """Split off the bracketed list that `text` starts with, if any: its items, and the text after it."""
    if not text.startswith(opening):
        return [], text
    items, _, rest = f"{text[len(opening) :]} ".partition(f"{closing} ")
    return items.split(", ") if items else [], rest.strip()
