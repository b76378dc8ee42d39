"""Simplifying a model keeps its outputs, and what each of them needs."""

import pytest
from test_models import FLOAT, INPUT, constant, graph, inner, node, read, wiring

from tfopt.cli import opt

STANDARD = "-tf-standard-pipeline"
PIPELINES = [
    STANDARD,
    f"{STANDARD}=enable-inliner",
    f"{STANDARD} {STANDARD}",
    "-tf-executor-island-coarsening",
    "-tf-executor-island-coarsening -tf-executor-break-up-islands",
]
OTHER_INPUT = INPUT.replace('"x"', '"w"')
FLAG = INPUT.replace('"x"', '"ok"').replace("FLOAT", "BOOL")
CHECKED = 'attr { key: "T" value { list { type: DT_FLOAT } } }'
PAIR = CHECKED.replace("DT_FLOAT", "[DT_FLOAT, DT_FLOAT]")


@pytest.fixture
def run(tmp_path):
    def run(parts, flags):
        (tmp_path / "in.pb").write_bytes(graph(parts).SerializeToString())
        assert opt.main([str(tmp_path / "in.pb"), *flags.split(), "-o", str(tmp_path / "out.pb")]) == 0
        return read(tmp_path / "out.pb")

    return run


def sources(each):
    return [text.lstrip("^").partition(":")[0] for text in each.input]


def leaves(nodes):
    consumed = {name for each in nodes for name in sources(each)}
    return {each.name for each in nodes if each.op != "Placeholder"} - consumed


def needs(nodes, name):
    inputs = {each.name: sources(each) for each in nodes}
    found = [name]
    for each in found:
        found += [source for source in inputs.get(each, ()) if source not in found]
    return set(found)


def library(name, *body, control=None):
    arguments = """input_arg { name: "p" type: DT_FLOAT } input_arg { name: "c" type: DT_BOOL }
        output_arg { name: "q" type: DT_FLOAT } is_stateful: true"""
    named = f'control_output: "{control}"' if control else ""
    kept = f'control_ret {{ key: "{control}" value: "{control}" }}' if control else ""
    return f"""library {{ function {{ signature {{ name: "{name}" {arguments} {named} }} {" ".join(body)}
        ret {{ key: "q" value: "out:output:0" }} {kept} }} }}"""


def call(name, function, *inputs, field="node"):
    more = f"""attr {{ key: "f" value {{ func {{ name: "{function}" }} }} }}
        attr {{ key: "Tin" value {{ list {{ type: [DT_FLOAT, DT_BOOL] }} }} }}
        attr {{ key: "Tout" value {{ list {{ type: DT_FLOAT }} }} }}"""
    return node(name, "StatefulPartitionedCall", *inputs, more=more, field=field)


@pytest.mark.parametrize("flags", PIPELINES)
def test_outputs_stay_unconsumed_and_apart(run, flags):
    parts = [INPUT, OTHER_INPUT, node("y", "Tanh", "x"), node("twin", "Tanh", "x"), node("z", "Neg", "w")]
    nodes = run([*parts, node("same", "Tanh", "x"), node("more", "Exp", "same")], flags).node
    assert leaves(nodes) == {"y", "twin", "z", "more"}
    assert "w" not in needs(nodes, "y") and "x" not in needs(nodes, "z")


@pytest.mark.parametrize("flags", PIPELINES)
def test_only_the_output_that_had_an_assert_has_it(run, flags):
    check = node("check", "Assert", "ok", "x", more=CHECKED)
    twice = [node("a", "Neg", "x", "^check"), node("y", "Neg", "a")]
    nodes = run([INPUT, FLAG, check, *twice, node("z", "Tanh", "x")], flags).node
    assert leaves(nodes) == {"y", "z"}
    assert "check" in needs(nodes, "y") and needs(nodes, "z") == {"z", "x"}


@pytest.mark.parametrize("flags", PIPELINES)
def test_a_lone_output_waits_for_its_assert_without_an_identity(run, flags):
    check = node("check", "Assert", "ok", "x", more=CHECKED)
    result = run([INPUT, FLAG, check, node("a", "Exp", "x", "^check"), node("y", "Tanh", "a")], flags)
    assert leaves(result.node) == {"y"} and wiring(result)["y"][0] == "Tanh"
    assert "check" in needs(result.node, "y")


def test_outputs_with_effects_are_still_simplified(run):
    check = node("check", "Assert", "ok", "x", more=CHECKED)
    folded = [constant("k", [1, 2]), node("n", "Neg", "k"), node("z", "Maximum", "x", "n")]
    result = run([INPUT, FLAG, check, *folded], STANDARD)
    assert sorted(each.op for each in result.node if each.op != "Placeholder") == [
        "Assert",
        "Const",
        "Maximum",
    ]


def test_the_op_that_is_left_takes_the_name_of_the_output(run):
    result = run([INPUT, node("a", "Exp", "x"), node("b", "Neg", "a"), node("y", "Neg", "b")], STANDARD)
    assert wiring(result) == {"x": ("Placeholder",), "y": ("Exp", "x")}


