"""`-tfr-library` and `-tfr-expand` on models, and the errors that a library gets."""

import re
from pathlib import Path

import numpy as np
import pytest
from google.protobuf import text_format
from manual import blocks

import tfopt
from tfopt.cli import opt, run
from tfopt.passes.composition import decompose
from tfopt.protos.schema import new

ROOT = Path(__file__).parents[2]
LIBRARY, MODEL = (str(ROOT / "examples/compositions" / name) for name in ("my_ops.mlir", "model.pbtxt"))
X = np.array([[1, 2, 3], [-1, 0.5, -2], [0.25, 0, 0]], np.float32)
DENSE = X @ np.array([[1, -2], [0.5, 0.25], [-1.5, 3]]) + [0.5, -1]
Y = np.maximum.reduce([DENSE, np.tanh(DENSE), -np.maximum(DENSE, 0)])

COARSEN = "-tf-executor-island-coarsening"
T = "!tfr.tensor"
FLOAT = 'attr { key: "T" value { type: DT_FLOAT } }'


def call(result, op, *operands, gives=T):
    types = ", ".join([T] * len(operands))
    return f"{result} = tfr.call @tf__{op}({', '.join(operands)}) : ({types}) -> {gives}"


def composition(name, *lines, takes=f"%x: {T}", gives=T, returns=f"%y : {T}", more=""):
    return "\n".join(
        [f"tfr.func @{name}({takes}) -> {gives} {more} {{", *lines, f"tfr.return {returns}", "}\n"]
    )


THREE = f'%n = arith.constant 3.0 : f32\n%three = "tfr.constant_tensor"(%n) : (f32) -> {T}'
TRIPLE = composition("tf__triple", THREE, call("%y", "mul", "%x", "%three"))
SIGNS = composition(
    "tf__signs",
    call("%y", "neg", "%x"),
    gives=f'({T} {{tfr.name = "plus"}}, {T} {{tfr.name = "minus"}})',
    returns=f"%x, %y : {T}, {T}",
)


def node(name, op, *inputs, more=FLOAT):
    return f'{{ name: "{name}" op: "{op}" input: {list(inputs)} {more} }}'


def placeholder(name, dtype="DT_FLOAT"):
    return node(name, "Placeholder", more=f'attr {{ key: "dtype" value {{ type: {dtype} }} }}')


def graph(*nodes):
    return "".join(f"node {each}\n" for each in nodes)


@pytest.fixture
def expanding(tmp_path, capsys):
    """Runs the command, and gives the nodes by name and the model, or else None for both, and stderr."""

    def expand(library, model, *flags):
        paths = [tmp_path / name for name in ("lib.mlir", "in.pbtxt", "out.pbtxt")]
        paths[0].write_text(library)
        paths[1].write_text(model)
        status = opt.main(
            [str(paths[1]), f"-tfr-library={paths[0]}", *flags, "-tfr-expand", "-o", str(paths[2])]
        )
        said = capsys.readouterr().err
        if status:
            assert not paths[2].exists()
            return None, None, said
        nodes = text_format.Parse(paths[2].read_text(), new("GraphDef")).node
        return {each.name: each for each in nodes}, tfopt.Model.load(paths[2]), said

    return expand


@pytest.mark.parametrize("flag", ["-tfr-expand", "-tf-optimize-for-inference"])
def test_the_example_runs_without_its_library_once_expanded(flag, tmp_path):
    output = str(tmp_path / "plain.pb")
    assert opt.main([MODEL, f"-tfr-library={LIBRARY}", flag, "-check-results", "-o", output]) == 0
    np.testing.assert_allclose(tfopt.Model.load(output).run({"x": X})["y"], Y, rtol=1e-5)


def test_the_example_is_lowered_to_stablehlo(tmp_path):
    output = str(tmp_path / "model.mlir")
    flags = ["-tf-to-stablehlo", "-tf-input-arrays=x", "-tf-input-shapes=3,3"]
    assert opt.main([MODEL, f"-tfr-library={LIBRARY}", *flags, "-o", output]) == 0
    assert '"tf.' not in Path(output).read_text()
    [y] = tfopt.Model.load(output).run({"x": X}).values()
    np.testing.assert_allclose(y, Y, rtol=1e-5)


