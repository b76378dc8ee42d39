"""`-tf-optimize-for-inference` as users call it: inputs, checkpoints, tables, the check and the report."""

import math
import shutil
from pathlib import Path

import numpy as np
import pytest
from test_model_files import checkpoint, entry
from test_model_functions import attr, placeholder
from test_models import FLOAT, INPUT, constant, graph, in_a_folder, node, read, wiring  # noqa: F401

from tfopt import Model
from tfopt.cli import opt
from tfopt.errors import Error
from tfopt.models.saved_model.table import masked_crc
from tfopt.models.serving.likely_outputs import likely_outputs
from tfopt.passes.deployment import batch_norms
from tfopt.protos.schema import new
from tfopt.protos.text import parse_text

PAIR = attr("dtype", "type: DT_FLOAT") + attr("shape", "shape { dim { size: 2 } }")
X = node("x", "Placeholder", more=PAIR)
SCALED = [X, node("w", "VariableV2", more=PAIR), node("y", "Mul", "x", "w")]
BRANCHED = [
    X,
    placeholder("is_training", "BOOL"),
    node("switch", "Switch", "x", "is_training"),
    node("noisy", "Neg", "switch:1"),
    node("plain", "Abs", "switch"),
    node("y", "Merge", "noisy", "plain", more=FLOAT + attr("N", "i: 2")),
]


@pytest.fixture
def optimize(capsys):
    """Returns what the command said. It must fail, and write nothing, just if `fails`."""

    def run(model, *flags, fails=False):
        if isinstance(model, list):
            Path("in.pb").write_bytes(graph([*model, "versions { producer: 1000 }"]).SerializeToString())
        source = "in.pb" if isinstance(model, list) else model
        try:
            status, said = opt.main([source, "-tf-optimize-for-inference", *flags, "-o", "out.pb"]), ""
        except Error as error:
            status, said = 1, str(error)
        said += capsys.readouterr().err
        assert (status != 0, Path("out.pb").exists()) == (fails, not fails), said
        return said

    return run


def results(**inputs):
    return {name: array.tolist() for name, array in Model.load("out.pb").run(inputs).items()}


def save(name=b"w", values=(2, 3), dtype="DT_FLOAT", damage=0):
    data = np.float32(values).tobytes()
    checkpoint({name: entry(dtype, len(values), size=len(data), crc32c=masked_crc(data) ^ damage)}, data)


def saved_model(parts, signatures, rest=""):
    def side(field, tensors):
        return " ".join(
            f'{field} {{ key: "{key}" value {{ name: "{name}" }} }}' for key, name in tensors.items()
        )

    defined = " ".join(
        f'signature_def {{ key: "{key}" value {{ {side("inputs", inputs)} {side("outputs", outputs)} }} }}'
        for key, (inputs, outputs) in signatures.items()
    )
    text = f'meta_info_def {{ tags: "serve" }} graph_def {{ {" ".join(parts)} }} {defined} {rest}'
    model = parse_text(f"meta_graphs {{ {text} }}", new("SavedModel", "saved_model"))
    Path("model/assets").mkdir(parents=True)
    Path("model/saved_model.pb").write_bytes(model.SerializeToString())
    return "model"


# Checkpoints


@pytest.mark.parametrize("path", ["c", "c.index", "c.data-00000-of-00001", "."])
def test_a_checkpoint_is_a_prefix_a_file_or_a_folder(optimize, path):
    save()
    optimize(SCALED, f"-tf-checkpoint={path}")
    assert results(x=[1, 2]) == {"y": [2, 6]}


def test_a_folder_gives_its_latest_checkpoint(optimize):
    save(values=(5, 5))
    for part in Path().glob("c.*"):
        part.rename(f"step 9{part.suffix}")
    save()
    assert "several checkpoints; name one of c, step 9" in optimize(SCALED, "-tf-checkpoint=.", fails=True)
    Path("checkpoint").write_bytes(b'\xef\xbb\xbfmodel_checkpoint_path: "C:\\\\runs\\\\step 9"\r\n')
    optimize(SCALED, "-tf-checkpoint=.")
    assert results(x=[1, 2]) == {"y": [5, 10]}


