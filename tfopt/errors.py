"""The base of every error that is the input's fault, and help with wording one."""

import re
from collections.abc import Iterable
from typing import Any


class Error(Exception):
    """Bad input, flags or files. Commands show the message without a traceback."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle without calling `__init__` again, as a subclass's need not take its `args`."""
        return Exception.__new__, (type(self), *self.args), vars(self)


def suggestion(word: str, known: Iterable[str], spelling: str = "{}") -> str:
    """Return `; did you mean 'x'?` for the known word nearest to `word`, or nothing if none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(word[:200], list(known), n=1)
    return f"; did you mean '{spelling.format(nearest[0])}'?" if nearest else ""


def printable(text: str) -> str:
    """Escape what a terminal would obey or choke on: controls but tab and newline, and stray bytes."""

    def escape(match: re.Match[str]) -> str:
        return "".join(f"\\{byte:02X}" for byte in match[0].encode(errors="surrogateescape"))

    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\udc80-\udcff]", escape, text)
