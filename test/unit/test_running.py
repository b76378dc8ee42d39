"""tfopt-run, Model.run and -check-results, where arrays, files or models are needed."""

import io
import signal
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest
from test_model_functions import attr, placeholder
from test_models import FLOAT, INPUT, constant, in_a_folder, node  # noqa: F401
from test_wrong_results import COND_OF_CONSTANTS, LOOP, main, model

from tfopt import Model, Pass, parse, run_pipeline
from tfopt.cli import opt, reduce, run
from tfopt.errors import Error
from tfopt.ir import Builder, functions
from tfopt.pipeline.checking import ResultsChanged
from tfopt.programs.archives import read_arrays
from tfopt.testing.results import assert_keeps_results

CHAIN = [INPUT, node("hidden", "Neg", "x"), node("a", "Exp", "hidden"), node("y", "Abs", "a")]
PLUGIN = """
from tfopt import Pass

def run(module):
    for op in module.walk("tf.Exp"):
        op.replace_with(op.operands)

PASSES = [Pass("drop-exp", run, "Wrong")]
"""


def write(parts):
    Path("in.pbtxt").write_text(" ".join(parts))
    return "in.pbtxt"


def results(path, *flags, **inputs):
    np.savez("in.npz", **inputs)
    assert run.command.run([path, "--inputs", "in.npz", "-o", "out.npz", *flags]) == 0
    with np.load("out.npz") as archive:
        return {name: array.tolist() for name, array in archive.items()}


def test_arrays_are_named_by_node():
    assert results(write(CHAIN), x=0.0) == {"y": 1.0}
    assert results(write(CHAIN), "-tf-output-arrays=hidden,a", x=[0.0]) == {"hidden": [0.0], "a": [1.0]}
    assert results(write(CHAIN), "-tf-input-arrays=a", a=-3) == {"y": 3.0}


def test_v1_control_flow():
    assert results(write(COND_OF_CONSTANTS), p=True) == {"y": [1.0]}
    assert results(write(COND_OF_CONSTANTS), p=False) == {"y": [2.0]}
    assert model(*LOOP, node("unused", "Neg", "body"), node("pivot", "Identity", "switch")).run({}) == {
        "y": 3
    }


@pytest.mark.parametrize(
    ("inputs", "text"),
    [
        ({}, "needs a value for 'x'"),
        ({"x": 1.0, "hiden": 1.0}, "has no input 'hiden'"),
        ({"x": "one"}, "do not fit its type"),
        ({"x": np.array([None], object)}, "is pickled"),
    ],
)
def test_bad_inputs_are_refused(inputs, text):
    with pytest.raises(Error, match=text):
        results(write(CHAIN), **inputs)
    assert not Path("out.npz").exists()


def test_integers_are_not_rounded():
    with pytest.raises(Error, match="do not fit"):
        model(placeholder("n", "INT32")).run({"n": 1.5})


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_stream_is_refused(method):
    with zipfile.ZipFile("in.npz", "w", method) as archive:
        archive.writestr("x.npy", bytes(range(200)))
    data = Path("in.npz").read_bytes()
    Path("in.npz").write_bytes(data[:44] + b"\xff" * 20 + data[64:])
    with pytest.raises(Error, match="is damaged"):
        read_arrays("in.npz", 1000)


class MakesFile:
    def __reduce__(self):
        return open, ("unpickled", "w")


@pytest.mark.parametrize("dtype", [object, [("field", object)]])
def test_an_object_array_is_never_unpickled(dtype):
    np.savez("in.npz", x=np.full(1, MakesFile(), dtype))
    with pytest.raises(Error, match="is pickled"):
        read_arrays("in.npz", 1000)
    assert not Path("unpickled").exists()


def test_a_header_cannot_ask_for_memory():
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        header, {"descr": "<f4", "fortran_order": False, "shape": (1 << 40,)}
    )
    with zipfile.ZipFile("in.npz", "w") as archive:
        archive.writestr("x.npy", header.getvalue())
    with pytest.raises(Error, match="over the limit"):
        run.command.run([write(CHAIN), "--inputs", "in.npz"])
    with pytest.raises(Error, match=r"is no \.npz file"):
        run.command.run([write(CHAIN), "--inputs", "in.pbtxt"])


