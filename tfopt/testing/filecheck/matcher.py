"""Run the steps of a script over an input, and record what happened."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from tfopt.testing.filecheck.finder import Finder
from tfopt.testing.filecheck.options import FileCheckOptions
from tfopt.testing.filecheck.parser import Check, CheckFile, CheckStep
from tfopt.testing.filecheck.regex import syntax
from tfopt.testing.filecheck.regex.nodes import Marks
from tfopt.testing.filecheck.regex.search import Find, search
from tfopt.testing.filecheck.source import CheckError
from tfopt.testing.filecheck.taken import TakenMatches
from tfopt.testing.filecheck.variables import LINE


class Sighting(Enum):
    FOUND = auto()
    ABSENT = auto()
    """A NOT check found nothing."""
    DISCARDED = auto()
    """A DAG check found what another of its group had taken."""
    MISSING = auto()
    FORBIDDEN = auto()
    WRONG_LINE = auto()
    INVALID = auto()
    """The pattern lacks a value."""


_VERBOSITY = {Sighting.FOUND: 1, Sighting.ABSENT: 2, Sighting.DISCARDED: 2}


class Event(NamedTuple):
    outcome: Sighting
    check: Check
    region: range
    """What was searched."""
    match: range | None
    values: Sequence[tuple[str, bytes]]
    """The spelling and the value of each use of a variable or an expression."""
    captures: Sequence[tuple[str, range]]
    problems: Sequence[CheckError]
    repeat: int
    """Which of a COUNT check's matches this is, from 1."""

    @property
    def is_error(self) -> bool:
        return self.outcome not in _VERBOSITY


def run(script: CheckFile, text: bytes, options: FileCheckOptions) -> list[Event]:
    """Return the errors, and the other events that the verbosity asks for, in order.

    Labels cut the input into blocks. A failure ends its own block, and a missing label ends the run.
    """
    matcher = _Matcher(script, text, options)
    start = 0
    for number, block in enumerate(_blocks(script.steps)):
        end = len(text)
        label = block[-1].check
        if label and label.suffix == "LABEL":
            try:
                end = matcher.expect(label, range(start, end), quietly=True).stop
            except _Failed:
                break
        if number and options.enable_var_scope:
            script.variables.forget_locals()
        matcher.run_block(block, range(start, end))
        start = end
    return matcher.events


def _blocks(steps: list[CheckStep]) -> list[list[CheckStep]]:
    """Cut the steps after each label."""
    blocks: list[list[CheckStep]] = [[]]
    for step in steps:
        blocks[-1].append(step)
        if step.check and step.check.suffix == "LABEL":
            blocks.append([])
    return [block for block in blocks if block]


def line_breaks(text: bytes, start: int, end: int) -> int:
    """Count line breaks. A carriage return is one too, and makes one with a newline next to it."""
    if text.find(b"\r", start, end) < 0:
        return text.count(b"\n", start, end)
    return len(re.compile(rb"\n\r?|\r\n?").findall(text, start, end))


class _Failed(Exception):
    """The block cannot go on. The reason is among the events."""


