"""Exit statuses, each the one that LLVM 22's FileCheck gives."""

import io
import shlex

import pytest

from tfopt.cli import filecheck

# The checks, the input, the status and any flags.
DIRECTIVES = [
    ("CHECK: b\nCHECK: a\n", "a b", 1),
    ("CHECK: a\nCHECK: b\n", "ab", 0),
    ("CHECK: a\nCHECK-NEXT: b\n", "a\nb", 0),
    ("CHECK: a\nCHECK-NEXT: b\n", "a b\nb", 1),
    ("CHECK: a\nCHECK-NEXT: b\n", "a\n\nb", 1),
    ("CHECK: a\nCHECK-NEXT: b\n", "a\rb", 0),
    ("CHECK: a\nCHECK-NEXT: b\n", "a\n\rb", 0),
    ("CHECK: a\nCHECK-SAME: b\n", "a\nb", 1),
    ("CHECK: a\nCHECK-EMPTY:\nCHECK-NEXT: b\n", "a\n\nb", 0),
    ("CHECK: a\nCHECK-EMPTY:\n", "a\n \nb", 1),
    ("CHECK: a\nCHECK-EMPTY:\n", "a\n", 0),
    ("CHECK: a\nCHECK-EMPTY: b\n", "a\n", 2),
    ("CHECK-NEXT: a\n", "a", 2),
    ("CHECK-DAG: a\nCHECK-SAME: b\n", "a b", 2),
    ("CHECK: a\nCHECK-NOT: b\nCHECK: c\n", "b a c b", 0),
    ("CHECK: a\nCHECK-NOT: b\n", "a\nb", 1),
    ("CHECK-DAG: b\nCHECK-DAG: a\nCHECK: c\n", "a b c", 0),
    ("CHECK-DAG: b\nCHECK-DAG: a\nCHECK: c\n", "a c b", 1),
    ("CHECK-DAG: a\nCHECK-DAG: a\n", "a", 1),
    ("CHECK-DAG: aa\nCHECK-DAG: ab\nCHECK-DAG: aa\nCHECK-DAG: aa\n", "aaab aaaa", 0),
    ("CHECK-DAG: aa\nCHECK-DAG: ab\nCHECK-DAG: aa\nCHECK-DAG: aa\n", "aaab aaa", 1),
    ("CHECK-DAG: a\nCHECK-DAG: a\n", "a", 0, "-allow-deprecated-dag-overlap"),
    ("CHECK-DAG: b\nCHECK-NOT: x\nCHECK-DAG: a\n", "a b", 1),
    ("CHECK-DAG: a\nCHECK-NOT: x\nCHECK-DAG: c\nCHECK-DAG: b\n", "a b x c", 0),
    ("CHECK-LABEL: f\nCHECK: a\nCHECK-LABEL: g\n", "f g a", 1),
    ("CHECK-LABEL: f\nCHECK: g\nCHECK-LABEL: g\n", "f g g", 1),
    ("CHECK-LABEL: [[X:f]]\n", "f", 2),
    ("CHECK-LABEL: f[[#N:]]\nCHECK: [[#N+1]]\n", "f1 2", 0),
    ("CHECK-COUNT-2: a\nCHECK-NOT: a\n", "a a", 0),
    ("CHECK-COUNT-3: a\n", "a a", 1),
    ("CHECK-COUNT-0: a\n", "a", 2),
    ("CHECK-COUNT-2147483648: a\n", "a", 2),
    ("CHECK: a\nCHECK-COUNT-2 a\n", "a", 2),
    ("CHECK{LITERAL}: [[a]] {{b}}\n", "[[a]] {{b}}", 0),
    ("CHECK: a\nCHECK-SAME{ LITERAL , LITERAL }: [[\n", "a b", 1),
    ("CHECK: a\nCHECK{LITERA}: b\n", "a", 0),
    ("CHECK: a\nCHECK_NEXT: b\n", "a\nb", 2),
    ("CHECK: a\nCHECK-NEXT-NOT: b\n", "a", 2),
    ("CHECK: a\nCHECK-LABEL-NOT: a\n", "a", 0),
    ("CHECK: a\nCOM: CHECK: b\nRUN: CHECK: b\nMY-CHECK: b\n", "a", 0),
    ("CHECK: a\nCOM-NEXT: CHECK: b\n", "a", 1),
    ("CHECK: a COM: b\n", "a", 1),
    ("CHECK:", "a:", 0),
    ("CHECK: \n", "a", 2),
    ("no directive\n", "a", 2),
    ("\ufeffCHECK: a\r\nCHECK-NEXT: b{{$}}\r\n", "a\r\nb\r\n", 0),
]

