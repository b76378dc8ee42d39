"""Hand a test's RUN lines to bash, for a suite that asks for `ShTest(execute_external=True)`."""

import re
import shlex
from collections.abc import Iterable, Mapping

from tfopt.testing.lit.commands import ShellCommand, ShellPipeline, Word
from tfopt.testing.lit.substitutions import PATH_MARK, READFILE

_QUOTED_OR_BARE = re.compile(r"""'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^'"\\]+""", re.DOTALL)


def pipeline(lines: Iterable[tuple[int, str]], paths: Mapping[str, str], pipefail: bool) -> ShellPipeline:
    """One run of bash for all the lines, which may share variables. It traces them to stderr."""
    steps = [f"{{ : 'RUN: at line {line}'; {_filled(text, paths)}\n}}" for line, text in lines]
    options = ["-o", "pipefail"] if pipefail else []
    words = ["bash", *options, "-xc", " &&\n".join(steps)]
    return ShellPipeline(";", [ShellCommand(list(map(Word, words)))])


def _filled(text: str, paths: Mapping[str, str]) -> str:
    """Fill in the paths, each quoted to suit its place."""

    def fill(piece: re.Match[str]) -> str:
        return re.sub(PATH_MARK, lambda mark: _quoted(paths[mark[0]], piece[0][0]), piece[0])

    return re.sub(READFILE, r"$(cat \1)", _QUOTED_OR_BARE.sub(fill, text))


def _quoted(path: str, opening: str) -> str:
    if opening == "'":
        return path.replace("'", "'\\''")
    return re.sub(r'[\\"$`]', r"\\\g<0>", path) if opening == '"' else shlex.quote(path)