class _Matcher:
    def __init__(self, script: CheckFile, text: bytes, options: FileCheckOptions) -> None:
        self.variables = script.variables
        self.options = options
        self.text = text
        self.searched = text.lower() if options.ignore_case else text
        self.find: Find = self.searched.find
        self.events: list[Event] = []

    def run_block(self, steps: list[CheckStep], region: range) -> None:
        position = region.start
        try:
            for step in steps:
                position = self._run_step(step, range(position, region.stop))
        except _Failed:
            return

    def _run_step(self, step: CheckStep, region: range) -> int:
        """Return the offset at which the next step begins."""
        position = region.start
        forbidden: list[Check] = []
        for suffix, checks in groupby(step.preceding, key=lambda check: check.suffix):
            if suffix == "NOT":
                forbidden = list(checks)
                continue
            group = self._match_group(list(checks), range(position, region.stop))
            self._forbid(forbidden, range(position, group.start))
            position, forbidden = group.stop, []
        match = range(region.stop, region.stop)
        if step.check:
            match = self.expect(step.check, range(position, region.stop))
        self._forbid(forbidden, range(position, match.start))
        return match.stop

    def expect(self, check: Check, region: range, *, quietly: bool = False) -> range:
        """Match a check as often as it asks, and return the span from its first match to its last."""
        start = position = region.start
        for repeat in range(1, check.repeats + 1):
            event, match = self._require(check, range(position, region.stop), repeat)
            if not self._is_on_its_line(check, position, match.start):
                self._record(event, Sighting.WRONG_LINE)
                raise _Failed
            if not quietly:
                self._record(event, Sighting.FOUND)
            if repeat == 1:
                start = match.start
            if match.stop == position and not check.pattern.uses:
                break  # every further repeat is this same empty match
            position = match.stop
        return range(start, position)

    def _is_on_its_line(self, check: Check, previous_end: int, start: int) -> bool:
        if check.suffix not in ("NEXT", "EMPTY", "SAME"):
            return True
        return line_breaks(self.text, previous_end, start) == (0 if check.suffix == "SAME" else 1)

    def _match_group(self, checks: list[Check], region: range) -> range:
        """Match DAG checks in any order, and return the span from the first match to the last."""
        taken, matches = TakenMatches(), []
        self.find = Finder(self.searched, region).find
        resume_at: dict[bytes | None, int] = {}  # the same text has no free place before its last match
        may_resume = self.options.verbosity < _VERBOSITY[Sighting.DISCARDED]
        try:
            for check in checks:
                text = check.pattern.fixed
                matches.append(
                    self._take(check, range(resume_at.get(text, region.start), region.stop), taken)
                )
                if text and may_resume and not self.options.allow_deprecated_dag_overlap:
                    resume_at[text] = matches[-1].start
        finally:
            self.find = self.searched.find
        return range(min(match.start for match in matches), max(match.stop for match in matches))

    def _take(self, check: Check, region: range, taken: TakenMatches) -> range:
        """Add the first match that overlaps none of `taken`."""
        while True:
            event, match = self._require(check, region)
            overlapped = None if self.options.allow_deprecated_dag_overlap else taken.take(match)
            if overlapped is None:
                self._record(event, Sighting.FOUND)
                return match
            self._record(event, Sighting.DISCARDED)
            region = range(overlapped.stop, region.stop)

    def _forbid(self, checks: list[Check], region: range) -> None:
        failed = False
        for check in checks:
            event = self._search(check, region)
            outcome = {Sighting.FOUND: Sighting.FORBIDDEN, Sighting.MISSING: Sighting.ABSENT}
            self._record(event, outcome.get(event.outcome, event.outcome))
            failed |= event.outcome is not Sighting.MISSING
        if failed:
            raise _Failed

    def _require(self, check: Check, region: range, repeat: int = 1) -> tuple[Event, range]:
        event = self._search(check, region, repeat)
        if event.match is None:
            self.events.append(event)
            raise _Failed
        return event, event.match

    def _record(self, event: Event, outcome: Sighting) -> None:
        if _VERBOSITY.get(outcome, 0) <= self.options.verbosity:
            self.events.append(event._replace(outcome=outcome))

    def _search(self, check: Check, region: range, repeat: int = 1) -> Event:
        """Search once, and give the variables that a match defines their values."""
        values, problems = self._values(check)
        if problems:
            return Event(Sighting.INVALID, check, region, None, values, (), problems, repeat)
        marks = self._find(check, region)
        if marks is None:
            return Event(Sighting.MISSING, check, region, None, values, (), (), repeat)
        start = marks[0] + 1 if check.suffix == "EMPTY" else marks[0]  # past the previous line's newline
        captures = self._capture(check, marks)
        return Event(Sighting.FOUND, check, region, range(start, marks[1]), values, captures, (), repeat)

    def _values(self, check: Check) -> tuple[list[tuple[str, bytes]], list[CheckError]]:
        values, problems = [], []
        for use in check.pattern.uses:
            if check.line is not None:
                self.variables.numbers[LINE] = check.line
            try:
                values.append((use.spelling, use.value(self.variables)))
            except CheckError as error:
                problems.append(error)
        return values, problems

    def _find(self, check: Check, region: range) -> Marks | None:
        fixed = check.pattern.fixed
        if fixed is not None:
            needle = fixed.lower() if self.options.ignore_case else fixed
            start = self.find(needle, region.start, region.stop)
            return {0: start, 1: start + len(fixed)} if start >= 0 else None
        try:
            regex = syntax.parse(check.pattern.regex(self.variables), self.options.ignore_case)
        except CheckError:  # valid parts can join into an invalid or empty whole, which matches nothing
            return None
        return search(regex, self.searched, region, self.text, self.find)

    def _capture(self, check: Check, marks: Marks) -> list[tuple[str, range]]:
        captures = []
        for name, group in (*check.pattern.strings.items(), *check.pattern.numbers.items()):
            start = marks.get(2 * group, marks[0])
            end = marks.get(2 * group + 1, marks[0])
            captures.append((name, range(start, end)))
            if name in check.pattern.strings:
                self.variables.strings[name] = self.text[start:end]
            else:
                self.variables.numbers[name] = self.variables.formats[name].read(self.text[start:end])
        return captures