REGEXES = [
    ("CHECK: {{a|ab}}\nCHECK-NOT: b\n", "ab", 0),
    ("CHECK: [[X:a|ab]]{{b?}}\nCHECK: <[[X]]>\n", "ab <ab>", 0),
    ("CHECK: [[X:a*(ab)?]]{{b?}}\nCHECK: <[[X]]>\n", "aab <aa>", 0),
    ("CHECK: {{\\d}}\n", "1", 1),
    ("CHECK: {{[\\d]+$}}\n", "\\d", 0),
    ("CHECK: a{{.|[^x]}}b\n", "a\nb", 1),
    ("CHECK: a{{[[:space:]]+}}b\n", "a\n b", 0),
    ("CHECK: {{[[:<:]]a[[:>:]]}}\n", "ba ab", 1),
    ("CHECK: {{[]a-][[.hyphen.]][[=b=]]}}\n", "]-b", 0),
    ("CHECK: a\nCHECK-SAME: {{^}}b\n", "ab", 0),
    ("CHECK: {{(a{2})}}\n", "aa", 0),
    ("CHECK: {{a{2}}}\n", "aa", 2),
    ("CHECK: {{a{,2}b}}\n", "a{,2}b", 0),
    ("CHECK: {{(a)\\g{1}b}}\n", "agb", 0),
    ("CHECK: {{([ab])\\1}}\n", "ab bb", 0),
    ("CHECK: {{(a|b)\\1}}\n", "ab bb", 1),
    ("CHECK: {{^.$}}\n", "é", 1),
    ("CHECK: {{${2}()}}\n", "b", 1),
    ("CHECK: {{${2}(x{0,20})}}\n", "b", 0),
    ("CHECK: {{a[[:>:]]$}}\n", "a", 1),
    ("CHECK: {{^[[:<:]]a$[[:>:]]}}\n", "a", 0),
    ("CHECK: [[X:a*|b]]c\nCHECK: <[[X]]>\n", "bc <>", 0),
    ("CHECK: [[X:b|a*]]c\nCHECK: <[[X]]>\n", "bc <b>", 0),
    ("CHECK: x[[X:a*|b]]c\nCHECK: <[[X]]>\n", "xbc <b>", 0),
    ("CHECK: [[X:^a*]][[X]]\n", "b", 1),
    *[
        (f"CHECK: {{{{{invalid}}}}}\n", "a", 2)
        for invalid in ["", "a|", "(a", "a)", "a**", "a*?", "(?:a)", "^*", "[a", "[b-a]", "[[:word:]]", "\\1"]
    ],
    ("CHECK: {{(a{256})}}\n", "a", 2),
    ("CHECK: {{a\n", "a", 2),
]

