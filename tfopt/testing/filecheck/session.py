"""One run of FileCheck, from the bytes of two files to messages and an exit status.

The modules that draw messages load only when there is something to say.
"""

import codecs
from typing import NamedTuple, TextIO

from tfopt.errors import Error, printable
from tfopt.testing import dead_checks
from tfopt.testing.filecheck import matcher, parser
from tfopt.testing.filecheck.matcher import Event, Sighting
from tfopt.testing.filecheck.options import FileCheckOptions
from tfopt.testing.filecheck.parser import CheckFile
from tfopt.testing.filecheck.source import Buffer, CheckError, canonical, decode, encode


class Reporting(NamedTuple):
    """The settings that decide what is said about a verdict."""

    dump: str = "fail"
    dump_filter: str = "error"
    dump_context: int = 5
    colour: bool = False
    strict: bool = False
    """Whether warnings are errors."""


class Session:
    def __init__(self, options: FileCheckOptions, reporting: Reporting, messages: TextIO) -> None:
        self.options = options
        self.reporting = reporting
        self.messages = messages
        self.status = 0

    def read_checks(self, name: str, data: bytes) -> CheckFile | None:
        """Parse a check file and warn of its dead checks. After a located error, return None."""
        source = canonical(name, data, self.options.strict_whitespace)
        try:
            script = parser.parse(source, self.options)
        except CheckError as error:
            self._say("error", error)
            self.status = error.status
            return None
        except parser.UnusedPrefix as error:
            self._warn_of_dead_checks(source)
            if not _is_utf8(data):
                raise Error(f"{error}: the file is not UTF-8 text; save it as UTF-8") from None
            raise
        self._warn_of_dead_checks(source)
        for warning in script.warnings:
            self._say(self._count_warning(), warning)
        return script

    def check(self, script: CheckFile, name: str, data: bytes) -> None:
        subject = canonical(name, data, self.options.strict_whitespace)
        events = matcher.run(script, subject.text, self.options)
        failed = any(event.is_error for event in events)
        dump = self.reporting.dump
        if failed or dump == "always" or (events and dump == "never"):
            self._report(events, subject, with_dump=dump != "never")
        if failed:
            self.status = 1
            if fault := _saving_fault(data):
                self.messages.write(f"{printable(name)}: note: the input {fault}\n")

    def _count_warning(self) -> str:
        """Let a warning have its effect on the status, and return its severity."""
        if not self.reporting.strict:
            return "warning"
        self.status = 1
        return "error"

    def _warn_of_dead_checks(self, source: Buffer) -> None:
        found = dead_checks.find(decode(source.written), self.options.checks, self.options.comments)
        for line, column, text in found:
            from tfopt.testing.filecheck.display import message_at

            index = len(encode(decode(source.lines[line - 1])[: column - 1]))
            severity = self._count_warning()
            colour = self.reporting.colour
            self.messages.write(message_at(severity, text, source, line - 1, range(index, index), colour))

    def _say(self, severity: str, error: CheckError) -> None:
        from tfopt.testing.filecheck.display import message

        place = range(error.offset, error.offset)
        self.messages.write(message(severity, str(error), error.source, place, self.reporting.colour))

    def _report(self, events: list[Event], subject: Buffer, *, with_dump: bool) -> None:
        from tfopt.testing.filecheck import dump, nearest, report

        settings = self.reporting
        with_misses = [
            (event, nearest.nearest_miss(event, subject.text) if event.outcome is Sighting.MISSING else None)
            for event in events
        ]
        for event, miss in with_misses:
            if event.is_error or not with_dump:
                self.messages.write(report.explain(event, subject, miss, settings.colour))
        if with_dump:
            self.messages.write(f"\nInput file: {printable(subject.name)}\n")
            self.messages.write("-dump-input=help explains the following input dump.\n\n")
            self.messages.write(
                dump.annotate(
                    subject, with_misses, settings.dump_filter, settings.dump_context, settings.colour
                )
            )


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _saving_fault(data: bytes) -> str | None:
    """What about the way that an input was saved may have made a check fail."""
    if not _is_utf8(data):
        return "is not UTF-8 text, and patterns match bytes; save it as UTF-8"
    if data.startswith(codecs.BOM_UTF8):
        return "begins with a byte order mark, which counts as text"
    if b"\r" in data and b"\n" not in data:
        return "ends its lines with CR alone; save it with LF or CRLF"
    return None
