"""`tfopt -summary`."""

import json
import re
from pathlib import Path

import pytest
from test_model_class import FLOAT, GRAPH, in_a_folder, saved_model  # noqa: F401

import tfopt
from tfopt.cli import opt

ROOT = Path(__file__).parents[2]
MODELS = ROOT / "examples/models"


@pytest.fixture
def summary(capsys):
    def run(source, *flags):
        assert opt.main([str(source), "-summary=json", *flags]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def graph(text):
    Path("in.pbtxt").write_text(text, encoding="utf-8")
    return "in.pbtxt"


def tensors(side):
    return {each["name"]: (each["type"], each["shape"]) for each in side}


def test_a_saved_model_shows_its_signatures(summary):
    found = summary(MODELS / "saved_model")
    assert (found["format"], found["tags"], found["parameters"]) == ("SavedModel v2", ["serve"], 164)
    assert tensors(found["inputs"]) == {"image": ("f32", [None, 8, 8, 3])}
    assert tensors(found["outputs"]) == {"probs": ("f32", [None, 10])}
    assert tensors(found["signatures"]["embed"]["outputs"]) == {"features": ("f32", [None, 4])}
    assert found["variables"] == {"tensors": 6, "elements": 164, "bytes": 656, "types": {"f32": 164}}


@pytest.mark.parametrize("name", ["training", "training/model.meta", "training/graph.pb"])
def test_a_training_graph_shows_no_saver_optimizer_or_initial_values(summary, name):
    found = summary(MODELS / name)
    assert list(tensors(found["inputs"])) == ["image", "is_training", "keep_prob", "labels"]
    assert tensors(found["outputs"]) == {"probs": ("f32", [None, 10]), "loss": ("f32", [])}
    assert (found["parameters"], found["control_flow"]["v1_switches"]) == (164, 3)


@pytest.mark.parametrize("stored", ["out.pb", "out.pbtxt", "out.mlir"])
def test_each_format_gives_the_same(summary, stored):
    expected = summary(MODELS / "frozen_graph.pb", "-o", stored)
    assert summary(stored) == summary(MODELS / "frozen_graph.pb") == expected
    assert expected["constants"]["elements"] == 164


@pytest.mark.parametrize("name", ["saved_model", "training/model.meta", "frozen_graph.pb"])
def test_python_gives_the_same(summary, capsys, name):
    found = tfopt.Model.load(MODELS / name).summary()
    assert found == summary(MODELS / name)
    assert opt.main([str(MODELS / name), "-summary"]) == 0
    assert capsys.readouterr().out == f"{found}\n"


def test_after_passes_it_is_that_of_the_result(summary):
    found = summary(MODELS / "saved_model", "-tf-optimize-for-inference", "-o", "out.pb")
    assert found == summary("out.pb")
    assert found["variables"]["tensors"] == 0 and "FusedBatchNormV3" not in found["ops"]


def test_named_outputs_replace_the_guess(summary):
    found = summary(MODELS / "training/graph.pb", "-tf-output-arrays=features")
    assert tensors(found["outputs"]) == {"features": ("f32", [None, 4])}


def test_a_graph_need_not_be_valid(summary):
    found = summary(
        graph("""
        node { name: "x" op: "Placeholder" }
        node { name: "c" op: "Const" attr { key: "value" value { tensor { dtype: 77 } } } }
        node { name: "v" op: "VariableV2" }
        node { name: "s" op: "Switch" }
        node { name: "y" op: "Mine" input: "x" input: "missing:3" }
        node { name: "z" op: "Neg" input: "z2" } node { name: "z2" op: "Neg" input: "z2" }""")
    )
    assert tensors(found["inputs"]) == {"x": (None, None)}
    assert (list(tensors(found["outputs"])), found["custom_ops"], found["nodes"]) == (["y", "z"], ["Mine"], 7)


def test_large_weights_give_their_shapes(summary):
    tensor = "dtype: DT_FLOAT tensor_shape { dim { size: 100000 } dim { size: 300000 } } float_val: 1"
    weights = (
        f'name: "w" op: "Const" {FLOAT % "dtype"} attr {{ key: "value" value {{ tensor {{ {tensor} }} }} }}'
    )
    found = summary(
        graph(
            f'{GRAPH} node {{ {weights} }} node {{ name: "z" op: "MatMul" input: ["y", "w"] {FLOAT % "T"} }}'
        )
    )
    assert (found["parameters"], found["outputs"][0]["shape"]) == (3 * 10**10, [None, 300000])


def test_tags_choose_a_graph(summary):
    path = saved_model(serve=GRAPH, train=GRAPH.replace('"y"', '"loss"'))
    assert summary(path)["other_graphs"] == [["train"]]
    assert summary(path) == tfopt.Model.load(path).summary()
    assert list(tensors(summary(path, "-tf-savedmodel-tags=train")["outputs"])) == ["loss"]


def test_plain_mlir_shows_its_functions(summary):
    Path("in.mlir").write_text("""
        func.func @f(%x: tensor<?xf32>) -> tensor<2xf32> {
          %0 = "tf.Const"() {value = dense<[1.0, 2.0]> : tensor<2xf32>} : () -> tensor<2xf32>
          %1 = "tf.Mine"(%x, %0) : (tensor<?xf32>, tensor<2xf32>) -> tensor<2xf32>
          return %1 : tensor<2xf32>
        }""")
    found = summary("in.mlir")
    assert tensors(found["signatures"]["f"]["inputs"]) == {"%arg0": ("f32", [None])}
    assert (found["ops"], found["custom_ops"]) == ({"tf.Const": 1, "tf.Mine": 1}, ["tf.Mine"])
    assert found["parameters"] == 2


@pytest.mark.parametrize("colour", [False, True])
def test_names_stay_text(colour):
    name = r"\033]0;x\007[bold]a\nOps\r\t\302\233\342\200\256"
    sides = f'inputs {{ key: "{name}" value {{ name: "{name}:0" }} }}'
    Path("saved_model.pbtxt").write_text(f"""meta_graphs {{
        meta_info_def {{ tags: "{name}" tensorflow_version: "{name}" }}
        asset_file_def {{ filename: "{name}" }}
        graph_def {{ node {{ name: "{name}" op: "{name}" }} }}
        signature_def {{ key: "{name}" value {{ {sides} }} }} }}""")
    for source, count in ((".", 8), (graph(f'node {{ name: "{name}" op: "{name}" }}'), 4)):
        text = re.sub("\x1b\\[[0-9;]*m", "", tfopt.Model.summary_of(source).text(colour=colour))
        assert text.count(r"\1B]0;x\07[bold]a\0AOps\0D\09\C2\9B\E2\80\AE") == count
        assert text.replace("\n", "").isprintable()


def test_long_lists_are_cut_in_text_alone():
    nodes = "".join(f'node {{ name: "x{n}" op: "Placeholder" {FLOAT % "dtype"} }}' for n in range(30))
    found = tfopt.Model.summary_of(nodes.encode())
    assert len(found["inputs"]) == 30 and "and 6 more" in str(found)


def test_an_output_file_is_not_taken_for_the_summary():
    with pytest.raises(tfopt.Error, match=r"use > out\.json"):
        opt.main([graph(GRAPH), "-summary=json", "-o", "out.json"])


def test_the_manual_has_every_key(summary):
    page = (ROOT / "docs/summary.md").read_text(encoding="utf-8")
    assert [key for key in summary(graph(GRAPH)) if f"`{key}`" not in page] == []
