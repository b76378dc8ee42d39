"""Reading a test file: keywords, conditions, substitutions and the shell's grammar."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfopt.errors import Error
from tfopt.testing.lit import commands, conditions
from tfopt.testing.lit.script import Script, ScriptError
from tfopt.testing.lit.substitutions import path_values

PATHS = path_values("/tests/a.mlir", "/scratch")


def run_lines(script):
    lines = script.run_lines(PATHS, lambda condition: conditions.holds(condition, ["yes"]))
    return [(line, *(f"{pipeline.after} {pipeline}" for pipeline in pipelines)) for line, pipelines in lines]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n# RUN: a \\\nprose\n# RUN:  b|c\nRUN: d", [(2, "; a b | c"), (5, "; d")]),
        ("RUN: a\\\nRUN:b", [(1, "; ab")]),
        ("RUN: a\nEND. not yet\nRUN: b\nEND.\nRUN: c", [(1, "; a"), (3, "; b")]),
        ("RUN:\nRUN: a&&b||c;d;", [(1,), (2, "; a", "&& b", "|| c", "; d")]),
        ("RUN: tf-opt %s -o %t", [(1, "; tfopt -tf-opt-quirks /tests/a.mlir -o /scratch/a.mlir.tmp")]),
        ("RUN: echo tf-opt %{s:stem} %{unknown}", [(1, "; echo tf-opt a '%{unknown}'")]),
        ("RUN: A=1 not env -u B C='2 3' x", [(1, "; not env -u B A=1 C='2 3' x")]),
        ("RUN: env", [(1, "; env")]),
        ("RUN: a 2>x b2>y <z >&2 >&w", [(1, "; a b2 2>x >y <z >&2 >w 2>&1")]),
        ("RUN: a 'b c'*[0] '*'", [(1, "; a 'b c'*'[''0]' '*'")]),
        ("RUN: a %if yes %{b%} %else %{c%} %if no %{d%}", [(1, "; a b")]),
        ("DEFINE: %{a} = x | y\nRUN: %{a} %%{a}", [(2, "; x | y '%{a}'")]),
    ],
)
def test_run_lines(text, expected):
    assert run_lines(Script("t", text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("CHECK: a", "t: error: Test has no 'RUN:' line"),
        ("\nRUN: a \\", "t:2: error: the line ends in '\\'"),
        ("RUN: a \\\nXFAIL: *", "t:1: error: the line ends in '\\'"),
        ("RUN: a 'b", "the quote ' is never closed"),
        ("RUN: a |", "expected a command at the end"),
        ("RUN: a &&", "expected a command at the end"),
        ("RUN: | a", "expected a command before '|'"),
        ("RUN: not", "expected a command"),
        ("RUN: A=1", "'export A=1'"),
        ("RUN: a" + " | a" * 50, "at most 50 commands"),
        ("RUN: a &", "background"),
        ("RUN: a >", "expected a file name after '>'"),
        ("RUN: a << b", "'<<b' is not supported"),
        ("RUN: a 3> b", "'3>b' is not supported"),
        ("RUN: a \0", "NUL"),
        ("RUN: %if yes %{ a", "no closing"),
        ("RUN: %if yes a", "misplaced '%if'"),
        ("DEFINE: a = b\nRUN: a", "expected 'DEFINE: %{name} = value'"),
        ("DEFINE: %{a} =\nDEFINE: %{a} =\nRUN: a", "t:2: error: '%{a}' is already defined"),
        ("REDEFINE: %{a} =\nRUN: a", "not defined yet"),
    ],
)
def test_faults_are_located(text, message):
    with pytest.raises(ScriptError) as caught:
        run_lines(Script("t", text))
    assert message in str(caught.value)


def test_definitions_cannot_grow_without_bound():
    doubling = "".join(f"DEFINE: %{{a{i + 1}}} = %{{a{i}}} %{{a{i}}}\n" for i in range(60))
    with pytest.raises(ScriptError, match="limit"):
        run_lines(Script("t", doubling + "RUN: %{a60}"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(tmp_path, encoding, newline):
    path = tmp_path / "a.test"
    path.write_bytes(f"RUN:\ta \\ {newline}RUN: é{newline}RUN: b".encode(encoding))
    assert run_lines(Script.read(str(path))) == [(1, "; a 'é'"), (3, "; b")]


def test_a_file_that_is_not_utf8_is_refused(tmp_path):
    path = tmp_path / "a.test"
    path.write_text("RUN: a", "utf-16")
    with pytest.raises(Error, match="is not UTF-8 text"):
        Script.read(str(path))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(" \t\n'\"\\|&;<>*?[]$%s(){}=é", min_size=1))
def test_any_path_is_one_word_and_is_shown_as_one(name):
    path = f"/{name}"
    [pipeline] = commands.parse("""a %s '%s' "-x=%s" < %s""", path_values(path, "/scratch"))
    [command] = pipeline.commands
    assert command.words[1:] == [(path, ""), (path, ""), (f"-x={path}", "")]
    assert shlex.split(str(command)) == ["a", path, path, f"-x={path}", f"<{path}"]


@pytest.mark.parametrize(
    ("condition", "value"),
    [
        ("a", True),
        ("true", True),
        ("c", False),
        ("!c && !!a", True),
        ("a || c && c", True),
        ("(a || c) && c", False),
        ("target={{x86.*|arm}}", True),
        ("target={{x8}}", False),
    ],
)
def test_conditions(condition, value):
    assert conditions.holds(condition, ["a", "target=x86_64"]) is value


@pytest.mark.parametrize("condition", ["a b", "a ||", "(a", "a & b", "*", "{{(}}", "(" * 5000])
def test_bad_conditions(condition):
    with pytest.raises(Error):
        conditions.holds(condition, ["a"])