VARIABLES = [
    ("CHECK: [[X:.]]=\nCHECK: [[X]]!\n", "*= a!", 1),
    ("CHECK: [[X:[a-z]+]]+[[X]]\n", "ab+b", 0),
    ("CHECK: [[X:[a-z]+]]+[[X]]\n", "a+A", 1, "-ignore-case"),
    ("CHECK: [[X:[a-z]+]]\nCHECK: +[[X]]\n", "a+A", 0, "-ignore-case"),
    ("CHECK: [[X]]\n", "a", 1),
    ("CHECK-NOT: [[X]]\n", "a", 1),
    ("CHECK: [[X]]\n", "a", 1, "-DX="),
    ("CHECK: [[X]]\n", "a", 0, "-DX=a -DX=b"),
    ("CHECK: [[[X:.]]]\nCHECK: [[[X]]]\n", "[1] [1]", 0),
    ("CHECK: [[X:a]b]]\n", "a", 1),
    ("CHECK: [[X:a\n", "a", 2),
    ("CHECK: [[1, 2]]\n", "[[1, 2]]", 2),
    ("CHECK: {{()()()()()()()()}}[[X:a]][[X]]\n", "aa", 0),
    ("CHECK: {{()()()()()()()()()}}[[X:a]][[X]]\n", "aa", 2),
    ("CHECK: [[X:a]]\nCHECK-LABEL: f\nCHECK: [[X]]\n", "a f a", 0),
    ("CHECK: [[X:a]]\nCHECK-LABEL: f\nCHECK: [[X]]\n", "a f a", 1, "-enable-var-scope"),
    ("CHECK: [[$X:a]]\nCHECK-LABEL: f\nCHECK: [[$X]]\n", "a f a", 0, "-enable-var-scope"),
    ("CHECK-LABEL: f\nCHECK: [[#N:]]\nCHECK-LABEL: g\nCHECK: [[#N]]\n", "f 1 g 1", 1, "-enable-var-scope"),
]

NUMBERS = [
    ("CHECK: [[#N:]]\nCHECK: <[[#N+1]] [[#mul(N, 2) - (N - 1)]]>\n", "9 <10 10>", 0),
    ("CHECK: [[#%#.4x,N:]]\nCHECK: [[#N+1]] [[#%d,N]] [[#%X,N]]\n", "0x00ff 0x0100 255 FF", 0),
    ("CHECK: <[[#%d,div(-7,2)]] [[#max(1,2)]] [[#min(0x10,0b11)]] [[#010]]>\n", "<-3 2 3 8>", 0),
    ("CHECK: [[#mul(18446744073709551615,16)]]\n", "295147905179352825840", 0),
    ("CHECK: [[#%#x,N:]]\nCHECK: <[[#%d,N]]>\n", "0X1F <0>", 0, "-ignore-case"),
    ("CHECK: [[#0-1]]\n", "-1", 1),
    ("CHECK: [[#div(1,0)]]\n", "0", 1),
    ("\nCHECK: [[@LINE]] [[@LINE-1]] [[#@LINE + 2]]\n", "2 1 4", 0),
    ("CHECK: [[@LINE + 1]]\n", "2", 2),
    ("CHECK: [[#N:]] [[#N]]\n", "1 1", 2),
    ("CHECK: [[#N:]]\nCHECK: [[#N:]] [[#N]]\n", "1 2 1", 0),
    ("CHECK: [[#N:]]\nCHECK: [[#%x,N:]]\n", "1 1", 2),
    ("CHECK: [[#N:]] [[#%x,M:]]\nCHECK: [[#N+M]]\n", "1 1 2", 2),
    ("CHECK: [[#N:]]\nCHECK: [[N:.]]\n", "1 1", 2),
    ("CHECK: [[#M: == N]]\n", "b", 0, "-D#K=1 -D#%x,N=K+10"),
    *[
        (f"CHECK: [[#{invalid}]]\n", "1", 2)
        for invalid in ["==", "1*2", "1+", "(1", "pow(1,2)", "add(1)", "%#d,", "%q,", "@X", "0x", "08"]
    ],
]

