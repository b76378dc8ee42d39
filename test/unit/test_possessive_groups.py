"""Python 3.11.0 to 3.11.4 match a possessive group wrongly: its last, failed repeat keeps what it took.

An atomic group, `(?>(...)*)`, means the same and works, as does a possessive single character.
"""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[0-9,]+\}+)\+")


def test_no_regex_has_a_possessive_group():
    paths = [*ROOT.glob("tfopt/**/*.py"), *ROOT.glob("tfopt/**/*.lark"), *ROOT.glob("grammar/*.lark")]
    assert paths
    lines = ((path, line) for path in paths for line in path.read_text("utf-8").splitlines())
    assert [f"{path}: {line}" for path, line in lines if POSSESSIVE_GROUP.search(line)] == []


@pytest.mark.parametrize(
    ("regex", "text"), [("ab*c", "ac"), ("ab?c", "ac"), ("ab+c", "abbc"), ("ab{2}c", "abbc")]
)
@pytest.mark.parametrize(("directive", "status"), [("CHECK", 0), ("CHECK-NOT", 1)])
def test_a_repetition_after_plain_text(regex, text, directive, status, tmp_path):
    (tmp_path / "checks").write_text(f"{directive}: {{{{{regex}}}}}\n")
    command = [sys.executable, "-c", "from tfopt.cli.filecheck import start; start()", tmp_path / "checks"]
    assert subprocess.run(command, input=text, text=True, capture_output=True).returncode == status
