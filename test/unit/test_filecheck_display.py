"""How lines of users' files appear in messages."""

import io

import pytest

from tfopt.errors import Error
from tfopt.testing.filecheck.display import MAX_LINE, Excerpt
from tfopt.testing.filecheck.options import FileCheckOptions
from tfopt.testing.filecheck.session import Reporting, Session


def messages_for(checks, text, **reporting):
    session = Session(FileCheckOptions(), Reporting(**reporting), messages := io.StringIO())
    session.check(session.read_checks("checks", checks), "input", text)
    return messages.getvalue()


def test_columns_count_the_blanks_that_matching_ignores():
    messages = messages_for(b"//\t  CHECK-NOT:   b\n", b"a \t  b\n")
    assert "checks:1:19: error:" in messages
    assert "input:1:6: note: found here\na         b\n          ^\n" in messages


def test_wide_characters_take_two_columns():
    assert Excerpt("漢é x".encode()).underline(6, 7, "^") == "    ^"


def test_a_long_line_is_cut_around_the_place_of_interest():
    messages = messages_for(b"CHECK-NOT: needle\n", "é".encode() * 50_000 + b"needle" + b"x" * 50_000)
    line, marker = messages.split("found here\n")[1].split("\n")[:2]
    assert line.startswith("...é")
    assert line.index("needle") == marker.index("^~~~~~")
    assert len(messages) < 6 * MAX_LINE


def test_control_characters_never_reach_the_terminal():
    messages = messages_for(b"CHECK: [[X:.+]]\nCHECK: [[X]]\x07\n", b"\x1b[2J\xff\n")
    assert 'equal to "\\1B[2J\\FF"' in messages
    assert messages.replace("\n", "").isprintable()


def test_colour_is_used_only_on_request():
    assert "\x1b[1;31merror:\x1b[0m" in messages_for(b"CHECK: a\n", b"b", colour=True)
    assert "\x1b" not in messages_for(b"CHECK: a\n", b"b")


def test_an_encoding_that_defeats_matching_is_named():
    assert "the input is not UTF-8" in messages_for(b"CHECK: ab\n", "ab".encode("utf-16"))
    assert "byte order mark" in messages_for(b"CHECK: {{^}}ab\n", "ab".encode("utf-8-sig"))
    assert "CR alone" in messages_for(b"CHECK: a\nCHECK-NEXT: {{.*}}b\n", b"a\rb\r")
    with pytest.raises(Error, match="the file is not UTF-8"):
        messages_for("CHECK: a\n".encode("utf-16"), b"a")
