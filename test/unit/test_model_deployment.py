"""From a trained model to a frozen one, through `tfopt.Model`."""

from pathlib import Path

import numpy as np
import pytest
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from test_model_class import FLOAT, in_a_folder  # noqa: F401
from test_model_files import checkpoint, entry

from tfopt import Error, Model
from tfopt.cli import opt, run
from tfopt.protos.schema import new

MODELS = Path(__file__).parents[2] / "examples/models"
PIPELINE = "tf-optimize-for-inference"
PINNED = {"is_training": False, "keep_prob": 1.0}
IMAGE = np.linspace(0, 1, 192, dtype="f").reshape(1, 8, 8, 3)


def expected(signature="serving_default"):
    (array,) = Model.load(MODELS / "saved_model").run({"image": IMAGE}, signature=signature).values()
    return pytest.approx(array, abs=1e-5)


def test_python_writes_what_the_command_does():
    model = Model.load(
        MODELS / "training/graph.pb",
        checkpoint=MODELS / "training",
        inputs={"image": [-1, 8, 8, 3]},
        outputs="probs",
        input_values=PINNED,
        rename={"probs": "y"},
    ).apply(PIPELINE)
    flags = "-tf-input-arrays=image -tf-input-shapes=?,8,8,3 -tf-output-arrays=probs -tf-rename=probs=y"
    flags += f" -tf-input-values=is_training=false,keep_prob=1 -{PIPELINE} -o out.pb"
    assert opt.main([f"{MODELS}/training/graph.pb", f"-tf-checkpoint={MODELS}/training", *flags.split()]) == 0
    assert model.to_bytes() == Path("out.pb").read_bytes()
    assert model.largest_difference < 1e-5
    assert Model.load(model.to_bytes()).run({"image": IMAGE})["y"] == expected()


def test_a_model_that_is_loaded_whole_can_be_frozen():
    model = Model.load(MODELS / "saved_model", tags="serve").apply(PIPELINE, check_results=False)
    assert model.largest_difference is None
    assert Model.load(model.to_bytes()).run({"image": IMAGE})["probs"] == expected()


@pytest.mark.parametrize(("inputs", "batch"), [({"image": (1, 8, 8, 3)}, 1), (["image"], None)])
def test_inputs_are_the_keys_of_the_signature(inputs, batch):
    model = Model.load(MODELS / "saved_model", inputs=inputs).apply(PIPELINE)
    assert [each["shape"] for each in model.summary()["outputs"]] == [[batch, 10]]


def test_another_signature_can_be_frozen():
    model = Model.load(MODELS / "saved_model", signature="embed").apply(PIPELINE)
    assert model.run({"image": IMAGE})["features"] == expected("embed")


def test_a_meta_file_runs_with_its_checkpoint():
    model = Model.load(MODELS / "training/model.meta")
    before = model.summary()
    assert model.run({"image": IMAGE, **PINNED}, outputs="probs")["probs"] == expected()
    assert model.summary() == before
    np.savez("in.npz", image=IMAGE, **PINNED)
    words = [f"{MODELS}/training", "-inputs=in.npz", "-tf-output-arrays=probs", "-o", "out.npz"]
    assert run.command.run(words) == 0
    assert np.load("out.npz")["probs"] == expected()


def test_a_graph_def_of_another_library_is_read_and_left_alone():
    file, pool = descriptor_pb2.FileDescriptorProto(name="theirs.proto"), descriptor_pool.DescriptorPool()
    file.message_type.add(name="GraphDef")
    pool.Add(file)
    data = (MODELS / "frozen_graph.pb").read_bytes()
    theirs = message_factory.GetMessageClass(pool.FindMessageTypeByName("GraphDef")).FromString(data)
    model = Model.load(theirs, input_values=PINNED).apply(PIPELINE)
    assert model.run({"image": IMAGE})["probs"] == expected()
    assert theirs.SerializeToString() == data


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Model.load(new("NodeDef")), "a path, bytes or a GraphDef"),
        (lambda: Model.load(MODELS / "saved_model", inputs={"image": 3}), "must be a list of sizes"),
        (lambda: Model.load(MODELS / "saved_model").run(IMAGE), "a dictionary of arrays"),
    ],
)
def test_a_wrong_argument_is_explained(call, cause):
    with pytest.raises(Error, match=cause):
        call()