def test_the_latest_checkpoint_may_be_spelled_with_escapes(optimize):
    save(values=(5, 5))
    for part in list(Path().glob("c.*")):
        part.rename(f"l'\N{GREEK SMALL LETTER ALPHA}{part.suffix}")
    save()
    Path("checkpoint").write_bytes(rb'model_checkpoint_path: "runs\\001\\l\'\316\261"')
    optimize(SCALED, "-tf-checkpoint=.")
    assert results(x=[1, 2]) == {"y": [5, 10]}


def test_a_meta_file_finds_the_checkpoint_of_its_name(optimize):
    save()
    meta_graph = parse_text(f"graph_def {{ {' '.join(SCALED)} }}", new("MetaGraphDef", "saved_model"))
    Path("c.meta").write_bytes(meta_graph.SerializeToString())
    optimize("c.meta")
    assert results(x=[1, 2]) == {"y": [2, 6]}


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ({"name": b"bias"}, "no such variable"),
        ({"values": (1, 2, 3)}, "has the shape [2], but the checkpoint has [3]"),
        ({"dtype": "DT_INT32"}, "holds f32, but the checkpoint has i32"),
        ({"damage": 1}, "fails its checksum"),
    ],
)
def test_a_checkpoint_that_does_not_fit_names_the_variable(optimize, stored, cause):
    save(**stored)
    said = optimize(SCALED, "-tf-checkpoint=c", fails=True)
    assert "the variable 'w'" in said
    assert cause in said


def test_a_variable_needs_a_checkpoint(optimize):
    assert "'w': it has no value; -tf-checkpoint" in optimize(SCALED, fails=True)
    assert "there is no checkpoint 'c'" in optimize(SCALED, "-tf-checkpoint=c", fails=True)


def test_only_a_write_that_the_outputs_need_is_an_error(optimize):
    save()
    parts = [*SCALED, node("update", "AssignAdd", "w", "x"), node("z", "Neg", "update")]
    said = optimize(parts, "-tf-checkpoint=c", "-tf-output-arrays=z", fails=True)
    assert "cannot freeze the variable 'w': the outputs write it, in 'update'" in said
    optimize(parts, "-tf-checkpoint=c", "-tf-output-arrays=y")
    assert results(x=[1, 2]) == {"y": [2, 6]}


# Inputs and outputs


def test_a_pinned_switch_goes_with_its_branch(optimize):
    said = optimize(BRANCHED, "-tf-input-values=is_training=false")
    assert wiring(read("out.pb")) == {"x": ("Placeholder",), "y": ("Abs", "x")}
    assert said.splitlines() == [
        "nodes    6 -> 2",
        f"bytes    {Path('in.pb').stat().st_size} -> {Path('out.pb').stat().st_size}",
        "inputs   x: f32[2]",
        "outputs  y: f32[2]",
        "check    same results, with a largest difference of 0",
    ]


def test_an_open_switch_gets_a_hint(optimize):
    assert "pin it with -tf-input-values=is_training=false" in optimize(BRANCHED)
    assert results(x=[1, -2], is_training=True) == {"y": [-1, 2]}


def test_a_switch_that_trains_by_default_gets_a_hint(optimize):
    boolean = attr("dtype", "type: DT_BOOL")
    default = node(
        "default", "Const", more=boolean + attr("value", "tensor { dtype: DT_BOOL bool_val: true }")
    )
    switch = node(
        "is_training", "PlaceholderWithDefault", "default", more=boolean + attr("shape", "shape { }")
    )
    said = optimize([X, default, switch, *BRANCHED[2:]], "-tf-input-arrays=x")
    assert "pin it with -tf-input-values=is_training=false" in said


