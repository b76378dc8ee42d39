"""What rows, pipelines and the runner promise each other."""

import subprocess
import sys
from collections import Counter

import pytest

import tfopt
from tfopt import Pass
from tfopt.cli.help_pages import example_of, pass_list
from tfopt.dialects.tf.model_marks import MODEL
from tfopt.ir import UNIT
from tfopt.passes.definition import FUNCTION, OnEach, Option, Pipeline, Rewired, WithOptions
from tfopt.passes.families import builtin_passes, pass_families
from tfopt.passes.missing import missing_passes
from tfopt.pipeline.steps import parse_pipeline

EMPTY_FUNCTION = "func.func @f() {\n  return\n}"


def test_no_two_rows_share_a_name_and_no_two_families_a_title():
    names = Counter(row.name for family in pass_families() for row in family.passes)
    names.update(family.title for family in pass_families())
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("name", builtin_passes())
def test_a_pass_has_an_example_and_says_whether_it_changed_anything(name):
    row = builtin_passes()[name]
    assert example_of(row), "indent an example in the docstring of its file"
    if not isinstance(row, Pipeline):
        assert row.load().__annotations__["return"] in (bool, Rewired | bool)


def test_finding_the_rows_imports_nothing_else():
    code = "import sys; from tfopt.passes.families import *; len(builtin_passes()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    folders = ["definition", "families", *(family.folder for family in pass_families())]
    expected = {"tfopt.passes", *(f"tfopt.passes.{folder}" for folder in folders)}
    assert {name for name in loaded.split() if name.startswith("tfopt.")} == expected


def test_finding_one_row_imports_only_its_family():
    code = "import sys; from tfopt.passes.families import *; builtin_passes()['tf-identity-n-bypass']"
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; print(*sys.modules)"], text=True
    ).split()
    assert [each.folder for each in pass_families() if f"tfopt.passes.{each.folder}" in loaded] == [
        "identity"
    ]


def test_a_row_wins_over_the_list_of_missing_passes():
    name = next(name for name in missing_passes() if name not in builtin_passes())
    module, ran = tfopt.parse(""), []
    with pytest.raises(tfopt.Error, match="does not have"):
        tfopt.run_pipeline(module, name)
    tfopt.run_pipeline(module, name, passes=[Pass(name, ran.append, "")])
    assert ran == [module]


def breaking_pass(says):
    def run(module):
        module.walk("func.return")[0].erase()
        return says

    return Pass("break", run, "")


@pytest.mark.parametrize("says", [True, None, 0, "anything"])
def test_what_may_have_changed_is_verified(says):
    with pytest.raises(tfopt.Diagnostic):
        tfopt.run_pipeline(tfopt.parse(EMPTY_FUNCTION), "break", passes=[breaking_pass(says)])


def test_what_has_not_changed_is_not_verified_again():
    module = tfopt.parse(EMPTY_FUNCTION)
    tfopt.run_pipeline(module, "break", passes=[breaking_pass(False)])
    assert module.walk("func.return") == []


def test_a_pass_that_takes_no_model_is_refused_before_any_runs():
    ran = []
    passes = [Pass("a", ran.append, ""), Pass("b", ran.append, "", on=FUNCTION, takes_models=False)]
    module = tfopt.parse(EMPTY_FUNCTION)
    tfopt.run_pipeline(module, "a,b", passes=passes)
    assert len(ran) == 2
    module.set_attr(MODEL, UNIT)
    with pytest.raises(tfopt.Error, match="'b' does not take a model"):
        tfopt.run_pipeline(module, "a,b", passes=passes)
    assert len(ran) == 2


def test_passes_for_tests_are_listed_apart():
    page = pass_list({"Family": [Pass("probe", print, "", for_tests=True), Pass("real", print, "")]})
    assert page.split() == ["Family:", "-real", "For", "tests", "only:", "-probe"]


@pytest.mark.parametrize("text", ["", "plain", "a b", "a,b", "f(x{y=1})", "{x}", "'quoted'"])
def test_nested_pipelines_expand_to_steps_that_a_reproducer_can_repeat(text):
    options = {"on_off": True, "text": text, "names": (text or "x", "b")}
    declared = [Option("on-off", False, ""), Option("text", "x", ""), Option("names", (), "")]
    rows = [
        Pass("p", print, "", *declared),
        Pass("f", print, "", on=FUNCTION),
        Pipeline("inner", lambda **given: [WithOptions("p", **given), "f"], "", *declared),
        Pipeline("outer", lambda: [WithOptions("inner", **options), OnEach(FUNCTION, "f")], ""),
    ]
    passes = {row.name: row for row in rows}
    first, second = parse_pipeline("outer", passes)
    assert (first.row.name, first.options, str(second)) == ("p", options, "func.func(f,f)")
    assert parse_pipeline(str(first), passes)[0].options == options
