"""Read the lines of a test file that speak to lit: RUN, DEFINE, REQUIRES and the rest.

As in lit, a keyword counts wherever it stands in a line, and `END.` stops the search.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from tfopt import files
from tfopt.errors import Error
from tfopt.testing.lit import commands, conditions, substitutions
from tfopt.testing.lit.settings import NO_SETTINGS, SuiteSettings

_MAX_TEST_BYTES = 256 << 20
KEYWORDS = ("RUN", "DEFINE", "REDEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL", "ALLOW_RETRIES")
_KEYWORD = re.compile(rf"({':|'.join(KEYWORDS)}:|END\.)(.*)")
_DEFINITION = r"\s*(%\{[A-Za-z_][-\w:]*\})\s*=(.*)"


class ScriptError(Error):
    """A test cannot be run as it is written."""


class Directive(NamedTuple):
    keyword: str
    line: int
    text: str
    """What follows the keyword, with the lines that continue it."""


class RunLine(NamedTuple):
    line: int
    pipelines: list[commands.ShellPipeline]


class Script:
    """A test file. Whatever is wrong with it raises a `ScriptError` that gives the line."""

    def __init__(self, path: str, text: str, settings: SuiteSettings = NO_SETTINGS) -> None:
        self.path = path
        self.settings = settings
        self.text = text
        self.directives = list(self._read_directives())
        if not (self._all("RUN") or settings.preamble):
            raise ScriptError(f"{path}: error: Test has no 'RUN:' line")

    @classmethod
    def read(cls, path: str, settings: SuiteSettings = NO_SETTINGS) -> "Script":
        return cls(path, files.decode(files.read_bytes(path, _MAX_TEST_BYTES), path), settings)

    def run_lines(self, paths: Mapping[str, str], holds: Callable[[str], bool]) -> list[RunLine]:
        """Parse the RUN lines. `paths` gives `%s` and its like, and `holds` decides each `%if`."""
        run_lines = []
        for line, text in self.expanded_lines(holds):
            with self._errors_at(line):
                run_lines.append(RunLine(line, commands.parse(text, paths)))
        return run_lines

    def expanded_lines(self, holds: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
        """Each RUN line's number and text, with only the paths left to fill in. The preamble is at line 0."""
        rules = substitutions.Substitutions(self.settings.substitutions, self.settings.expansion_limit)
        preamble = [Directive("RUN", 0, text) for text in self.settings.preamble]
        for directive in (*preamble, *self._all("RUN", "DEFINE", "REDEFINE")):
            with self._errors_at(directive.line):
                if directive.keyword == "RUN":
                    yield directive.line, rules.expand(directive.text, holds)
                else:
                    _define(directive, rules)

    def why_unsupported(self, features: Collection[str]) -> str:
        """The reason not to run the test, or nothing."""
        missing = self._conditions("REQUIRES", features, that_are=False)
        excluding = self._conditions("UNSUPPORTED", features, that_are=True)
        if missing:
            return f"Missing required feature(s): {', '.join(missing)}"
        if excluding:
            return f"Unsupported with: {', '.join(excluding)}"
        wanted = self.settings.limit_to_features
        if wanted and not self._conditions("REQUIRES", set(features) - wanted, that_are=False):
            return "It requires none of config.limit_to_features"
        return ""

    def is_expected_to_fail(self, features: Collection[str]) -> bool:
        return bool(self._conditions("XFAIL", features, that_are=True))

    def retries(self) -> int:
        retries = self.settings.retries
        for directive in self._all("ALLOW_RETRIES"):
            if not re.fullmatch(r"\s*[0-9]{1,3}", directive.text):
                raise self._error(directive.line, "ALLOW_RETRIES takes a whole number below 1000")
            retries = int(directive.text)
        return retries

    def _conditions(self, keyword: str, features: Collection[str], *, that_are: bool) -> list[str]:
        found = []
        for directive in self._all(keyword):
            with self._errors_at(directive.line):
                for condition in filter(None, map(str.strip, directive.text.split(","))):
                    is_always = condition == "*" and keyword == "XFAIL"
                    if (is_always or conditions.holds(condition, features)) == that_are:
                        found.append(condition)
        return found

    def _all(self, *keywords: str) -> list[Directive]:
        return [directive for directive in self.directives if directive.keyword in keywords]

    def _read_directives(self) -> Iterator[Directive]:
        lines = self._keyword_lines()
        for keyword, first_line, text in lines:
            line = first_line
            while text.endswith("\\"):
                following = next(lines, None)
                if following is None or following.keyword != keyword:
                    raise self._error(line, f"the line ends in '\\', but no '{keyword}:' line continues it")
                line = following.line
                if keyword == "RUN":
                    text = text[:-1] + following.text
                else:
                    text = f"{text[:-1].rstrip()} {following.text.lstrip()}"
            yield Directive(keyword, first_line, text)

    def _keyword_lines(self) -> Iterator[Directive]:
        text = self.text if "\n" in self.text else self.text.replace("\r", "\n")
        line, counted = 1, 0
        for match in _KEYWORD.finditer(text):
            line += text.count("\n", counted, match.start())
            counted = match.start()
            if match[1] != "END.":
                yield Directive(
                    match[1][:-1], line, substitutions.expand_line_numbers(match[2].rstrip(), line)
                )
            elif not match[2].strip():
                return

    @contextmanager
    def _errors_at(self, line: int) -> Iterator[None]:
        try:
            yield
        except Error as error:
            raise self._error(line, str(error)) from None

    def _error(self, line: int, message: str) -> ScriptError:
        return ScriptError(f"{self.path}:{line}: error: {message}")


def _define(directive: Directive, rules: substitutions.Substitutions) -> None:
    match = re.fullmatch(_DEFINITION, directive.text)
    if not match:
        raise Error(f"expected '{directive.keyword}: %{{name}} = value'")
    name, value = match.groups()
    change = rules.define if directive.keyword == "DEFINE" else rules.redefine
    change(name, value.strip())
