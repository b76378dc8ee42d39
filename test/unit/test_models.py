"""`tfopt` on GraphDefs and SavedModels."""

from pathlib import Path

import pytest

from tfopt.cli import opt
from tfopt.errors import Error
from tfopt.protos.schema import new
from tfopt.protos.text import parse_text

FLOAT = 'attr { key: "T" value { type: DT_FLOAT } }'
INPUT = 'node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }'


def node(name, op, *inputs, more=FLOAT, field="node"):
    listed = " ".join(f'input: "{each}"' for each in inputs)
    return f'{field} {{ name: "{name}" op: "{op}" {listed} {more} }}'


def constant(name, values):
    shape = f"tensor_shape {{ dim {{ size: {len(values)} }} }}"
    value = f'attr {{ key: "value" value {{ tensor {{ dtype: DT_FLOAT {shape} float_val: {values} }} }} }}'
    return node(name, "Const", more=f'attr {{ key: "dtype" value {{ type: DT_FLOAT }} }} {value}')


CHAIN = [
    INPUT,
    node("a", "Identity", "x"),
    node("b", "Neg", "a"),
    node("c", "Identity", "b"),
    node("y", "Identity", "c"),
]
LIBRARY = f"""library {{
  function {{
    signature {{ name: "f" input_arg {{ name: "p" type: DT_FLOAT }}
                output_arg {{ name: "q" type: DT_FLOAT }} }}
    {node("custom", "Mine", "p", "^p", more="", field="node_def")}
    {node("copy", "Identity", "custom:second:1", field="node_def")}
    {node("sum", "AddV2", "copy:output", "custom:first:0", field="node_def")}
    ret {{ key: "q" value: "sum:z" }}
  }}
  function {{ signature {{ name: "template" attr {{ name: "T" type: "type" }} }} }}
}}"""
ODD = [
    node(
        "last",
        "Mine",
        "call:0",
        "custom:2",
        "^x",
        "^x",
        more='device: "nonsense" attr { key: "a.b" value { } }',
    ),
    node("call", "f", "large", more='attr { key: "_class" value { list { s: "loc:@nowhere" } } }'),
    node("custom", "Custom>Op", more='attr { key: "s" value { s: "tfdtype$\\377" } }'),
    node("invalid", "Relu", "x", more=f'{FLOAT} attr {{ key: "device" value {{ i: 1 }} }}'),
    node("later", "Cast", "x", more='attr { key: "SrcT" value { type: DT_FLOAT } }'),
    constant("large", list(range(100))),
    INPUT,
    LIBRARY,
    "versions { producer: 5 bad_consumers: 3 }",
]


def graph(parts):
    return parse_text("\n".join(parts), new("GraphDef"))


def read(path):
    return new("GraphDef").FromString(Path(path).read_bytes())


def inner(name, op, *inputs, more=FLOAT):
    return node(name, op, *inputs, more=more, field="node_def")


def wiring(graph):
    return {each.name: (each.op, *each.input) for each in graph.node}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(parts, *flags):
    Path("in.pb").write_bytes(graph(parts).SerializeToString())
    assert opt.main(["in.pb", *flags, "-o", "out.pb"]) == 0
    return read("out.pb")


@pytest.mark.parametrize("between", ["a.pb", "a.pbtxt", "a.mlir"])
def test_a_graph_comes_back_equal(between):
    Path("in").write_bytes(graph(ODD).SerializeToString())
    assert opt.main(["in", "-o", between]) == opt.main([between, "-o", "out.pb"]) == 0
    assert read("out.pb") == graph(ODD)


def test_a_malformed_placeholder_comes_back_equal():
    parts = [INPUT, node("p", "Placeholder", "x"), node("y", "Neg", "p:1")]
    assert run(parts) == graph(parts)


def test_unknown_fields_stay_and_text_refuses_to_lose_them():
    original = graph(CHAIN)
    for message in (original, original.node[2]):
        message.MergeFromString(b"\xf8\x07\x01")
    Path("in.pb").write_bytes(original.SerializeToString())
    assert opt.main(["in.pb", "-o", "a.mlir"]) == opt.main(["a.mlir", "-o", "out.pb"]) == 0
    assert read("out.pb").SerializeToString(deterministic=True) == original.SerializeToString(
        deterministic=True
    )
    with pytest.raises(Error, match="text would lose"):
        opt.main(["in.pb", "-o", "out.pbtxt"])


def test_a_file_of_format_version_1_opens():
    assert opt.main([str(Path(__file__).with_name("model_format_1.txt")), "-o", "out.pb"]) == 0
    assert read("out.pb") == graph(ODD)


def test_identities_go_but_for_the_output(capsys):
    cleaned = run(CHAIN, "-tf-remove-identities")
    assert wiring(cleaned) == {"x": ("Placeholder",), "b": ("Neg", "x"), "y": ("Identity", "b")}
    assert capsys.readouterr().err == "tfopt: removed 2 of 3 identities\n"


def test_identities_go_inside_functions():
    custom, total = run(ODD, "-tf-remove-identities").library.function[0].node_def
    assert (custom.name, total.input) == ("custom", ["custom:second:1", "custom:first:0"])


