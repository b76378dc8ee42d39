"""`@FILE` on a command line, which stands for the words in that file."""

import os
from collections.abc import Iterator, Sequence

from tfopt.cli.command import UsageError
from tfopt.files import decode, read_bytes

_MOST_WORDS = 100_000
_DEEPEST = 100


def expand(words: Sequence[str]) -> list[str]:
    """Files are split as by a shell, and may name others. As in LLVM, a word that names no file stays."""
    expanded: list[str] = []
    for word in _words(words, ()):
        if len(expanded) == _MOST_WORDS:
            raise UsageError(f"the command line has more words than the limit of {_MOST_WORDS:,}")
        expanded.append(word)
    return expanded


def _words(words: Sequence[str], open_files: tuple[str, ...]) -> Iterator[str]:
    for word in words:
        path = word[1:]
        if not (word.startswith("@") and os.path.exists(path)):
            yield word
        elif os.path.realpath(path) in open_files:
            raise UsageError(f"recursive expansion of '{path}'")
        elif len(open_files) == _DEEPEST:
            raise UsageError(f"files of flags nest deeper than the limit of {_DEEPEST}")
        else:
            yield from _words(_read(path), (*open_files, os.path.realpath(path)))


def _read(path: str) -> list[str]:
    import shlex

    text = decode(read_bytes(path), path).replace("\r\n", "\n").replace("\\\n", "")
    try:
        return shlex.split(text)
    except ValueError as error:
        raise UsageError(f"cannot read the flags in '{path}': {str(error).lower()}") from None