@pytest.mark.parametrize("outputs", ["y,minus", "minus,y"])
def test_an_output_that_is_a_custom_op_keeps_its_name_and_place(tmp_path, outputs):
    model, output = tmp_path / "model.pbtxt", str(tmp_path / "model.mlir")
    model.write_text("""
        node { name: 'x' op: 'Placeholder' attr { key: 'dtype' value { type: DT_FLOAT } } }
        node { name: 'minus' op: 'Neg' input: 'x' attr { key: 'T' value { type: DT_FLOAT } } }
        node { name: 'y' op: 'MaximumN' input: ['x', 'minus'] }""")
    flags = (
        f"-tf-to-stablehlo -tf-input-arrays=x -tf-input-shapes=1 -tf-output-arrays={outputs} -check-results"
    )
    assert opt.main([str(model), f"-tfr-library={LIBRARY}", *flags.split(), "-o", output]) == 0
    found = tfopt.Model.load(output).run({"x": [2]})
    assert list(found) == outputs.split(",")
    assert found == {"minus": -2, "y": 2}


def test_a_custom_op_runs_as_its_composition(tmp_path):
    inputs, results = str(tmp_path / "in.npz"), str(tmp_path / "out.npz")
    np.savez(inputs, x=X)
    assert (
        run.command.run([MODEL, f"-tfr-library={Path(LIBRARY).parent}", "--inputs", inputs, "-o", results])
        == 0
    )
    np.testing.assert_allclose(np.load(results)["y"], Y, rtol=1e-5)
    with tfopt.using_library(tfopt.load_library(LIBRARY)):
        model = tfopt.Model.load(MODEL).apply("cse", check_results=True)
        np.testing.assert_allclose(model.run({"x": X})["y"], Y, rtol=1e-5)
    assert b"FusedDense" in model.to_bytes()


def test_the_check_sees_a_wrong_edit_of_a_custom_op():
    def forget_activations(module):
        for op in module.walk("tf.FusedDense"):
            op.remove_attr("activation")

    wrong = tfopt.Pass("forget", forget_activations, "Wrong")
    with (
        tfopt.using_library(tfopt.load_library(LIBRARY)),
        pytest.raises(tfopt.Error, match="'forget' changed"),
    ):
        tfopt.Model.load(MODEL).apply("forget", passes=[wrong], check_results=True)


def test_the_composition_in_the_manual_works(expanding):
    library = next(block.code for block in blocks("docs/compositions.md") if block.language == "mlir")
    scaled = node("y", "ScaledSum", "x", "x", more='attr { key: "scale" value { f: 1.5 } }')
    _, model, _ = expanding(library, graph(placeholder("x", "DT_DOUBLE"), scaled))
    assert model.run({"x": np.float64(2)})["y"] == 6


def test_names_devices_and_control_edges_stay(expanding):
    triple = node("t", "Triple", "x", "^before", more='device: "/device:CPU:1"')
    others = [node("before", "Neg", "x"), node("y", "Abs", "t"), node("after", "Abs", "x", "^t")]
    nodes, _, said = expanding(TRIPLE, graph(placeholder("x"), triple, *others), "-check-results")
    assert said == ""
    assert (nodes["t"].op, nodes["t"].input, nodes["t/Const"].input) == ("Mul", ["x", "t/Const"], ["^before"])
    assert nodes["t"].device == nodes["t/Const"].device == "/device:CPU:1"
    assert (nodes["y"].input, nodes["after"].input) == (["t"], ["x", "^t"])


def test_a_result_stays_in_the_branch_of_an_input_that_it_ignores(expanding):
    library = composition("tf__other", call("%y", "neg", "%w"), takes=f"%x: {T}, %w: {T}")
    merge = node("y", "Merge", "other", "s:0", more=f'{FLOAT} attr {{ key: "N" value {{ i: 2 }} }}')
    nodes = [node("s", "Switch", "x", "p"), node("other", "Other", "s:1", "x"), merge]
    _, model, _ = expanding(library, graph(placeholder("x"), placeholder("p", "DT_BOOL"), *nodes))
    assert [model.run({"x": np.float32(2), "p": p}, outputs=["y"])["y"] for p in (True, False)] == [-2, 2]


def test_effects_run_before_the_result(expanding):
    check = f'%c = tfr.call @tf__check_numerics(%x) {{message = "not finite"}} : ({T}) -> {T}'
    library = composition("tf__guarded", check, call("%y", "neg", "%x"))
    nodes, _, _ = expanding(library, graph(placeholder("x"), node("y", "Guarded", "x")))
    assert nodes["y"].input == ["x", "^y/CheckNumerics"]


@pytest.mark.parametrize("first", [(), (COARSEN,), (COARSEN, "-tf-executor-to-functional-conversion")])
def test_types_pass_from_one_custom_op_to_the_next(first, expanding):
    nodes = [node("a", "Triple", "x", more=""), node("y", "Signs", "a", more="")]
    _, model, _ = expanding(TRIPLE + SIGNS, graph(placeholder("x"), *nodes), *first)
    assert list(model.run({"x": np.float32(2)}, outputs=["y:0", "y:1"]).values()) == [6, -6]


