"""The regex engine, against a slow but plain reading of "leftmost, then longest"."""

import random
import re

import pytest

from tfopt.testing.filecheck.regex import search, syntax, window

MEGABYTE = 1 << 20


def find(regex, text):
    return search.search(syntax.parse(regex), text, range(len(text)))


def span(regex, text):
    marks = find(regex, text)
    return marks and (marks[0], marks[1])


def groups(regex, text):
    marks = find(regex, text)
    return [text[marks[slot] : marks[slot + 1]] for slot in range(2, len(marks), 2)]


def span_by_trying_every_one(regex, text):
    whole = re.compile(regex.replace(b"[[:space:]]", rb"\s"))
    for start in range(len(text) + 1):
        for end in range(len(text), start - 1, -1):
            if whole.fullmatch(text, start, end):
                return start, end
    return None


def random_regex(chance, depth=0):
    def piece():
        atom = chance.choice([b"a", b"b", b"ab", b"bab", b".", b"[ab]", b"[[:space:]]"])
        if depth < 1 and chance.random() < 0.3:
            atom = b"(%b)" % random_regex(chance, depth + 1)
        return atom + chance.choice([b"", b"", b"", b"*", b"+", b"?", b"{2}", b"{0,2}"])

    branches = range(chance.randint(1, 2))
    return b"|".join(b"".join(piece() for _ in range(chance.randint(1, 3))) for _ in branches)


@pytest.mark.parametrize("width", [1, 3, 256])
@pytest.mark.parametrize("shape", [b".(%b)", b"a*b(%b)", b"(a*b|a)(%b)\\1"])
def test_the_match_is_leftmost_then_longest_at_any_window_width(monkeypatch, width, shape):
    monkeypatch.setattr(search, "_FIRST_WIDTH", width)
    monkeypatch.setattr(window, "_LOOP_STRETCH", width)
    chance = random.Random(width)
    for _ in range(250):
        regex = shape % random_regex(chance)
        text = bytes(chance.choices(b"aaabbb\n", k=chance.randint(0, 12)))
        assert span(regex, text) == span_by_trying_every_one(regex, text), (regex, text)


@pytest.mark.parametrize("padding", range(250, 260))
def test_the_edge_of_a_window_is_not_the_edge_of_a_line(padding):
    text = b"a" * padding + b"b" + b"a" * 9
    assert span(b"[b]$", text) is None
    assert span(b"^[b]", text) is None
    assert span(b"[b][[:>:]]", text) is None
    assert span(b"[b]a*$", text) == (padding, len(text))


@pytest.mark.parametrize(
    ("regex", "text", "expected"),
    [
        (b"(a|ab)(c|bcd)(d*)", b"abcd", [b"ab", b"c", b"d"]),
        (b"(.*), (.*)", b"a, b, c", [b"a, b", b"c"]),
        (b"(a*)(a|aa)", b"aaaa", [b"aaa", b"a"]),
        (b"(a*)(b*)\\1", b"aabbaaa", [b"aa", b"bb"]),
    ],
)
def test_groups_take_what_they_can_from_the_left(regex, text, expected):
    assert groups(regex, text) == expected


def test_wildcards_that_fail_on_a_huge_line_finish():
    assert find(b"a.*b.*a.*b.*a.*[c]", b"ab" * (MEGABYTE // 2)) is None


def test_wildcards_capture_from_a_huge_line():
    line = b"x" * MEGABYTE
    assert groups(b"<(.*),.*,(.*)>", b"<%b,1,2,3>" % line) == [line + b",1", b"3"]


def test_a_back_reference_across_a_huge_line_finishes():
    call = b"%a = f(" + b"1, " * (MEGABYTE // 3)
    assert find(rb"(%[a-z]+) = f\(.*, .*, \1\)", call + b"%b)") is None
    assert groups(rb"(%[a-z]+) = f\(.*, .*, \1\)", call + b"%a)") == [b"%a"]


def test_nested_repeats_that_fail_finish():
    assert find(b"^((a|aa)+)+[b]", b"a" * 300) is None
