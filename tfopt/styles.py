"""The colours of our messages, and the width of their text. rich, which knows both, loads only if need be."""

_STYLES = {
    "error": "bold red",
    "success": "bold green",
    "caution": "bold yellow",
    "remark": "bold blue",
    "warning": "bold magenta",
    "note": "bold cyan",
    "removed": "red",
    "added": "green",
    "place": "cyan",
    "bold": "bold",
    "faint": "dim",
}


def paint(text: str, style: str, colour: bool) -> str:
    if not colour:
        return text
    from rich.style import Style

    return Style.parse(_STYLES[style]).render(text)


def columns(text: str) -> int:
    """How wide text without tabs is on a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