@pytest.mark.parametrize("flags", [STANDARD, *PIPELINES[2:]])
def test_a_wrapper_keeps_its_control_output(run, flags):
    check = inner("check", "Assert", "c", "p", more=CHECKED)
    body = library("body", check, inner("out", "Identity", "p", "^check"), control="check")
    result = inner("out", "Identity", "step:output:0", "^done")
    steps = [
        call("step", "body", "p", "c", field="node_def"),
        inner("done", "NoOp", "^step", more=""),
        result,
    ]
    merged = body.removesuffix("}") + library("wrapper", *steps, control="step").removeprefix("library {")
    functions = run([INPUT, FLAG, call("y", "wrapper", "x", "ok"), merged], flags).library.function
    assert [list(each.control_ret.values()) for each in functions] == [["check"], ["step"]]
    for function, effect in zip(functions, ["check", "step"], strict=True):
        returned = function.ret["q"].partition(":")[0]
        assert f"^{effect}" in next(each.input for each in function.node_def if each.name == returned)


@pytest.mark.parametrize("flags", [STANDARD, "-tf-executor-graph-pruning"])
def test_pruning_keeps_the_stateful_nodes_of_a_function(run, flags):
    body = [inner("check", "Assert", "c", "p", more=CHECKED), inner("idle", "Neg", "p")]
    parts = [INPUT, FLAG, call("y", "f", "x", "ok"), library("f", *body, inner("out", "Identity", "p"))]
    (function,) = run(parts, flags).library.function
    assert [each.name for each in function.node_def] == ["check", "out"] and not function.control_ret


@pytest.mark.parametrize("flags", [STANDARD, *PIPELINES[2:]])
def test_waiting_for_a_result_does_not_become_waiting_for_the_call(run, flags):
    """The assert is no control output, so it would not run for an edge from the call itself."""
    body = library(
        "f", inner("check", "Assert", "c", "p", more=CHECKED), inner("out", "Identity", "p", "^check")
    )
    waiting = [call("call", "f", "x", "ok"), node("got", "Identity", "call"), node("y", "Exp", "x", "^got")]
    result = wiring(run([INPUT, FLAG, *waiting, body], flags))
    assert (result["y"], result["got"]) == (("Exp", "x", "^got"), ("Identity", "call"))


@pytest.mark.parametrize("flags", [STANDARD, *PIPELINES[2:]])
def test_a_result_keeps_waiting_for_an_argument(run, flags):
    """The argument may come with effects of the caller's."""
    arrived = inner("arrived", "Identity", "c", more=FLOAT.replace("FLOAT", "BOOL"))
    body = library("f", arrived, inner("a", "Exp", "p", "^arrived"), inner("out", "Identity", "a:y:0"))
    (function,) = run([INPUT, FLAG, call("y", "f", "x", "ok"), body], flags).library.function
    assert "c" in needs(function.node_def, "out")


@pytest.mark.parametrize("flags", [STANDARD, *PIPELINES[2:]])
def test_an_assert_before_an_unused_operand_does_not_come_to_run(run, flags):
    check = node("check", "Assert", "ok", "x", more=CHECKED)
    unused = node("unused", "Identity", "ok", "^check", more=FLOAT.replace("FLOAT", "BOOL"))
    parts = [INPUT, FLAG, check, unused, call("y", "f", "x", "unused")]
    result = run([*parts, library("f", inner("out", "Identity", "p"))], flags)
    assert wiring(result)["y"] == ("StatefulPartitionedCall", "x", "unused")


@pytest.mark.parametrize("has_effect", [True, False])
def test_a_result_that_folds_still_follows_the_effect_behind_its_argument(run, has_effect):
    one = constant("one", [1]).replace("node", "node_def", 1)
    both = inner("both", "IdentityN", "one:output:0", "p", more=PAIR)
    body = library("f", one, both, inner("out", "Neg", "both:output:0"))
    body = body.replace("out:output:0", "out:y:0")
    checked = node("checked", "Identity", "x", *["^check"] * has_effect)
    parts = [INPUT, FLAG, node("check", "Assert", "ok", "x", more=CHECKED), checked, node("z", "Exp", "x")]
    parts += [call("y", "f", "checked", "ok"), body]
    (function,) = run(parts, f"-tf-identity-n-bypass {STANDARD}").library.function
    assert ("p" in needs(function.node_def, function.ret["q"].partition(":")[0])) == has_effect


def test_twin_outputs_both_stay_unconsumed(run):
    assert leaves(run([INPUT, node("y", "Neg", "x"), node("z", "Neg", "x")], STANDARD).node) == {"y", "z"}


def test_an_input_with_a_default_outlives_its_users(run):
    shape = 'attr { key: "shape" value { shape { dim { size: 1 } } } }'
    more = FLOAT.replace('"T"', '"dtype"') + shape
    fed = node("fed", "PlaceholderWithDefault", "one", more=more)
    both = node("both", "IdentityN", "x", "fed", more=PAIR)
    parts = [INPUT, constant("one", [1]), fed, both, node("y", "Neg", "both")]
    result = wiring(run(parts, f"-tf-identity-n-bypass {STANDARD}"))
    assert (result["y"], result["fed"]) == (("Neg", "x"), ("PlaceholderWithDefault", "one"))