def test_a_switch_that_blocks_freezing_is_named(optimize):
    save()
    variable = node("w", "VariableV2", more=PAIR)
    parts = [*BRANCHED[:3], variable, node("noisy", "AssignAdd", "w", "switch:1"), *BRANCHED[4:]]
    assert "-tf-input-values=is_training=false" in optimize(parts, "-tf-checkpoint=c", fails=True)


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("-tf-input-values=is_trainig=false", "is_training"),
        ("-tf-input-values=is_training=maybe", "cannot pin 'is_training' to 'maybe'"),
        ("-tf-input-values=is_training=0.5", "is_training"),
        ("-tf-input-values=x=[1,2,3]", "'x'"),
        ("-tf-rename=plain=z", "cannot rename 'plain': it is no input or output"),
        ("-tf-rename=y=a b", "not a valid name"),
        ("-tf-rename=y=x", "'x' would name two tensors"),
        ("-tf-signature=predict", "the model has no signatures"),
    ],
)
def test_a_wrong_request_is_refused(optimize, flag, message):
    assert message in optimize(BRANCHED, flag, fails=True)


def test_inputs_and_outputs_may_swap_names(optimize):
    optimize([X, node("y", "Neg", "x")], "-tf-rename=x=y,y=x")
    assert wiring(read("out.pb")) == {"y": ("Placeholder",), "x": ("Neg", "y")}


def test_a_signature_names_inputs_and_outputs(optimize):
    parts = [X, node("a", "Neg", "x"), node("b", "Abs", "x")]
    signatures = {name: ({"image": "x:0"}, {"scores": f"{name}:0"}) for name in "ab"}
    model = saved_model(parts, signatures)
    assert "choose one with -tf-signature: a, b" in optimize(model, fails=True)
    optimize(model, "-tf-signature=b")
    assert wiring(read("out.pb")) == {"image": ("Placeholder",), "scores": ("Abs", "image")}


def test_what_a_loop_leaves_over_is_no_output():
    parts = [X, node("loop", "While", "x"), node("loop/Identity", "Identity", "loop")]
    parts += [node("handle", "Identity", "loop:1", more=attr("T", "type: DT_RESOURCE"))]
    assert likely_outputs(graph(parts)) == ["loop/Identity"]
    assert likely_outputs(graph([*parts, node("y", "Identity", "loop:2")])) == ["y"]


# Tables and assets

TYPES = attr("Tin", "type: DT_STRING") + attr("Tout", "type: DT_INT64")
LOOKUP = [
    placeholder("words", "STRING"),
    node(
        "table",
        "HashTableV2",
        more=attr("key_dtype", "type: DT_STRING") + attr("value_dtype", "type: DT_INT64"),
    ),
    node(
        "none",
        "Const",
        more=attr("dtype", "type: DT_INT64") + attr("value", "tensor { dtype: DT_INT64 int64_val: -1 }"),
    ),
    node("ids", "LookupTableFindV2", "table", "words", "none", more=TYPES),
]


def with_vocabulary(name):
    columns = attr("key_index", "i: -2") + attr("value_index", "i: -1")
    parts = [*LOOKUP, placeholder("path", "STRING")]
    parts.append(node("fill", "InitializeTableFromTextFileV2", "table", "path", more=columns))
    rest = f"""asset_file_def {{ tensor_info {{ name: "path:0" }} filename: "{name}" }}
        collection_def {{ key: "saved_model_main_op" value {{ node_list {{ value: "fill" }} }} }}"""
    return saved_model(parts, {"serving_default": ({"words": "words:0"}, {"ids": "ids:0"})}, rest)


def test_a_vocabulary_goes_into_the_graph(optimize):
    model = with_vocabulary("words.txt")
    assert "words.txt" in optimize(model, fails=True)
    Path("model/assets/words.txt").write_bytes(b"a\r\nb\r\nc")
    assert "same results" in optimize(model)
    shutil.rmtree(model)
    assert results(words=["c", "z", "a"]) == {"ids": [2, -1, 0]}


def test_a_file_outside_the_model_is_not_embedded(optimize):
    Path("other.txt").write_text("a\n")
    assert "other.txt" in optimize(with_vocabulary("../../other.txt"), fails=True)


def test_a_table_that_nothing_fills_is_refused(optimize):
    assert "nothing in the model fills the table 'table'" in optimize(LOOKUP, fails=True)