def test_an_op_with_a_namespace(expanding):
    library = TRIPLE.replace("tf__triple", '"tf__mine>_triple"')
    _, model, _ = expanding(library, graph(placeholder("x"), node("y", "Mine>Triple", "x")))
    assert model.run({"x": np.float32(2)})["y"] == 6


def function_with_signs():
    types = " ".join(
        f'attr {{ key: "{key}" value {{ list {{ type: DT_FLOAT }} }} }}' for key in ("Tin", "Tout")
    )
    callee = 'attr { key: "f" value { func { name: "f" } } }'
    return f"""{graph(placeholder("x"), node("y", "PartitionedCall", "x", more=f"{types} {callee}"))}
    library {{ function {{
      signature {{ name: "f" input_arg {{ name: "a" type: DT_FLOAT }}
                  output_arg {{ name: "b" type: DT_FLOAT }} }}
      node_def {node("s", "Signs", "a")}
      node_def {node("d", "Sub", "s:minus:0", "s:plus:0")}
      ret {{ key: "b" value: "d:z:0" }}
    }} }}"""


def test_a_function_names_the_outputs(expanding):
    _, model, _ = expanding(SIGNS, function_with_signs())
    assert model.run({"x": np.float32(2)})["y"] == -4


def test_outputs_without_names_are_not_guessed(expanding):
    _, _, said = expanding(re.sub(r' \{tfr.name = "\w+"\}', "", SIGNS), function_with_signs())
    assert "a function uses the op's output 'minus'; mark that result" in said


def test_an_output_past_the_last_is_an_error(expanding):
    _, _, said = expanding(SIGNS, function_with_signs().replace("s:minus:0", "s:minus:1"))
    assert "a function uses the op's output 'minus:1', but that has 1 tensor" in said


def test_the_input_from_an_op_that_stays_needs_a_key(expanding):
    model = graph(placeholder("x"), node("k", "Kernel", "x"), node("y", "Triple", "k"))
    assert "its type is unknown" in expanding(TRIPLE, model)[2]
    keyed = composition(
        "tf__triple",
        f"%y = tfr.call @tf__neg(%x) : ({T}<T>) -> {T}",
        takes=f"%x: {T}<T>",
        more="attributes {T}",
    )
    nodes, _, said = expanding(keyed, model)
    assert nodes["y"].attr["T"] == nodes["k"].attr["T"]
    assert "node 'k' in function 'main': warning: 'Kernel' is left, in 1 place" in said


def op(*lines, **options):
    return composition("tf__op", *lines, **options)


ENDLESS = "@tf__op calls itself without end"
INDEX = "%zero = arith.constant 0 : index\n%one = arith.constant 1 : index"
LIST = "!tfr.tensor_list"


