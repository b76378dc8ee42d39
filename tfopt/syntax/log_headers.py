"""Dumps pasted from a log, where the logger has put its prefix in front of each `IR Dump` header."""

import re

_HEAD = 1 << 16
_LOGGED_HEADER = r"""(?mx)
    ^(?! [ \t]* (?: // | [\^\#!] | (?:func\.\w+|cf\.\w+|tf_\w+\.\w+|return)\ ) )
    [^\n%{}"]{0,500}?                                  # the prefix, which no line of IR looks like
    (?: //[ ]-----//[ ]IR[ ]Dump[ ] [^\n]* //-----[ ]//
      | (?://[ ])? \*\*\*[ ]IR[ ]Dump[ ] [^\n]* \*\*\* )
    (?=[ \t\r]*$)
"""


def without_log_prefixes(text: str) -> str:
    """Leave each header as a comment. Only a text that has one near its start is searched."""
    if text.find(" IR Dump ", 0, _HEAD) < 0:
        return text
    return re.sub(_LOGGED_HEADER, _as_comment, text)


def _as_comment(header: re.Match[str]) -> str:
    """One that starts like the marker of `-split-input-file`, so that each dump is a chunk."""
    return f"// -----//{header[0][header[0].index(' IR Dump ') :]}"