@pytest.mark.parametrize("names_its_saver", [True, False])
def test_a_table_that_lives_in_the_checkpoint_is_refused(optimize, names_its_saver):
    kinds = attr("dtypes", "list { type: DT_STRING type: DT_INT64 }")
    parts = [each.replace("HashTableV2", "MutableHashTableV2") for each in LOOKUP] + [
        placeholder("file", "STRING"),
        node("read", "RestoreV2", "file", "file", "file", more=kinds),
        node("restore", "LookupTableImportV2", "table", "read", "read:1", more=TYPES),
    ]
    if names_its_saver:
        signatures = {"serving_default": ({"words": "words:0"}, {"ids": "ids:0"})}
        said = optimize(
            saved_model(parts, signatures, 'saver_def { restore_op_name: "restore" }'), fails=True
        )
    else:
        said = optimize(parts, "-tf-output-arrays=ids", fails=True)
    assert "the table 'table' is mutable and lives in the checkpoint" in said


# The check


def test_a_model_that_cannot_run_is_written_unchecked(optimize):
    said = optimize([X, node("custom", "Mine", "x", more=""), node("y", "Neg", "custom")])
    assert "the result is unchecked" in said
    assert "ops that a standard runtime lacks: Mine" in said
    assert wiring(read("out.pb"))["custom"] == ("Mine", "x")


def test_a_wrong_rewrite_is_caught_and_named(optimize, monkeypatch):
    def spoil(module):
        for op in module.walk("tf.Neg"):
            op.replace_with(op.operands)
        return True

    monkeypatch.setattr(batch_norms, "run", spoil)
    parts = [X, node("minus", "Neg", "x"), node("y", "Exp", "minus")]
    assert "the pass 'tf-fold-batch-norms' changed" in optimize(parts, fails=True)
    assert "check    none" in optimize(parts, "-check-results=false")


# Forms for converters


def test_erfc_keeps_its_small_values(optimize):
    optimize([INPUT, node("y", "Erfc", "x")])
    assert "Erfc" not in {each.op for each in read("out.pb").node}
    x = np.float32([*np.linspace(-9, 9, 721), math.inf, -math.inf, 1e30, math.nan])
    np.testing.assert_allclose(results(x=x)["y"], [math.erfc(each) for each in x], rtol=1e-5)


def test_small_splats_are_spelled_out(optimize):
    sizes = {"one": 1, "few": 3, "many": 5000}
    zeros = [constant(name, [0] * size).replace(str([0] * size), "[]") for name, size in sizes.items()]
    optimize([INPUT, *zeros, *(node(f"max_{name}", "Maximum", "x", name) for name in sizes)])
    tensors = {each.name: each.attr["value"].tensor for each in read("out.pb").node if each.op == "Const"}
    assert {name: (list(each.float_val), each.tensor_content) for name, each in tensors.items()} == {
        "one": ([0], b""),
        "few": ([], bytes(12)),
        "many": ([0], b""),
    }


@pytest.mark.parametrize("side", ["inputs", "outputs"])
def test_a_signature_may_name_no_missing_tensor(side, optimize):
    meta_graph = new("MetaGraphDef", "saved_model", graph_def=graph([X, node("y", "Neg", "x")]))
    signature = meta_graph.signature_def["serving_default"]
    signature.outputs["y"].name = "y:0"
    getattr(signature, side)["key"].name = "gone:0"
    Path("in.meta").write_bytes(meta_graph.SerializeToString())
    assert "'key' is the tensor 'gone:0', which the graph lacks" in optimize("in.meta", fails=True)


def test_defaults_that_readers_need_are_written(optimize):
    given = node("given", "LeakyRelu", "x", more=FLOAT + attr("alpha", "f: 0.5"))
    optimize([X, given, node("y", "LeakyRelu", "given")])
    slopes = {each.name: each.attr["alpha"].f for each in read("out.pb").node if "alpha" in each.attr}
    assert slopes == {"given": 0.5, "y": pytest.approx(0.2)}
