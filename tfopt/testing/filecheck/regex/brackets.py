"""Bracket expressions, such as `[^a-f[:digit:]]`. A backslash in one is an ordinary character."""

from tfopt.testing.filecheck.cursor import Cursor
from tfopt.testing.filecheck.regex.nodes import OneOf, table_of

_CLASSES = {  # pairs of a first and a last byte
    b"alnum": b"09AZaz",
    b"alpha": b"AZaz",
    b"blank": b"\t\t  ",
    b"cntrl": b"\x01\x1f\x7f\x7f",
    b"digit": b"09",
    b"graph": b"!~",
    b"lower": b"az",
    b"print": b" ~",
    b"punct": b"!/:@[`{~",
    b"space": b"\t\r  ",
    b"upper": b"AZ",
    b"xdigit": b"09AFaf",
}

_CHARACTER_NAMES = {  # POSIX's names for consecutive bytes, from the given one on
    0x00: b"NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline VT/vertical-tab"
    b" FF/form-feed CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4/FS IS3/GS"
    b" IS2/RS IS1/US space exclamation-mark quotation-mark number-sign dollar-sign percent-sign ampersand"
    b" apostrophe left-parenthesis right-parenthesis asterisk plus-sign comma hyphen/hyphen-minus"
    b" period/full-stop slash/solidus zero one two three four five six seven eight nine colon semicolon"
    b" less-than-sign equals-sign greater-than-sign question-mark commercial-at",
    0x5B: b"left-square-bracket backslash/reverse-solidus right-square-bracket circumflex/circumflex-accent"
    b" underscore/low-line grave-accent",
    0x7B: b"left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde DEL",
}

_UNBALANCED = "brackets ([ ]) not balanced"


def read(cursor: Cursor, ignore_case: bool) -> OneOf:
    """Read from after the `[` to after the `]`. An inverted set leaves out the newline too."""
    inverted = cursor.eat(b"^")
    members = cursor.take(rb"[]-]")
    while cursor.more() and not cursor.sees((b"]", b"-]")):
        members += _term(cursor)
    members += cursor.take(b"-")
    if not cursor.eat(b"]"):
        raise cursor.error(_UNBALANCED)
    if ignore_case:
        members += members.swapcase()
    return OneOf(table_of(members + b"\n" if inverted else members, inverted=inverted))


def _term(cursor: Cursor) -> bytes:
    if cursor.sees(b"-"):
        raise cursor.error("invalid character range")
    if cursor.eat(b"[:"):
        bounds = _CLASSES.get(cursor.take(rb"[A-Za-z]*"))
        if bounds is None or not cursor.eat(b":]"):
            raise cursor.error("invalid character class")
        return b"".join(map(_between, bounds[::2], bounds[1::2]))
    if cursor.eat(b"[="):
        if cursor.sees((b"-", b"]")):
            raise cursor.error("invalid collating element")
        return bytes([_named(cursor, b"=]")])
    first = last = _symbol(cursor)
    if cursor.take(rb"-(?=[^]])"):
        last = _symbol(cursor)
    if _signed(first) > _signed(last):
        raise cursor.error("invalid character range")
    return _between(first, last)


def _signed(byte: int) -> int:
    """Ranges order bytes as C's `char` does, with those past ASCII first."""
    return byte - 256 if byte > 127 else byte


def _between(first: int, last: int) -> bytes:
    return bytes(value % 256 for value in range(_signed(first), _signed(last) + 1))


def _symbol(cursor: Cursor) -> int:
    return _named(cursor, b".]") if cursor.eat(b"[.") else cursor.take_byte()[0]


def _named(cursor: Cursor, closer: bytes) -> int:
    inside = cursor.split(closer)
    if inside is None:
        raise cursor.error(_UNBALANCED)
    name = inside.rest()
    if len(name) == 1:
        return name[0]
    for first, names in _CHARACTER_NAMES.items():
        for byte, spellings in enumerate(names.split(), first):
            if name in spellings.split(b"/"):
                return byte
    raise inside.error("invalid collating element")