def test_an_island_that_only_passes_on_a_value_keeps_its_effect_when_merged(run):
    checked = [node("check", "Assert", "ok", "x", more=CHECKED), node("checked", "Neg", "x", "^check")]
    waiting = [node("both", "IdentityN", "w", "checked", more=PAIR), node("y", "Neg", "both")]
    parts = [INPUT, OTHER_INPUT, FLAG, *checked, *waiting, node("z", "Exp", "checked")]
    assert "check" in needs(run(parts, f"-tf-tensor-device-copy {STANDARD}").node, "y")


def test_a_next_value_may_be_ready_before_the_first(run):
    frame = f'{FLOAT} attr {{ key: "frame_name" value {{ s: "loop" }} }}'
    merge = node("merge", "Merge", "first", "next", more=f'{FLOAT} attr {{ key: "N" value {{ i: 2 }} }}')
    early = [INPUT, node("other", "Enter", "x", more=frame), node("next", "NextIteration", "other")]
    parts = [*early, merge, node("first", "Enter", "x", more=frame), node("y", "Exit", "merge")]
    assert run(parts, "") == graph(parts)


def test_an_output_that_is_bypassed_leaves_nothing_behind(run):
    parts = [INPUT, node("a", "Exp", "x"), node("y", "Identity", "a")]
    assert leaves(run(parts, "-tf-identity-propagation").node) == {"y"}


@pytest.mark.parametrize(("first", "stays"), [("Neg", True), ("Exp", False)])
def test_control_edges_do_not_move_to_an_op_that_grappler_cancels(run, first, stays):
    waiting = [node("check", "Assert", "ok", "x", more=CHECKED), node("held", "Identity", "a", "^check")]
    parts = [INPUT, FLAG, node("a", first, "x"), *waiting, node("y", "Neg", "held")]
    assert ("held" in wiring(run(parts, "-tf-remove-identities"))) == stays


def test_results_of_a_call_differ_in_the_effects_behind_a_merge(run):
    checked = [node("check", "Assert", "ok", "x", more=CHECKED), node("checked", "Exp", "x", "^check")]
    merge = node("merged", "Merge", "checked", "x", more=f'{FLOAT} attr {{ key: "N" value {{ i: 2 }} }}')
    body = """library { function {
      signature { name: "f" input_arg { name: "p" type: DT_FLOAT } input_arg { name: "q" type: DT_FLOAT }
                  output_arg { name: "r" type: DT_FLOAT } output_arg { name: "s" type: DT_FLOAT } }
      ret { key: "r" value: "p" } ret { key: "s" value: "q" } } }"""
    types = "".join(PAIR.replace('"T"', f'"{key}"') for key in ("Tin", "Tout"))
    callee = 'attr { key: "f" value { func { name: "f" } } }'
    both = node("both", "PartitionedCall", "merged", "x", more=types + callee)
    waiting = [node("first", "Identity", "both"), node("held", "Identity", "both:1", "^first")]
    users = [node("sine", "Sin", "held"), node("y", "Exp", "sine")]
    nodes = run([INPUT, FLAG, *checked, merge, both, *waiting, *users, body], STANDARD).node
    assert any("both" in each.input for each in nodes if each.name in needs(nodes, "y"))


def test_an_identity_keeps_a_loop_invariant_in_step(run):
    frame = f'{FLOAT} attr {{ key: "frame_name" value {{ s: "loop" }} }}'
    entered = [node("each", "Enter", "x", more=frame), node("once", "Enter", "x", more=frame)]
    held = [
        node("step", "Exp", "each"),
        node("held", "Identity", "once", "^step"),
        node("sine", "Sin", "held"),
    ]
    result = wiring(run([INPUT, *entered, *held, node("y", "Exit", "sine")], "-tf-remove-identities"))
    assert result["held"] == ("Identity", "once", "^step")


def test_a_result_of_identity_n_does_not_stand_for_the_other_operands(run):
    checked = [node("check", "Assert", "ok", "x", more=CHECKED), node("sine", "Sin", "x")]
    both = node("both", "IdentityN", "w", "sine", "^check", more=PAIR)
    parts = [INPUT, OTHER_INPUT, FLAG, *checked, both, node("y", "Cos", "both"), node("z", "Exp", "w")]
    result = run(parts, STANDARD).node
    assert "check" in needs([each for each in result if each.name != "sine"], "y")


def test_a_model_gets_no_device_that_tensorflow_cannot_parse(tmp_path, run, capsys):
    parts = [INPUT, node("y", "Neg", "x")]
    placed = run(parts, "-tf-simple-device-assignment=default-device=/device:CPU:0")
    assert {each.device for each in placed.node if each.name == "y"} == {"/device:CPU:0"}
    assert opt.main([str(tmp_path / "in.pb"), "-tf-simple-device-assignment"]) == 1
    assert "'cpu' is no device name" in capsys.readouterr().err
