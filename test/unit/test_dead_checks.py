import pytest

from tfopt.testing.dead_checks import DeadCheck, directive_prefixes, find


def messages(text, prefixes=("CHECK",)):
    return [dead.message for dead in find(text, prefixes)]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("CHEK", "CHECK"),
        ("CHEKC", "CHECK"),
        ("CCHECK", "CHECK"),
        ("HECK-NEXT", "CHECK-NEXT"),
        ("CHCK-LABLE", "CHECK-LABEL"),
        ("CHECK-NXT", "CHECK-NEXT"),
        ("CHECK-DGA", "CHECK-DAG"),
        ("CHECK-next", "CHECK-NEXT"),
        ("check-same", "CHECK-SAME"),
        ("Check", "CHECK"),
        ("CHECKNEXT", "CHECK-NEXT"),
        ("CHECK--NOT", "CHECK-NOT"),
        ("CHECK NEXT", "CHECK-NEXT"),
        ("CHECK-", "CHECK"),
        ("CHECK-DAG-SAME", "CHECK-DAG"),
        ("CHECK-COUNT", "CHECK-COUNT-n"),
        ("CHECK-COUNT3", "CHECK-COUNT-3"),
        ("CHECK-CONT-3", "CHECK-COUNT-3"),
        ("CHECK{LITERL}", "CHECK{LITERAL}"),
        ("CHECK-LITERAL", "CHECK{LITERAL}"),
    ],
)
def test_a_misspelling_is_named_with_what_was_meant(written, meant):
    message = f"misspelled directive '{written}:' checks nothing; did you mean '{meant}:'?"
    assert find(f"a\n  // {written}: %0 = op\n", ["CHECK"]) == [DeadCheck(2, 6, message)]


@pytest.mark.parametrize(
    "line",
    [
        "// CHECK return",
        "// CHECK-NEXT }",
        "// CHECK-NEXT return %0 : i32",
        "# CHECK-LABEL func @main",
        "; CHECK; x",
        "CHECK-EMPTY",
        "op // CHECK-SAME %0",
        "// CHECK-COUNT-2{LITERAL} [[1]]",
        "// CHECK if %0",
    ],
)
def test_a_missing_colon(line):
    [message] = messages(line + "\r\n")
    assert message.startswith("missing colon after 'CHECK")


@pytest.mark.parametrize("line", ["// CHECK : a", "//CHECK-NEXT\t: a", "\ufeff// CHECK{LITERAL} : a"])
def test_a_space_before_the_colon(line):
    [message] = messages(line)
    assert message.startswith("space before the colon")


def test_perl_classes_are_found_in_both_kinds_of_regex():
    found = find(r"CHECK: {{\d+}} [[X:[a\w]\S]]", ["CHECK"])
    assert [dead.column for dead in found] == [10, 22, 25]
    assert found[0].message == r"'\d' in a regex is the letter d; write '[0-9]'"
    assert found[2].message.endswith("write '[^[:space:]]'")
    assert len(find(r"CHECK: [[X:[[:alpha:]]\d]] \d", ["CHECK"])) == 1


@pytest.mark.parametrize(
    "line",
    [
        "// Check that the pass is a no-op.",
        "// Check: the result keeps its type.",
        "// Checks: nothing else changes.",
        "// check-in time: noon",
        "// We CHECK the result below.",
        "// CHECK lines were written by a script.",
        "// CHECK-NEXT is needed here, as %0 comes twice.",
        "// CHECK-DAG, because the order varies.",
        "// CHECK that nothing moves.",
        "// CHECK",
        "CHECK(x == 1);",
        "CHECK_EQ(a, b);",
        "func.func @check(%check: i32)",
        "  check: true",
        "// CHECK-GPU: %0 = op",
        "// CHECK2-NEXT: %0 = op",
        "// CHECKED: yes",
        "// COM: CHEK: a",
        "// RUN: echo CHECK-NEXT a",
        "// CHECK: // CHEK: a",
        r"// CHECK: C:\dir {{\\d}} {{\.}}",
        r"// CHECK{LITERAL}: {{\d}}",
        r"// COM: CHECK: {{\d}}",
        r"// OTHER: {{\d}}",
    ],
)
def test_prose_and_sound_lines_draw_no_warning(line):
    assert messages(line) == []


def test_a_prefix_that_the_file_names_is_no_misspelling():
    assert messages("// CHECK-NO: a\n// CHECKS: a\n") != []
    assert messages("// RUN: FileCheck --check-prefixes=CHECK-NO,CHECKS\n// CHECK-NO: a\n// CHECKS: a") == []


def test_other_prefixes_are_guarded_too():
    assert "did you mean 'FOLDED-NEXT:'" in messages("// FOLDD-NEXT: a", ["FOLDED"])[0]
    assert "missing colon" in messages("// FOLDED %0 = op", ["FOLDED"])[0]
    assert messages("// A test of sums\n// B: x\n// CHECK: y", ["A"]) == []
    assert messages("// CHECK-CPU: x", ["CHECK-GPU"]) == []


def test_huge_lines_finish():
    lines = [
        "/" * 200_000,
        "// a" * 50_000,
        " " * 200_000,
        "CHECK: \\ " + "[[a:[" * 50_000,
        "// A: " + "{{" * 99_999,
    ]
    assert messages("\n".join(lines)) == []
    assert list(directive_prefixes("\n".join(lines))) == ["CHECK"]


def test_directive_prefixes_need_evidence():
    text = """\
// RUN: tool %s
// TODO: say why
// WARNING: slow
// FAST: a
// FAST-NEXT: b
// CHECK-GPU: c
// SLOW: %[[X:.*]] = op
// COM: OFF-NEXT: d
"""
    assert directive_prefixes(text) == {"FAST": 4, "CHECK-GPU": 6, "SLOW": 7}