@pytest.mark.parametrize(
    ("library", "attributes", "line", "message"),
    [
        (op(call("%y", "op", "%x")), "", 2, ENDLESS),
        (op(call("%y", "op", "%x"), call("%z", "op", "%x")), "", None, ENDLESS),
        (op(takes=f"%x: {T}, %y: {T}"), "", 1, "it takes 2 tensors, but the op has 1 operand"),
        (op(gives="()", returns=""), "", 1, "it gives 0 tensors, but the op has 1 result"),
        (op(returns=""), "", 1, "it declares the results (!tfr.tensor), but returns ()"),
        (op(call("%y", "is_nan", "%x")), "", 1, "for result #0, which must be a 'tensor<*xf32>'"),
        (
            op(call("%y", "neg", "%x")),
            'attr { key: "mode" value { i: 1 } }',
            1,
            "not declare the attribute 'mode'",
        ),
        (op(takes=f'%y: {T}, %n: i32 {{tfr.name = "n"}}'), "", 1, "the op lacks the attribute 'n'"),
        (
            op(takes=f'%y: {T}, %n: i8 {{tfr.name = "n"}}'),
            'attr { key: "n" value { i: 300 } }',
            1,
            "cannot hold 300",
        ),
        (
            op(takes=f"%y: {T}<T>", returns=f"%y : {T}<T>", more="attributes {T}"),
            'attr { key: "T" value { type: DT_INT32 } }',
            1,
            "operand #0 holds f32, but T is i32",
        ),
        (op(call("%y", "mat_mull", "%x")), "", 2, "did you mean 'tf__mat_mul'?"),
        (op(call("%y", "mul", "%x")), "", 2, "cannot make a tf.Mul: it takes 2 tensors"),
        (op(call("%y", "cast", "%x")), "", 2, "its attribute 'DstT' is not given, and has no default"),
        (
            op(call("%b", "is_nan", "%x"), call("%y", "mul", "%x", "%b")),
            "",
            3,
            "its T would be both f32 and i1",
        ),
        (op(f"%y = tfr.call @tf__neg(%x) {{fast}} : ({T}) -> {T}"), "", 2, "it has no attribute 'fast'"),
        (op(f'%y = tfr.call @tf__leaky_relu(%x) {{alpha = "a"}} : ({T}) -> {T}'), "", 2, "of the kind float"),
        (op(call("%y", "logical_not", "%x")), "", 2, "it takes a tensor of i1, but is given one of f32"),
        (op(call("%y", "invert", "%x")), "", 2, "'tf.Invert' op operand #0 must be"),
        (
            op("%no = arith.constant false", 'cf.assert %no, "no such mode"', takes=f"%y: {T}"),
            "",
            3,
            "no such mode",
        ),
        (
            op(INDEX, f"%y = tfr.get_element %l[%one] : ({LIST}, index) -> {T}", takes=f"%l: {LIST}"),
            "",
            4,
            "the index 1 is out of range for a list of 1 tensor",
        ),
        (
            op(
                INDEX,
                "%many = arith.constant 9000000000000000000 : index",
                "scf.for %i = %zero to %many step %one {",
                call("%z", "neg", "%y"),
                "}",
                takes=f"%y: {T}",
            ),
            "",
            5,
            "this loop unrolls to more than 50,000 ops",
        ),
    ],
)
def test_an_error_is_located_in_the_library(library, attributes, line, message, expanding):
    model = graph(placeholder("x"), node("c", "Op", "x", more=attributes), node("y", "Neg", "c"))
    nodes, _, said = expanding(library, model)
    first, quoted, *_ = said.splitlines()
    assert nodes is None
    assert re.search(rf"lib\.mlir:{line or '[23]'}:\d+: error: .*{re.escape(message)}", first)
    assert quoted in library.splitlines()
    assert "node 'c'" in said


def test_a_bad_library_is_refused(expanding):
    assert "lib.mlir:1:13: error: expected" in expanding("tfr.func @f(", graph(placeholder("x")))[2]
    with pytest.raises(tfopt.Error, match=r"has no tfr\.func"):
        expanding("", graph(placeholder("x")))


def test_two_files_may_not_define_one_op(tmp_path, capsys):
    for name in "ab":
        (tmp_path / f"{name}.mlir").write_text(f"tfr.func @tf__both_()\n{TRIPLE}")
    assert opt.main([MODEL, f"-tfr-library={tmp_path}"]) == 1
    assert "b.mlir:2:1: error: redefinition of symbol named 'tf__triple'" in capsys.readouterr().err


def test_a_folder_needs_a_library(tmp_path):
    with pytest.raises(tfopt.Error, match=r"is a folder without \.mlir files"):
        tfopt.load_library(tmp_path)
    (tmp_path / "OPS.MLIR").write_text(TRIPLE)
    assert list(tfopt.load_library(tmp_path)) == ["tf__triple"]


def test_decomposing_stops_a_composition_that_grows(monkeypatch):
    monkeypatch.setattr(decompose, "MOST_OPS", 10)
    library = op(call("%z", "op", "%x"), call("%y", "op", "%z"))
    user = 'func.func @f(%x: tensor<f32>) { %0 = "tf.Op"(%x) : (tensor<f32>) -> tensor<f32> return }'
    with pytest.raises(tfopt.Error, match=r"1:1: error: this composition grows without end"):
        tfopt.run_pipeline(tfopt.parse(library + user), "tfr-decompose")


def test_expanding_needs_a_library(capsys):
    assert opt.main([MODEL, "-tfr-expand"]) == 1
    assert "name a file of them with -tfr-library" in capsys.readouterr().err


def test_unrolling_keeps_what_a_loop_computes():
    from tfopt.testing.results import assert_keeps_results

    for start, limit, step in np.random.default_rng(0).integers([-4, -4, 1], [6, 14, 5], (12, 3)):
        bounds = "\n".join(
            f"%b{n} = arith.constant {value} : i32" for n, value in enumerate((start, limit, step))
        )
        text = f"""func.func @f(%x: i32) -> i32 {{
          {bounds}
          %0 = scf.for %i = %b0 to %b1 step %b2 iter_args(%sum = %x) -> i32 : i32 {{
            %1 = arith.addi %sum, %sum : i32
            %2 = arith.xori %1, %i : i32
            scf.yield %2 : i32
          }}
          return %0 : i32
        }}"""
        assert not assert_keeps_results(text, "tfr-decompose").walk("scf.for")