FLAGS = [
    ("CHECK: a  b\n", "a\tb", 0),
    ("CHECK: a  b\n", "a b", 1, "-strict-whitespace"),
    ("CHECK: a\n", " a ", 0, "-match-full-lines"),
    ("CHECK: a\n", "a b", 1, "-match-full-lines"),
    ("CHECK{LITERAL}: a\n", "a b", 0, "-match-full-lines"),
    ("CHECK: a\n", "a", 1, "-match-full-lines -strict-whitespace"),
    ("CHECK: A{{[B-C]}}\n", "ab", 0, "--ignore-case"),
    ("CHECK: É\n", "é", 1, "--ignore-case"),
    ("A: a\nB-NEXT: b\nCHECK: c\n", "a\nb", 0, "-check-prefixes=A,B"),
    ("A: a\n", "a", 2, "-check-prefix A -check-prefix B"),
    ("A: a\n", "a", 0, "-check-prefixes=A,B -allow-unused-prefixes"),
    ("A: a\n", "a", 2, "-check-prefix=A,B"),
    ("RUN: a\n", "a", 2, "-check-prefix=RUN"),
    ("CHECK: a\nOFF: CHECK: b\n", "a", 0, "-comment-prefixes=OFF"),
    ("CHECK: a\nCHECK: b\n", "a x b", 1, "-implicit-check-not=x"),
    ("CHECK: x\n", "a x b", 0, "-implicit-check-not=x"),
    ("\n", "a", 0, "-implicit-check-not=x"),
    ("CHECK: a\n", "a", 0, "-implicit-check-not={{"),
    ("CHECK-NOT: a\n", "", 2),
    ("CHECK-NOT: a\n", "", 0, "-allow-empty"),
    *[("CHECK: a\n", "a", 2, flag) for flag in ["-DX", "-D=", "-D=X=a", "-D1=a", "-D#N=M", "-D#N=div(1,0)"]],
    *[("CHECK: a\n", "a", 1, flag) for flag in ["-unknown", "-D X=a", "-dump-input=often", "second-file"]],
]

CASES = [(*case, "")[:4] for case in DIRECTIVES + REGEXES + VARIABLES + NUMBERS + FLAGS]


@pytest.fixture
def status_of(tmp_path):
    def run(checks, text, flags=""):
        (tmp_path / "checks").write_bytes(checks.encode())
        (tmp_path / "input").write_bytes(text.encode())
        argv = [f"{tmp_path}/checks", f"-input-file={tmp_path}/input", *shlex.split(flags)]
        return filecheck.command.status_of(argv)

    return run


@pytest.mark.parametrize(("checks", "text", "status", "flags"), CASES)
def test_status(status_of, checks, text, status, flags):
    assert status_of(checks, text, flags) == status


@pytest.mark.parametrize("reporting", ["-vv -dump-input=always -color", "-vv -dump-input=never"])
def test_reporting_leaves_the_status_alone(status_of, reporting):
    for checks, text, status, flags in CASES:
        assert status_of(checks, text, f"{flags} {reporting}") == status, checks


def test_flags_come_from_the_environment_and_from_files(status_of, monkeypatch, tmp_path):
    (tmp_path / "flags").write_text("-ignore-case\n")
    monkeypatch.setenv("FILECHECK_OPTS", "-D'X=a b'")
    assert status_of("CHECK: [[X]]\n", "A B") == 1
    assert status_of("CHECK: [[X]]\n", "A B", f"@{tmp_path}/flags") == 0


def test_an_empty_match_repeats_at_no_cost(status_of):
    assert status_of("CHECK-COUNT-2147483647: {{x*}}\n", "a") == 0


@pytest.mark.parametrize(
    "pattern",
    [
        "{{" + "(" * 5000 + "a" + ")" * 5000 + "}}",
        "[[#" + "(" * 5000 + "1" + ")" * 5000 + "]]",
        "{{(((a{255}){255}){255})}}",
        "[[#%.4000000000u,1]]",
    ],
    ids=["groups", "parentheses", "repeats", "precision"],
)
def test_a_pattern_past_a_limit_is_refused(status_of, capsys, pattern):
    assert status_of(f"CHECK: {pattern}\n", "a") == 2
    assert "checks:1:" in capsys.readouterr().err


def test_a_long_sum_and_a_long_number_are_fine(status_of):
    assert status_of("CHECK: [[#" + "+".join(["1"] * 5000) + "]]\n", "5000") == 0
    assert status_of("CHECK: [[#N:]]\nCHECK: [[#N+1]]\n", "9" * 5000 + " 1" + "0" * 5000) == 0


def test_warming_up_says_nothing(monkeypatch):
    monkeypatch.setattr("sys.stderr", messages := io.StringIO())
    filecheck.warm_up()
    assert messages.getvalue() == ""
