import pytest

import tfopt
from tfopt.passes.definition import FUNCTION, Option, Pass
from tfopt.pipeline.runner import PassCrash, Runner
from tfopt.pipeline.steps import parse_pipeline

OPTIONS = [
    Option("on-off", False, ""),
    Option("count", 3, ""),
    Option("mode", "a", "", choices=["a", "b"]),
    Option("text", "", ""),
    Option("names", (), ""),
]
PASSES = {"p": Pass("p", lambda op, **_: 1 / 0, "", *OPTIONS), "f": Pass("f", print, "", on=FUNCTION)}
DEFAULTS = {"on_off": False, "count": 3, "mode": "a", "text": "", "names": ()}


@pytest.mark.parametrize(
    ("written", "changed"),
    [
        ("", {}),
        ("on-off count=-1", {"on_off": True, "count": -1}),
        ("mode=b  on-off=false", {"mode": "b"}),
        ("text='a b,(' names=x,y names={z}", {"text": "a b,(", "names": ("x", "y", "z")}),
        ("text={f{x=1},g}", {"text": "f{x=1},g"}),
    ],
)
def test_options(written, changed):
    (step,) = parse_pipeline(f"builtin.module(p{{{written}}})", PASSES)
    assert step.options == DEFAULTS | changed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p{cont=1}", "did you mean 'count'"),
        ("p{count=x}", "takes an integer"),
        ("p{on-off=maybe}", "takes true or false"),
        ("p{mode=c}", "takes one of a, b"),
        ("p{text='}", "unbalanced '"),
        ("p,,p", "expected 'pass'"),
        ("p(count=1)", "options go in braces"),
        ("any(" * 200 + ")" * 200, "nests deeper than the limit"),
    ],
)
def test_errors(text, message):
    with pytest.raises(tfopt.Error, match=message):
        parse_pipeline(text, PASSES)


def test_function_passes_are_nested_together():
    steps = parse_pipeline("f,func.func(f),p,f", PASSES)
    assert list(map(str, steps)) == ["func.func(f,f)", "p", "func.func(f)"]


def test_a_crash_names_the_pass():
    with pytest.raises(PassCrash, match="internal error in pass 'p': ZeroDivisionError"):
        Runner().run(parse_pipeline("p", PASSES), tfopt.parse(""))


def test_the_table_that_runs_share_follows_changes_to_the_module():
    module = tfopt.parse("func.func private @a()\nfunc.func private @b()\nfunc.func private @c()")
    a, b, c = module.body.ops()
    seen = []

    def look(op, *, symbols):
        seen.append((symbols, [symbols.function(name) for name in "abd"]))

    def edit(op):
        a.erase()
        b.set_attr("sym_name", "d")
        c.set_attr("sym_name", "b")

    passes = [Pass("look", look, "", finds_functions=True), Pass("edit", edit, "")]
    tfopt.run_pipeline(module, "look,edit,look", passes=passes)
    table = seen[0][0]
    assert seen == [(table, [a, b, None]), (table, [None, c, b])]