def test_a_saved_model_fills_its_table_from_an_asset():
    table = f"{attr('key_dtype', 'type: DT_STRING')} {attr('value_dtype', 'type: DT_INT64')}"
    missing = attr("value", "tensor { dtype: DT_INT64 int64_val: -1 }") + attr("dtype", "type: DT_INT64")
    nodes = [
        placeholder("file", "STRING"),
        placeholder("keys", "STRING"),
        node("table", "HashTableV2", more=table),
        node(
            "fill",
            "InitializeTableFromTextFileV2",
            "table",
            "file",
            more=attr("key_index", "i: -2") + attr("value_index", "i: -1"),
        ),
        node("missing", "Const", more=missing),
        node(
            "find",
            "LookupTableFindV2",
            "table",
            "keys",
            "missing",
            more=table.replace("key_dtype", "Tin").replace("value_dtype", "Tout"),
        ),
    ]
    text = f"""meta_graphs {{ graph_def {{ {" ".join(nodes)} }}
      asset_file_def {{ tensor_info {{ name: "file:0" }} filename: "words.txt" }}
      collection_def {{ key: "legacy_init_op" value {{ node_list {{ value: "fill" }} }} }}
      signature_def {{ key: "serving_default" value {{
        inputs {{ key: "words" value {{ name: "keys:0" }} }}
        outputs {{ key: "ids" value {{ name: "find:0" }} }} }} }} }}"""
    Path("model/assets").mkdir(parents=True)
    Path("model/assets/words.txt").write_bytes(b"one\r\ntwo")
    Path("model/saved_model.pbtxt").write_text(text)
    assert results("model", words=["two", "three", "one"]) == {"ids": [1, -1, 0]}

    Path("secret.txt").write_text("word\n")
    Path("model/saved_model.pbtxt").write_text(text.replace("words.txt", "../../secret.txt"))
    with pytest.raises(Error, match="outside the model's folder"):
        Model.load("model").run({"words": ["word"]})


def test_a_model_runs_as_it_is_now():
    graph = model(*CHAIN)
    graph.module.walk("tf.Exp")[0].replace_with(graph.module.walk("tf.Exp")[0].operands)
    assert graph.run({"x": np.float32(2)})["y"] == 2


@pytest.mark.parametrize("as_graph", [False, True])
def test_values_are_freed_after_their_last_use(as_graph):
    type, count = "tensor<100000xf32>", 100
    lines = [f'%{index + 1} = "tf.Neg"(%{index}) : ({type}) -> {type}' for index in range(count)]
    program = Model(parse(main(f"%0: {type}", type, *lines).replace("%y", f"%{count}")))
    program = Model.load(program.to_bytes()) if as_graph else program
    program.run()
    tracemalloc.start()
    program.run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15 * 400_000


def test_a_difference_writes_nothing(capsys):
    Path("mine.py").write_text(PLUGIN)
    flags = [write(CHAIN), "-load-pass-plugin=mine.py", "-cse", "-drop-exp", "-canonicalize", "-o", "out.pb"]
    np.savez("in.npz", x=np.float32(-1))
    assert opt.main([*flags, "-check-inputs=in.npz"]) == 1
    expected = (
        "node 'y': error: the pass 'drop-exp' changed what the graph computes: the output 'y' was 2.71828"
    )
    assert expected in capsys.readouterr().err
    assert not Path("out.pb").exists()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("clamp", ["Maximum", "Minimum"])
def test_a_single_float_is_tried_on_both_sides_of_zero(clamp, seed, capsys):
    Path("mine.py").write_text(PLUGIN.replace("tf.Exp", f"tf.{clamp}").replace("operands", "operands[:1]"))
    bound = -1.5 if clamp == "Maximum" else 1.5
    Path("in.mlir").write_text(
        f"""func.func @main(%x: tensor<f32>) -> tensor<f32> {{
          %c = "tf.Const"() {{value = dense<{bound}> : tensor<f32>}} : () -> tensor<f32>
          %y = "tf.{clamp}"(%x, %c) : (tensor<f32>, tensor<f32>) -> tensor<f32>
          return %y : tensor<f32>
        }}"""
    )
    flags = ["-load-pass-plugin=mine.py", "-drop-exp", "-check-results", f"-seed={seed}"]
    assert opt.main(["in.mlir", *flags]) == 1
    assert "the pass 'drop-exp' changed" in capsys.readouterr().err


@pytest.mark.parametrize("type", ["tensor<*xf32>", "tensor<f32>"])
def test_a_node_whose_function_gives_too_few_results_is_refused(type, capsys):
    Path("in.mlir").write_text(
        f"""func.func @main() -> {type} {{
          %0 = tf_executor.graph {{
            %y, %c = tf_executor.island wraps "tf.PartitionedCall"() {{f = @nothing}} : () -> {type}
            tf_executor.fetch %y : {type}
          }}
          return %0 : {type}
        }}
        func.func private @nothing() {{ return }}"""
    )
    assert run.command.run(["in.mlir"]) == 1
    assert "'tf.PartitionedCall' op has 1 results, but is given 0" in capsys.readouterr().err


