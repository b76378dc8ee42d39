"""Colours and columns of text on a terminal."""

_STYLES = {
    "error": "1;31",
    "success": "1;32",
    "caution": "1;33",
    "remark": "1;34",
    "warning": "1;35",
    "note": "1;36",
    "removed": "31",
    "added": "32",
    "place": "36",
    "bold": "1",
    "faint": "2",
}


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and text else text


def columns(text: str) -> int:
    """How wide text without tabs is: East Asian characters take two columns, and combining marks none."""
    if text.isascii():
        return len(text)
    from unicodedata import combining, east_asian_width

    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text if not combining(char))
