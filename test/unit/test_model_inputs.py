"""Giving a model other inputs, and other shapes."""

from pathlib import Path

import pytest
from test_models import wiring

from tfopt.cli import opt
from tfopt.errors import Error
from tfopt.protos.dtypes import shape_of
from tfopt.protos.schema import new
from tfopt.protos.text import parse_text

SEVEN = "dim { size: 7 } dim { size: 2 }"
RECORDED = f'attr {{ key: "_output_shapes" value {{ list {{ shape {{ {SEVEN} }} }} }} }}'
FLOAT = 'attr { key: "T" value { type: DT_FLOAT } }'
DTYPE = 'attr { key: "dtype" value { type: DT_FLOAT } }'


def placeholder(name):
    shape = f'attr {{ key: "shape" value {{ shape {{ {SEVEN} }} }} }}'
    return f'node {{ name: "{name}" op: "Placeholder" {DTYPE} {shape} {RECORDED} }}'


def node(name, op, *inputs, more=FLOAT):
    return f'node {{ name: "{name}" op: "{op}" input: {list(inputs)} {more} }}'


SPLIT = [
    placeholder("x"),
    node(
        "rows",
        "Unpack",
        "x",
        more=FLOAT + 'attr { key: "num" value { i: 2 } } attr { key: "axis" value { i: 1 } }',
    ),
    node("y", "Mul", "rows", "rows:1", "^rows"),
]
CALL = f"""
{placeholder("x")} {placeholder("other")}
node {{ name: "call" op: "PartitionedCall" input: ["x", "other"] {RECORDED}
  attr {{ key: "Tin" value {{ list {{ type: [DT_FLOAT, DT_FLOAT] }} }} }}
  attr {{ key: "Tout" value {{ list {{ type: DT_FLOAT }} }} }}
  attr {{ key: "f" value {{ func {{ name: "f" }} }} }} }}
{node("early", "Neg", "x", more=FLOAT + RECORDED)}
library {{ function {{
  signature {{ name: "f" input_arg {{ name: "p" type: DT_FLOAT }} input_arg {{ name: "q" type: DT_FLOAT }}
              output_arg {{ name: "r" type: DT_FLOAT }} }}
  attr {{ key: "_input_shapes" value {{ list {{ shape {{ {SEVEN} }} shape {{ {SEVEN} }} }} }} }}
  arg_attr {{ key: 0 value {{ {RECORDED} }} }}
  node_def {{ name: "of_p" op: "Neg" input: "p" {FLOAT} {RECORDED} }}
  node_def {{ name: "of_q" op: "Neg" input: "q" {FLOAT} {RECORDED} }}
  ret {{ key: "r" value: "of_p:y:0" }} }} }}
"""
SPEC = f'tensor_spec_value {{ name: "in" shape {{ {SEVEN} }} }}'
SAVED_MODEL = f"""meta_graphs {{
  graph_def {{ {CALL} }}
  signature_def {{ key: "serve" value {{
    inputs {{ key: "in" value {{ name: "x:0" tensor_shape {{ {SEVEN} }} }} }}
    outputs {{ key: "early" value {{ name: "early:0" tensor_shape {{ {SEVEN} }} }} }}
    outputs {{ key: "out" value {{ name: "call:0" tensor_shape {{ {SEVEN} }} }} }} }} }}
  object_graph_def {{
    nodes {{ user_object {{ identifier: "signature_map" }} children {{ node_id: 1 local_name: "serve" }} }}
    nodes {{ bare_concrete_function {{ concrete_function_name: "f" }} }}
    concrete_functions {{ key: "f" value {{
      canonicalized_input_signature {{ tuple_value {{ values {{ {SPEC} }} }} }} }} }} }} }}"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(parts, *flags):
    Path("in.pbtxt").write_text("\n".join(parts))
    assert opt.main(["in.pbtxt", *flags, "-o", "out.pb"]) == 0
    return new("GraphDef").FromString(Path("out.pb").read_bytes())


def run_saved_model(text, *flags):
    Path("model").mkdir()
    Path("model/saved_model.pbtxt").write_text(text)
    assert opt.main(["model", *flags, "-o", "out"]) == 0
    return parse_text(
        Path("out/saved_model.pbtxt").read_text(), new("SavedModel", "saved_model")
    ).meta_graphs[0]


def with_shapes(nodes):
    return [each.name for each in nodes if "_output_shapes" in each.attr]


def test_a_new_shape_drops_just_the_shapes_that_follow_from_the_old():
    graph = run([CALL], "-tf-input-arrays=x", "-tf-input-shapes=4,2")
    (function,) = graph.library.function
    assert with_shapes(graph.node) == ["other"]
    assert with_shapes(function.node_def) == ["of_q"]
    assert list(map(shape_of, function.attr["_input_shapes"].list.shape)) == [(4, 2), (7, 2)]
    assert shape_of(function.arg_attr[0].attr["_output_shapes"].list.shape[0]) == (4, 2)


def test_a_shape_that_fits_the_old_one_drops_none():
    graph = run([CALL], "-tf-input-arrays=x", "-tf-input-shapes=7,2")
    assert with_shapes(graph.node) == ["other", "call", "early"]


def test_a_function_with_two_callers_takes_any_shape():
    graph = run(
        [CALL, node("again", "f", "other", "other", more="")], "-tf-input-arrays=x", "-tf-input-shapes=4,2"
    )
    assert shape_of(graph.library.function[0].attr["_input_shapes"].list.shape[0]) is None


def test_signatures_get_the_new_shapes():
    meta_graph = run_saved_model(SAVED_MODEL, "-tf-input-arrays=x", "-tf-input-shapes=4,2")
    signature = meta_graph.signature_def["serve"]
    shapes = {
        key: shape_of(each.tensor_shape) for key, each in {**signature.inputs, **signature.outputs}.items()
    }
    assert shapes == {"in": (4, 2), "early": (4, 2), "out": (4, 2)}
    structure = meta_graph.object_graph_def.concrete_functions["f"].canonicalized_input_signature
    assert shape_of(structure.tuple_value.values[0].tensor_spec_value.shape) == (4, 2)


@pytest.mark.parametrize(
    "source", [node("cut", "Neg", "x"), node("cut", "Mine", "x", more=RECORDED)], ids=["inferred", "recorded"]
)
def test_a_cut_keeps_the_known_shape(source):
    cut = run([placeholder("x"), source, node("y", "Neg", "cut")], "-tf-input-arrays=cut").node[1]
    assert (cut.op, shape_of(cut.attr["shape"].shape)) == ("Placeholder", (7, 2))


def test_a_node_goes_if_all_its_outputs_are_fed():
    assert wiring(run(SPLIT, "-tf-input-arrays=rows:0,rows:1")) == {
        "x": ("Placeholder",),
        "rows_0": ("Placeholder",),
        "rows_1": ("Placeholder",),
        "y": ("Mul", "rows_0", "rows_1", "^rows_0"),
    }


def test_a_node_stays_for_the_outputs_that_are_not_fed():
    cut = wiring(run(SPLIT, "-tf-input-arrays=rows:1"))
    assert (cut["rows"], cut["y"]) == (("Unpack", "x"), ("Mul", "rows", "rows_1", "^rows"))


def test_a_signature_follows_a_fed_output():
    signature = 'signature_def { key: "serve" value { inputs { key: "in" value { name: "rows:1" } } } }'
    meta_graph = run_saved_model(
        f"meta_graphs {{ graph_def {{ {' '.join(SPLIT)} }} {signature} }}", "-tf-input-arrays=rows:0,rows:1"
    )
    assert meta_graph.signature_def["serve"].inputs["in"].name == "rows_1:0"


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [("rows:2", "no such output"), ("rows,rows:0", "twice"), ("nowhere", "no node 'nowhere'")],
)
def test_a_bad_input_is_refused(inputs, cause):
    with pytest.raises(Error, match=cause):
        run(SPLIT, f"-tf-input-arrays={inputs}")


@pytest.mark.parametrize("broken", [node("bad", "AssignSub", "x", "x"), node("bad", "Neg", "missing")])
def test_a_broken_node_matters_only_if_it_stays(broken):
    parts = [placeholder("x"), broken, node("y", "Neg", "x"), node("z", "Neg", "y", "^bad")]
    assert list(wiring(run(parts, "-tf-output-arrays=y", "-tf-prune-unused-nodes"))) == ["x", "y"]
    cut = run(parts, "-tf-input-arrays=z", "-tf-output-arrays=z", "-tf-prune-unused-nodes")
    assert wiring(cut) == {"z": ("Placeholder",)}
    with pytest.raises(Error, match="bad"):
        run(parts, "-tf-output-arrays=z", "-tf-prune-unused-nodes")