def test_variables_past_the_size_of_a_graph_def_are_refused_unread():
    """The checkpoint has an index and no data, so a read would end in another error."""
    count = 2**28 + 1
    checkpoint({name: entry("DT_FLOAT", count, size=4 * count) for name in (b"a", b"b")}, b"")
    shape = f'attr {{ key: "shape" value {{ shape {{ dim {{ size: {count} }} }} }} }}'
    nodes = [f'node {{ name: "{name}" op: "VariableV2" {FLOAT % "dtype"} {shape} }}' for name in "ab"]
    nodes.append(f'node {{ name: "sum" op: "AddV2" input: ["a", "b"] {FLOAT % "T"} }}')
    nodes.append(f'node {{ name: "half" op: "Neg" input: "a" {FLOAT % "T"} }}')
    Path("in.pbtxt").write_text("\n".join(nodes))
    with pytest.raises(Error, match=r"hold 2\.00 GiB, and a GraphDef at most 2 GiB"):
        Model.load("in.pbtxt", checkpoint="c", outputs="sum")
    with pytest.raises(Error, match="is truncated"):
        Model.load("in.pbtxt", checkpoint="c", outputs="half")
    assert opt.command.status_of(["in.pbtxt", "-tf-checkpoint=c", f"-{PIPELINE}", "-o", "out.pb"]) == 1
    assert not Path("out.pb").exists()


QUANTIZING = [f"{MODELS}/saved_model", f"-{PIPELINE}", "-quant-quantize-weights", "-o", "small.pb"]


def test_the_default_check_ends_with_the_pipeline_and_says_so(capsys):
    assert opt.main(QUANTIZING) == 0
    assert "before -quant-quantize-weights, which only -check-results covers\n" in capsys.readouterr().err
    model = Model.load(MODELS / "saved_model").apply(f"{PIPELINE},quant-quantize-weights")
    assert model.largest_difference < 1e-5
    for small in (model, Model.load("small.pb")):
        probs = small.run({"image": IMAGE})["probs"]
        assert probs != expected()
        assert probs == pytest.approx(expected().expected, abs=0.01)


def test_a_check_that_is_asked_for_covers_later_passes(capsys):
    assert opt.main([*QUANTIZING, "-check-results"]) == 1
    assert "the pass 'quant-quantize-weights' changed" in capsys.readouterr().err
    assert not Path("small.pb").exists()
    with pytest.raises(Error, match="the pass 'quant-quantize-weights' changed"):
        Model.load(MODELS / "saved_model").apply(f"{PIPELINE},quant-quantize-weights", check_results=True)


@pytest.mark.parametrize("outputs", [["a", "b"], ["b", "a"], ["b"]])
@pytest.mark.parametrize("inputs", [["x", "y"], ["y", "x"]])
def test_stablehlo_is_checked_with_all_inputs_and_outputs(inputs, outputs):
    typed = "attr {{ key: '{}' value {{ type: DT_FLOAT }} }}".format
    Path("two.pbtxt").write_text(f"""
        node {{ name: 'x' op: 'Placeholder' {typed("dtype")} }}
        node {{ name: 'y' op: 'Placeholder' {typed("dtype")} }}
        node {{ name: 'a' op: 'Neg' input: 'x' {typed("T")} }}
        node {{ name: 'b' op: 'Square' input: 'y' {typed("T")} }}""")
    model = Model.load("two.pbtxt", inputs={name: [1] for name in inputs}, outputs=outputs)
    found = model.apply("tf-to-stablehlo", check_results=True).run({"x": [2], "y": [3]})
    assert {name: array.item() for name, array in found.items()} == {n: {"a": -2, "b": 9}[n] for n in outputs}


def test_an_output_that_another_consumes_is_run_and_checked():
    typed = "attr {{ key: '{}' value {{ type: DT_FLOAT }} }}".format
    Path("chain.pbtxt").write_text(f"""
        node {{ name: 'x' op: 'Placeholder' {typed("dtype")} }}
        node {{ name: 'a' op: 'Neg' input: 'x' {typed("T")} }}
        node {{ name: 'b' op: 'Square' input: 'a' {typed("T")} }}""")
    model = Model.load("chain.pbtxt", inputs={"x": [1]}, outputs=["b", "a"])
    assert model.apply(PIPELINE).run({"x": [2]}) == {"b": 4, "a": -2}
    assert model.apply("tf-to-stablehlo", check_results=True).run({"x": [2]}) == {"b": 4, "a": -2}


def test_a_stored_serving_graph_is_checked_with_the_shapes_that_it_is_given():
    Model.load(MODELS / "saved_model").apply(PIPELINE, check_results=False).save("frozen.mlir")
    flags = "-tf-input-shapes=1,8,8,3 -tf-to-stablehlo -check-results -o out.mlir"
    assert opt.main(["frozen.mlir", *flags.split()]) == 0
    assert Model.load("out.mlir").run({"image": IMAGE})["probs"] == expected()


def test_the_closing_lines_name_the_interface_of_stablehlo(capsys):
    flags = f"-tf-input-arrays=image -tf-input-shapes=1,8,8,3 -{PIPELINE} -tf-to-stablehlo -o out.mlir"
    assert opt.main([f"{MODELS}/saved_model", *flags.split()]) == 0
    assert "inputs   image: f32[1,8,8,3]\noutputs  probs: f32[1,10]\n" in capsys.readouterr().err
