"""`tfopt.Model`, and how a file's format is told."""

from pathlib import Path

import pytest

import tfopt
from tfopt.cli import opt
from tfopt.protos.formats import InputFile
from tfopt.protos.schema import new
from tfopt.protos.text import parse_text

FLOAT = 'attr { key: "%s" value { type: DT_FLOAT } }'
GRAPH = f"""
node {{ name: "x" op: "Placeholder" {FLOAT % "dtype"} }}
node {{ name: "copy" op: "Identity" input: "x" {FLOAT % "T"} }}
node {{ name: "y" op: "Neg" input: "copy" {FLOAT % "T"} }}
"""
VARIABLE = f"""
node {{ name: "v" op: "VariableV2" {FLOAT % "dtype"} attr {{ key: "shape" value {{ shape {{}} }} }} }}
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def binary_graph():
    return parse_text(GRAPH, new("GraphDef")).SerializeToString(deterministic=True)


def node_names(data):
    return [node.name for node in new("GraphDef").FromString(data).node]


def saved_model(**graphs):
    text = "".join(
        f'meta_graphs {{ meta_info_def {{ tags: "{tag}" }} graph_def {{ {graph} }} }}'
        for tag, graph in graphs.items()
    )
    Path("model").mkdir()
    Path("model/saved_model.pbtxt").write_text(text)
    Path("model/notes").write_text("kept")
    return Path("model")


def test_binary_text_and_stored_mlir_all_give_back_the_graph():
    tfopt.Model.load(binary_graph()).save("stored.mlir")
    for source in (binary_graph(), GRAPH.encode(), Path("stored.mlir"), Path("stored.mlir").read_bytes()):
        assert tfopt.Model.load(source).to_bytes() == binary_graph()


@pytest.mark.parametrize("name", ["out.pb", "out.pbtxt", "out.mlir"])
def test_save_writes_what_the_command_does(name):
    Path("in.pb").write_bytes(binary_graph())
    assert opt.main(["in.pb", "-tf-standard-pipeline", "-o", f"command.{name}"]) == 0
    model = tfopt.Model.load("in.pb")
    tfopt.run_pipeline(model.module, "tf-standard-pipeline")
    model.save(name)
    assert Path(name).read_bytes() == Path(f"command.{name}").read_bytes()


def test_writing_leaves_the_module_as_it_is():
    model = tfopt.Model.load(binary_graph())
    tfopt.run_pipeline(model.module, "tf-standard-pipeline")
    before = tfopt.to_text(model.module, debug_info=True)
    assert node_names(model.to_bytes()) == ["x", "copy", "y"]
    model.save("out.pb")
    assert tfopt.to_text(model.module, debug_info=True) == before


def test_a_folder_is_saved_whole_from_another_directory(monkeypatch):
    model = tfopt.Model.load(saved_model(serve=GRAPH))
    tfopt.run_pipeline(model.module, "tf-remove-identities")
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    model.save("out")
    assert Path("out/notes").read_text() == "kept"
    assert node_names(tfopt.Model.load("out").to_bytes()) == ["x", "y"]
    with pytest.raises(tfopt.Error, match="would change the input"):
        model.save("../model")


def test_tags_choose_among_several_graphs():
    path = saved_model(serve=GRAPH, train=GRAPH.replace('"y"', '"loss"'))
    both = tfopt.Model.load(path)
    assert len(both.modules) == 2
    with pytest.raises(tfopt.Error, match="several graphs"):
        both.to_bytes()
    assert node_names(tfopt.Model.load(path, tags=["train"]).to_bytes()) == ["x", "copy", "loss"]


def test_nothing_is_lost_or_misnamed():
    with pytest.raises(tfopt.Error, match="would lose the values"):
        tfopt.Model.load(saved_model(serve=VARIABLE)).to_bytes()
    Path("in.pb").write_bytes(binary_graph())
    for name, reason in (("in.pb", "would change the input"), ("out.onnx", "does not write ONNX")):
        with pytest.raises(tfopt.Error, match=reason):
            tfopt.Model.load("in.pb").save(name)


def test_the_bytes_of_a_saved_model_are_refused():
    with pytest.raises(tfopt.Error, match="main file of a SavedModel"):
        tfopt.Model.load((saved_model(serve=GRAPH) / "saved_model.pbtxt").read_bytes())


@pytest.mark.parametrize(
    ("data", "holds_model"),
    [(b"#loc = loc(unknown)\nmodule {}", False), (b"#batch = 1\nnode {}", True), (b"", False)],
)
def test_an_alias_is_told_from_a_comment(data, holds_model):
    assert InputFile("-", data).holds_model is holds_model


def test_signatures_become_results_in_the_order_of_their_keys():
    keys = "hgfedcba"
    nodes = "".join(f'node {{ name: "{key}" op: "Neg" input: "x" {FLOAT % "T"} }}' for key in keys)
    nodes += 'node { name: "end" op: "NoOp" ' + " ".join(f'input: "^{key}"' for key in keys) + "}"
    outputs = "".join(f'outputs {{ key: "{key}" value {{ name: "{key}:0" }} }}' for key in keys[:4])
    entries = [f'signature_def {{ key: "z" value {{ {outputs} }} }}']
    for key in keys[4:]:
        entries.append(
            f'signature_def {{ key: "{key}" value {{ outputs {{ value {{ name: "{key}:0" }} }} }} }}'
        )
    Path("saved_model.pbtxt").write_text(
        f"meta_graphs {{ graph_def {{ {GRAPH} {nodes} }} {' '.join(entries)} }}"
    )
    assert "y:0,a:0,b:0,c:0,d:0,e:0,f:0,g:0,h:0" in tfopt.to_text(tfopt.Model.load(".").module)
