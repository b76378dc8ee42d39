"""The pages of the manual, and the code that they show."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


class Block(NamedTuple):
    prose: str
    """What stands between the block before and this one."""
    language: str
    code: str


def blocks(page):
    parts = re.split(r"(?m)^ *```(\w*)\n", (ROOT / page).read_text(encoding="utf-8"))
    found = zip(parts[:-1:4], parts[1::4], parts[2::4], strict=True)
    return [Block(prose, language, textwrap.dedent(code)) for prose, language, code in found]
