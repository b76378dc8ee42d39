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

    word = word[:200]
    near = [name for name in get_close_matches(word, list(known), n=5) if _is_slip(word, name)]
    return f"; did you mean '{spelling.format(near[0])}'?" if near else ""


def _is_slip(word: str, name: str) -> bool:
    """Whether a few keystrokes part them, or `word` only lacks one end. A shared prefix is not enough."""
    from difflib import SequenceMatcher

    if name.startswith(word) or name.endswith(word) or sorted(word.lower()) == sorted(name.lower()):
        return True
    changes = SequenceMatcher(None, word.lower(), name.lower()).get_opcodes()
    edits = sum(max(end - start, to - at) for kind, start, end, at, to in changes if kind != "equal")
    return edits <= min(1 + len(word) // 5, 3)


def printable(text: str) -> str:
    """Escape what a terminal would obey or choke on: controls but tab and newline, and stray bytes."""

    def escape(match: re.Match[str]) -> str:
        return "".join(f"\\{byte:02X}" for byte in match[0].encode(errors="surrogateescape"))

    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\udc80-\udcff]", escape, text)