def test_flags_choose_inputs_and_outputs():
    cut = run(CHAIN, "-tf-input-arrays=b", "-tf-output-arrays=c", "-tf-prune-unused-nodes")
    assert wiring(cut) == {"b": ("Placeholder",), "c": ("Identity", "b")}


def test_pruning_leaves_no_colocation_with_a_lost_node():
    partner = 'attr { key: "_class" value { list { s: "loc:@c" } } }'
    parts = [*CHAIN, node("z", "Neg", "x", more=f"{FLOAT} {partner}")]
    _, last = run(parts, "-tf-output-arrays=z", "-tf-prune-unused-nodes").node
    assert (last.name, list(last.attr)) == ("z", ["T"])


def test_an_output_keeps_its_name_when_it_folds():
    folded = run([constant("k", [1, 2]), node("y", "Neg", "k")], "-tf-standard-pipeline")
    (only,) = folded.node
    assert (only.name, only.op) == ("y", "Const")


def test_an_output_gets_its_name_back():
    parts = [INPUT, node("a", "Neg", "x"), node("y", "Neg", "a")]
    ops = {each.name: each.op for each in run(parts, "-tf-standard-pipeline").node}
    assert ops["y"] == "Identity" and "Neg" not in ops.values()


def test_outputs_with_effects_are_not_put_in_one_order(capsys):
    parts = [INPUT, node("first", "Mine", "x"), node("second", "Mine", "x")]
    assert run(parts, "-tf-standard-pipeline") == graph(parts)
    assert opt.main(["in.pb", "-tf-executor-to-functional-conversion"]) == 1
    assert "are run separately" in capsys.readouterr().err


def test_plain_mlir_becomes_a_graph():
    Path("a.mlir").write_text("""func.func @main(%x: tensor<f32>) -> tensor<f32> {
      %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("n")
      return %0 : tensor<f32> }""")
    assert opt.main(["a.mlir", "-o", "out.pb"]) == 0
    expected = {"input_0": ("Placeholder",), "n": ("Neg", "input_0"), "output_0": ("Identity", "n")}
    assert wiring(read("out.pb")) == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (graph(CHAIN).SerializeToString()[:-5], "truncated"),
        (graph(CHAIN[1:]).SerializeToString(), "Unknown input node 'x'"),
        (graph([node("a", "Neg", "b"), node("b", "Neg", "a")]).SerializeToString(), "cycle"),
        (graph([INPUT, INPUT]).SerializeToString(), "not unique"),
        (b"", "empty"),
        (b"\x89HDF\r\n\x1a\n\0\0", "HDF5"),
        (b"PK\x03\x04config.json", ".keras"),
        (b"\x1c\0\0\0TFL3", "TFLite"),
        (b"\x08\x07\x12\x07pytorch", "ONNX"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(data, cause):
    Path("in.pb").write_bytes(data)
    Path("out.pb").write_text("old")
    with pytest.raises(Error, match=cause):
        opt.main(["in.pb", "-o", "out.pb"])
    assert Path("out.pb").read_text() == "old"


def test_the_input_is_never_changed():
    run(CHAIN)
    with pytest.raises(Error, match="change the input"):
        opt.main(["in.pb", "-o", "./in.pb"])


@pytest.fixture
def saved_model():
    model = new("SavedModel", "saved_model", saved_model_schema_version=1)
    meta_graph = model.meta_graphs.add()
    meta_graph.graph_def.CopyFrom(graph(CHAIN))
    meta_graph.signature_def["serve"].outputs["early"].name = "a:0"
    Path("model/assets").mkdir(parents=True)
    Path("model/assets/words.txt").write_text("words")
    Path("model/fingerprint.pb").write_text("of the old graph")
    Path("model/saved_model.pb").write_bytes(model.SerializeToString())
    return model


def test_a_saved_model_keeps_its_names_and_files(saved_model):
    assert opt.main(["model", "-o", "clean"]) == 0
    assert Path("clean/fingerprint.pb").exists()
    assert opt.main(["model", "-tf-remove-identities", "-o", "clean"]) == 0
    (meta_graph,) = saved_model.FromString(Path("clean/saved_model.pb").read_bytes()).meta_graphs
    assert list(wiring(meta_graph.graph_def)) == ["x", "a", "b", "y"]
    assert Path("clean/assets/words.txt").read_text() == "words"
    assert not Path("clean/fingerprint.pb").exists()
    assert sorted(path.name for path in Path().iterdir()) == ["clean", "model"]


@pytest.mark.parametrize(
    ("target", "cause"),
    [("model", "change the input"), ("model/inner", "change the input"), ("notes", "not a SavedModel")],
)
def test_other_folders_are_not_overwritten(saved_model, target, cause):
    Path("notes/drafts").mkdir(parents=True)
    with pytest.raises(Error, match=cause):
        opt.main(["model", "-o", target])


def test_each_group_still_waits_for_its_own_nodes():
    work = [node(name, "Mine", "x") for name in ("a", "b")]
    parts = [INPUT, *work, node("start", "NoOp", "^a", more=""), node("restore", "NoOp", "^b", more="")]
    assert run(parts, "-tf-standard-pipeline") == graph(parts)
