"""Read a check file, and the flags that add to it, into the steps that the matcher takes."""

import re
from typing import NamedTuple

from tfopt.errors import Error
from tfopt.testing.filecheck import directives, pattern
from tfopt.testing.filecheck.cursor import Cursor
from tfopt.testing.filecheck.directives import Heading
from tfopt.testing.filecheck.options import FileCheckOptions
from tfopt.testing.filecheck.pattern import Pattern
from tfopt.testing.filecheck.source import Buffer, CheckError, encode
from tfopt.testing.filecheck.variables import Variables


class Check(NamedTuple):
    prefix: str
    suffix: str
    repeats: int
    pattern: Pattern
    source: Buffer
    span: range
    """Where the pattern is in `source`."""
    line: int | None
    """None for a pattern from the command line."""

    @property
    def name(self) -> str:
        return f"{self.prefix}-{self.suffix}" if self.suffix else self.prefix


class CheckStep(NamedTuple):
    """A check that moves on through the input, and the DAG and NOT checks that come before it."""

    preceding: list[Check]
    check: Check | None
    """None stands for the end of the input."""


class CheckFile(NamedTuple):
    steps: list[CheckStep]
    variables: Variables
    warnings: list[CheckError]
    """The faults in implicit patterns, which LLVM reports but lets pass."""


class UnusedPrefix(Error):
    """The file has no directive with a prefix that it should have."""


def _validate_prefixes(options: FileCheckOptions) -> None:
    seen = set()
    for prefix in (*options.checks, *options.comments):
        if not re.fullmatch(r"[A-Za-z0-9_-]+", prefix):
            hint = "; -check-prefixes takes a list" if "," in prefix else ""
            raise Error(
                f"a prefix must be made of letters, digits, hyphens and underscores: '{prefix}'{hint}"
            )
        if prefix in seen:
            raise Error(f"a prefix must be unique among check and comment prefixes: '{prefix}'")
        seen.add(prefix)


def parse(source: Buffer, options: FileCheckOptions) -> CheckFile:
    """Raises CheckError for a fault at some place, and Error for a bad or unused prefix."""
    _validate_prefixes(options)
    script = CheckFile([], Variables(), [])
    if options.defines:
        from tfopt.testing.filecheck.defines import define_all

        define_all(options.defines, script.variables)
    implicit = [_implicit_check(text, options, script) for text in options.implicit_check_not]
    preceding = list(implicit)
    used = set()
    for heading in directives.scan(source, options.checks, options.comments):
        used.add(heading.prefix)
        check = _check(heading, source, options, script)
        if check.suffix in ("DAG", "NOT"):
            preceding.append(check)
        else:
            script.steps.append(CheckStep(preceding, check))
            preceding = list(implicit)
    if preceding:
        script.steps.append(CheckStep(preceding, None))
    if options.check_prefixes or not implicit:
        _require_prefixes(used, source, options)
    return script


def _check(heading: Heading, source: Buffer, options: FileCheckOptions, script: CheckFile) -> Check:
    cursor = Cursor(source, heading.body.start, heading.body.stop)
    if not options.keeps_margins:
        cursor.skip_blanks()
        cursor.drop_trailing_blanks()
    span = range(cursor.at, cursor.end)
    check = Check(heading.prefix, heading.suffix, heading.repeats, Pattern(), source, span, heading.line)
    _read_pattern(check, heading.literal, options, script.variables)
    if check.suffix == "LABEL" and (check.pattern.uses or check.pattern.strings):
        raise cursor.error(f"found '{check.name}:' with variable definition or use")
    if check.suffix in ("NEXT", "SAME", "EMPTY") and not script.steps:
        raise cursor.error(f"found '{check.name}' without previous '{check.prefix}:' line")
    return check


def _implicit_check(text: str, options: FileCheckOptions, script: CheckFile) -> Check:
    flag = b"-implicit-check-not='"
    written = encode(text)
    kept = written if options.keeps_margins else written.rstrip(b" \t")
    source = Buffer("command line", flag + written + b"'")
    check = Check("IMPLICIT-CHECK", "NOT", 1, Pattern(), source, range(len(flag), len(flag + kept)), None)
    try:
        _read_pattern(check, False, options, script.variables)
    except CheckError as error:
        if error.status != 2:
            raise
        script.warnings.append(error)
    return check


def _read_pattern(check: Check, literal: bool, options: FileCheckOptions, variables: Variables) -> None:
    cursor = Cursor(check.source, check.span.start, check.span.stop)
    text = cursor.rest()
    full_line = options.match_full_lines and check.suffix != "NOT"
    if check.suffix == "EMPTY":
        if text:
            raise cursor.error(f"found non-empty check string for empty check with prefix '{check.prefix}:'")
        check.pattern.parts.append(b"\n$")
    elif not text:
        raise cursor.error(f"found empty check string with prefix '{check.prefix}:'")
    elif literal or not (full_line or b"{{" in text or b"[[" in text):
        check.pattern.fixed = text
    elif full_line:
        margin = b"" if options.strict_whitespace else b" *"
        check.pattern.parts.append(b"^" + margin)
        pattern.read(check.pattern, cursor, variables, check.line)
        check.pattern.parts.append(margin + b"$")
    else:
        pattern.read(check.pattern, cursor, variables, check.line)


def _require_prefixes(used: set[str], source: Buffer, options: FileCheckOptions) -> None:
    unused = sorted(set(options.checks) - used)
    if unused and not (used and options.allow_unused_prefixes):
        listed = ", ".join(f"'{prefix}:'" for prefix in unused)
        noun = "prefixes" if len(unused) > 1 else "prefix"
        raise UnusedPrefix(f"no check strings found with {noun} {listed} in '{source.name}'")
