"""A wrong name of a node or a signature gets the nearest ones."""

from pathlib import Path

import pytest

from tfopt.cli import opt, run, translate
from tfopt.nearest import nearest_hint

MODELS = Path(__file__).parents[2] / "examples/models"
NAMES = [
    "input_1",
    "model/dense/MatMul",
    "model/dense/BiasAdd",
    "model/dense_1/BiasAdd",
    "model/head/Softmax",
]
IMPORT = "frozen_graph.pb -graphdef-to-mlir"
FREEZE = "-tf-optimize-for-inference"


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("input", "'input_1'"),
        ("softmax", "'model/head/Softmax'"),
        ("import/model/head/Softmax", "'model/head/Softmax'"),
        ("model/dense/MatMull", "'model/dense/MatMul'"),
        ("BiasAdd", "'model/dense/BiasAdd' or 'model/dense_1/BiasAdd'"),
    ],
)
def test_scopes_case_and_slips_are_forgiven(word, meant):
    assert nearest_hint(word, NAMES) == f"; did you mean {meant}?"


@pytest.mark.parametrize("word", ["", "q", "loss", "z" * 100_000])
def test_nothing_far_is_offered(word):
    assert nearest_hint(word, NAMES) == nearest_hint(word, []) == ""


def test_the_nearest_of_many_comes_first():
    names = [f"block_{number}/conv/Relu" for number in range(5000)]
    assert nearest_hint("block_4321/conv/relu6", names).startswith("; did you mean 'block_4321/conv/Relu'")


@pytest.mark.parametrize(
    ("command", "words", "meant"),
    [
        (opt, "frozen_graph.pb -tf-input-arrays=imgae", "image"),
        (opt, "frozen_graph.pb -tf-output-arrays=Features:0", "features"),
        (opt, "frozen_graph.pb -tf-output-arrays=feature -tf-prune-unused-nodes", "features"),
        (opt, "frozen_graph.pb -tf-control-output-arrays=feature", "features"),
        (opt, "frozen_graph.pb -tf-remove-identities=keep=feature", "features"),
        (opt, f"frozen_graph.pb {FREEZE} -tf-input-values=training=false", "is_training"),
        (opt, f"training {FREEZE} -tf-output-arrays=feature:0", "features"),
        (opt, f"saved_model {FREEZE} -tf-input-arrays=images", "image"),
        (opt, f"saved_model {FREEZE} -tf-rename=prob=y", "probs"),
        (opt, f"saved_model {FREEZE} -tf-signature=serving", "serving_default"),
        (run, "saved_model -signature=embedding", "embed"),
        (run, "frozen_graph.pb -tf-output-arrays=feature", "features"),
        (translate, f"{IMPORT} -tf-output-arrays=feature", "features"),
        (translate, f"{IMPORT} -tf-input-arrays=images", "image"),
        (translate, f"{IMPORT} -tf-control-output-arrays=feature", "features"),
        (translate, f"{IMPORT} -tf-output-arrays=feature -tf-prune-unused-nodes", "features"),
        (
            translate,
            "saved_model -savedmodel-signaturedefs-to-mlir -tf-savedmodel-exported-names=emed",
            "embed",
        ),
    ],
)
def test_each_flag_that_takes_a_name_helps(command, words, meant, capsys, monkeypatch):
    monkeypatch.chdir(MODELS)
    assert command.command.status_of(words.split()) != 0
    assert f"did you mean '{meant}'" in capsys.readouterr().err
