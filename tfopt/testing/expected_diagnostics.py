"""`-verify-diagnostics`: compare what is reported with the `expected-...` comments of the input."""

import re

from tfopt.errors import Error
from tfopt.ir import Diagnostic
from tfopt.ir.locations import Source
from tfopt.ir.term import from_bytes, to_bytes
from tfopt.testing.filecheck.regex import syntax
from tfopt.testing.filecheck.regex.search import search

_EXPECTATION = re.compile(
    r"expected-(error|note|remark|warning)(-re)? *(?:@([+-][0-9]{1,9}|above|below|unknown))? *"
    r"\{\{(.*)\}\}[ \t\r]*$"
)


class _Expectation:
    def __init__(self, source: Source, match: re.Match[str]) -> None:
        self.where = (source, match.start())
        self.severity = match[1]
        self.text = from_bytes(match[4].encode("latin-1"))
        self.pattern = self._compile() if match[2] else None
        self.is_met = False

    def _compile(self) -> syntax.Regex:
        parts = re.split(rb"\{\{(.*?)\}\}", to_bytes(self.text))
        if any(b"{{" in part for part in parts[::2]):
            raise Diagnostic(self.where, "found start of regex with no end '}}'")
        pieces = [b"(%s)" % part if index % 2 else syntax.escape(part) for index, part in enumerate(parts)]
        try:
            return syntax.parse(b"".join(pieces))
        except Error as error:
            raise Diagnostic(self.where, f"invalid regex: {error}") from None

    def matches(self, message: str) -> bool:
        if self.pattern is None:
            return self.text in message
        data = to_bytes(message)
        return search(self.pattern, data, range(len(data))) is not None


class ExpectedDiagnostics:
    """A handler that checks diagnostics against one chunk of a source. `mismatches` gives the verdict."""

    def __init__(self, source: Source, begin: int, limit: int, only_expected: bool = False) -> None:
        self._source = source
        self._only_expected = only_expected
        self._by_line: dict[int | None, list[_Expectation]] = {}
        self._mismatches: list[Diagnostic] = []
        self._collect(begin, limit)

    def _collect(self, begin: int, limit: int) -> None:
        source = self._source
        found: dict[int, re.Match[str]] = {}
        at = begin
        while (at := source.text.find("expected-", at, limit)) >= 0:
            end = source.text.find("\n", at, limit)
            end = limit if end < 0 else end
            if match := _EXPECTATION.search(source.text, at, end):
                found[source.locate(at).line] = match
            at = end
        above: dict[int, int] = {}
        below: dict[int, int] = {}
        for line in found:
            above[line] = above.get(line - 1, line - 1)
        for line in reversed(found):
            below[line] = below.get(line + 1, line + 1)
        for line, match in found.items():
            named = {None: line, "above": above[line], "below": below[line], "unknown": None}
            target = named[match[3]] if match[3] in named else line + int(match[3])
            self._by_line.setdefault(target, []).append(_Expectation(source, match))

    def __call__(self, diagnostic: Diagnostic) -> None:
        for each in (diagnostic, *diagnostic.notes):
            self._check(each)

    def _check(self, diagnostic: Diagnostic) -> None:
        position = diagnostic.location.position()
        is_elsewhere = position is not None and position.file != self._source.name
        nearby = [] if is_elsewhere else self._by_line.get(position.line if position else None, [])
        matching = [expectation for expectation in nearby if expectation.matches(diagnostic.message)]
        same_kind = [expectation for expectation in matching if expectation.severity == diagnostic.severity]
        if same_kind:
            next((each for each in same_kind if not each.is_met), same_kind[0]).is_met = True
        elif self._only_expected:
            return
        elif matching:
            message = f"'{diagnostic.severity}' diagnostic emitted when expecting a '{matching[-1].severity}'"
            self._mismatches.append(Diagnostic(matching[-1].where, message))
        else:
            message = f"unexpected {diagnostic.severity}: {diagnostic.message}"
            self._mismatches.append(Diagnostic(diagnostic.location, message))

    def mismatches(self) -> list[Diagnostic]:
        missing = [each for line in self._by_line.values() for each in line if not each.is_met]
        return self._mismatches + [
            Diagnostic(each.where, f'expected {each.severity} "{each.text}" was not produced')
            for each in sorted(missing, key=lambda each: each.where[1])
        ]