def test_a_model_is_reduced_to_the_op_that_is_miscompiled(request):
    on_interrupt = signal.getsignal(signal.SIGINT)  # the command ignores Ctrl-C once it starts to write
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, on_interrupt))
    Path("mine.py").write_text(PLUGIN)
    parts = [*CHAIN[:-1], constant("c", [2]), node("b", "Mul", "a", "c"), node("y", "Tanh", "b")]
    flags = ["--miscompile", "-o", "small.pb", "--", "-load-pass-plugin=mine.py", "-drop-exp"]
    assert reduce.command.run([write(parts), *flags]) == 0
    left = {op.name for op in Model.load("small.pb").module.walk() if op.dialect == "tf"}
    assert left - {"tf.Identity"} == {"tf.Exp"}
    with pytest.raises(Error, match="are not seen to change"):
        reduce.command.run([write(parts), "--miscompile", "--", "-cse"])


# Changes of the interface

SCALAR = "tensor<f32>"
HANDLE = f"tensor<!tf_type.resource<{SCALAR}>>"
COUNTER = main(
    f"%x: {SCALAR}",
    SCALAR,
    f'%v = "tf.VarHandleOp"() {{shared_name = "v"}} : () -> {HANDLE}',
    f'%y = "tf.ReadVariableOp"(%v) : ({HANDLE}) -> {SCALAR}',
    f'"tf.AssignVariableOp"(%v, %x) : ({HANDLE}, {SCALAR}) -> ()',
)


@pytest.mark.parametrize("name", ["tf-promote-resources-to-args", "tf-promote-var-handles-to-args"])
def test_a_promoted_variable_is_followed(name):
    assert not assert_keeps_results(COUNTER, name).walk("tf.VarHandleOp")


def test_a_promoted_variable_that_gets_another_value_is_reported():
    def forget(module):
        (last,) = module.walk("func.return")
        last.set_operand(1, last.operands[0])

    with pytest.raises(ResultsChanged, match=r"'forget' changed .* the final value of 'v'"):
        assert_keeps_results(
            COUNTER, "tf-promote-resources-to-args,forget", passes=[Pass("forget", forget, "")]
        )


def test_a_pinned_input_counts_only_with_its_value():
    def pin(module):
        (function,) = module.walk("func.func")
        argument = function.body.arguments[0]
        argument.replace_uses(Builder.at_start(function.body).const(parse_constant()))
        functions.erase_arguments(function, [0])

    def parse_constant():
        return parse(f'%0 = "tf.Const"() {{value = dense<2.0> : {SCALAR}}} : () -> {SCALAR}').body.first.attr(
            "value"
        )

    passes = [Pass("pin", pin, "")]
    assert_keeps_results(COUNTER, "pin", passes=passes, pinned={"x": 2.0})
    with pytest.raises(ResultsChanged):
        run_pipeline(parse(COUNTER), "pin", passes=passes, check_results=True)


def test_merged_random_ops_are_reported():
    draw = '"tf.RandomUniform"(%s) : (tensor<0xi32>) -> tensor<f32>'
    shape = '%s = "tf.Const"() {value = dense<> : tensor<0xi32>} : () -> tensor<0xi32>'
    text = main(
        "",
        SCALAR,
        shape,
        f"%a = {draw}",
        f"%b = {draw}",
        f'%y = "tf.Sub"(%a, %b) : ({SCALAR}, {SCALAR}) -> {SCALAR}',
    )

    def merge(module):
        first, second = module.walk("tf.RandomUniform")
        second.replace_with(first.results)

    assert_keeps_results(text, "cse,tf-functional-to-executor-conversion,tf-executor-break-up-islands")
    with pytest.raises(ResultsChanged):
        assert_keeps_results(text, "merge", passes=[Pass("merge", merge, "")])


def test_a_check_that_compares_nothing_does_not_pass():
    idle = 'func.func @main() {\ntf_executor.graph {\n%c = tf_executor.island wraps "tf.NoOp"() : () -> ()'
    with pytest.raises(Error, match="fetches nothing"):
        assert_keeps_results(idle + "\ntf_executor.fetch\n}\nreturn\n}", "cse")
    adding = model(INPUT, placeholder("z", "FLOAT"), node("y", "AddV2", "x", "z"))
    with pytest.raises(Error, match=r"cannot check the results of the input.*shapes that broadcast"):
        assert_keeps_results(adding, "cse", inputs={"x": [1, 2], "z": [1, 2, 3]})
