"""Each wrong rewrite that tfopt once made is put back, and -check-results reports it.

A fault comes back through the quirks, by taking the guard against it away, or as a pass that makes the old
edit.
"""

from contextlib import nullcontext
from pathlib import Path

import pytest
from test_model_functions import attr, flow, function, inner, library, placeholder, types
from test_model_variables import DTYPE, variable
from test_models import FLOAT, INPUT, constant, in_a_folder, node  # noqa: F401

from tfopt import Model, Pass, quirks
from tfopt.dialects.tf.canonicalize import algebra
from tfopt.dialects.tf_executor import control_operands, data_operands
from tfopt.ir import Builder, TensorType, clone
from tfopt.models.lossless import writing
from tfopt.passes.executor import island_coarsening
from tfopt.pipeline import runner
from tfopt.pipeline.checking import ResultsChanged
from tfopt.programs.settings import CheckSettings
from tfopt.testing.results import assert_keeps_results

BOOL = attr("T", "type: DT_BOOL")
PAIR = attr("N", "i: 2") + FLOAT
CHECKED = types("T", ["FLOAT"])
COARSEN = "tf-executor-island-coarsening"
P = placeholder("p", "BOOL")


def model(*parts):
    return Model.load(" ".join(parts).encode())


def reported(program, pipeline, culprit, text, passes=()):
    with pytest.raises(ResultsChanged, match=text) as caught:
        assert_keeps_results(program, pipeline, passes=passes)
    assert caught.value.culprit == culprit


def reported_as_a_pass(make, edit, text):
    """The passes around it are innocent, and are not blamed."""
    assert_keeps_results(make(), "symbol-dce,tf-standard-pipeline")
    reported(
        make(), "symbol-dce,old,symbol-dce", "old", text, [Pass("old", edit, "", minds_graph_edges=True)]
    )


def drop_controls(name):
    """From the islands of such ops."""

    def edit(module):
        for op in module.walk(name):
            op.parent.set_operands([])

    return edit


# Control edges that carry deadness or a frame

BRANCHES = [P, node("switch", "Switch", "p", "p", more=BOOL)] + [
    node(name, "Identity", f"switch:{port}", more=BOOL) for port, name in enumerate(["no", "yes"])
]


def guarded_constant(name, value, guard):
    return constant(name, [value]).replace('op: "Const"', f'op: "Const" input: "^{guard}"')


COND_OF_CONSTANTS = [
    *BRANCHES,
    guarded_constant("one", 1, "yes"),
    guarded_constant("two", 2, "no"),
    node("y", "Merge", "two", "one", more=PAIR),
]
MERGE_OF_INPUTS = [
    *BRANCHES,
    INPUT,
    placeholder("z", "FLOAT"),
    node("a", "Identity", "x", "^no"),
    node("b", "Identity", "z", "^yes"),
    node("y", "Merge", "a", "b", more=PAIR),
]
GUARDED_ASSERT = [
    *BRANCHES,
    INPUT,
    node("check", "Assert", "p", "x", "^yes", more=CHECKED),
    node("checked", "Identity", "yes", "^check", more=BOOL),
    node("done", "Merge", "no", "checked", more=attr("N", "i: 2") + BOOL),
    node("y", "Neg", "x", "^done"),
]
FRAME = FLOAT + attr("frame_name", 's: "loop"')
LOOP = [
    constant("start", [0]).replace("dim { size: 1 }", ""),
    node("enter", "Enter", "start", more=FRAME),
    node("merge", "Merge", "enter", "next", more=PAIR),
    guarded_constant("limit", 3, "merge").replace("dim { size: 1 }", ""),
    node("less", "Less", "merge", "limit"),
    node("cond", "LoopCond", "less", more=""),
    node("switch", "Switch", "merge", "cond"),
    node("body", "Identity", "switch:1"),
    guarded_constant("step", 1, "body").replace("dim { size: 1 }", ""),
    node("sum", "AddV2", "body", "step"),
    node("next", "NextIteration", "sum"),
    node("y", "Exit", "switch"),
]


@pytest.mark.parametrize(
    ("parts", "name", "text"),
    [
        (COND_OF_CONSTANTS, "tf.Const", r"the output 'y' was 1.0, and is 2.0"),
        (MERGE_OF_INPUTS, "tf.Identity", "the output 'y' was"),
        (GUARDED_ASSERT, "tf.Assert", "but now 'tf.Assert' op failed"),
        (LOOP, "tf.Const", "different frames"),
    ],
)
def test_a_control_edge_that_carried_deadness_or_a_frame(parts, name, text):
    reported_as_a_pass(lambda: model(*parts), drop_controls(name), text)


def test_coarsening_whatever_the_branches(monkeypatch):
    assert_keeps_results(model(*COND_OF_CONSTANTS), f"{COARSEN},canonicalize")
    monkeypatch.setattr(island_coarsening, "obstacle_to_one_order", lambda graph: None)
    monkeypatch.setattr(runner, "_protecting_graphs", lambda step, op: nullcontext())
    reported(model(*COND_OF_CONSTANTS), f"{COARSEN},canonicalize", "canonicalize", "'y'")


def test_a_no_op_that_consumes_the_outputs(monkeypatch):
    def add_no_op(main):
        fetch = main.body.first.body.terminator
        island = clone(main.walk("tf.NoOp")[0].parent)
        island.set_operands(value.op.results[-1] for value in data_operands(fetch))
        island.move_before(fetch)

    monkeypatch.setattr(writing, "settle_outputs", add_no_op)
    parts = [INPUT, node("first", "NoOp", more=""), node("y", "Neg", "x", "^first")]
    graph = model(*parts)
    checking = graph.checking_results(graph.module, [], CheckSettings(), None, is_as_read=True)
    with pytest.raises(ResultsChanged, match="the output 'y' is now consumed"), checking:
        pass


# Effects behind calls and branches

STORE = inner("store", "AssignAddVariableOp", "a0", "a1", more=DTYPE)
UPDATE = function(
    "f", ["RESOURCE", "FLOAT"], ["done:output:0"], STORE, inner("done", "Identity", "a1", "^store")
)
LOWERED = attr("_lower_using_switch_merge", "b: true")


def test_waiting_for_a_branch_in_place_of_its_result():
    branch = flow("If", "v", "read_v", takes=["RESOURCE", "FLOAT"], more=LOWERED)
    waiting = [node("copy", "Identity", "flow"), node("y", "Neg", "x", "^copy")]

    def bypass(module):
        (last,) = module.walk("tf.Neg")
        last.parent.set_operands([module.walk("tf.If")[0].parent.results[-1]])

    parts = [INPUT, P, variable("v", 2), branch, *waiting, library(UPDATE)]
    reported_as_a_pass(lambda: model(*parts), bypass, "the final value of 'v' was")


def test_a_wrapper_that_loses_its_control_output():
    step = function("f", ["RESOURCE", "FLOAT"], ["neg:y:0"], STORE, inner("neg", "Neg", "a1"))
    step = step.replace(
        "signature {", 'control_ret { key: "c" value: "store" } signature { control_output: "c"'
    )
    call = flow("StatefulPartitionedCall", "v", "read_v", takes=["RESOURCE", "FLOAT"])

    def forget(module):
        fetch = module.walk("tf_executor.fetch")[-1]
        assert control_operands(fetch)
        fetch.set_operands(data_operands(fetch))

    reported_as_a_pass(lambda: model(variable("v", 2), call, library(step)), forget, "the final value of 'v'")


def test_inlining_the_call_that_sets_up_the_variables():
    store = inner("store", "AssignVariableOp", "a0", "a1", more=DTYPE)
    setup = function("f", ["RESOURCE", "FLOAT"], ["neg:y:0"], store, inner("neg", "Neg", "a1"))
    setup = setup.replace(
        "signature {", 'control_ret { key: "c" value: "store" } signature { control_output: "c"'
    )
    call = flow("StatefulPartitionedCall", "v", "start", takes=["RESOURCE", "FLOAT"])
    Path("model").mkdir()
    Path("model/saved_model.pbtxt").write_text(f"""meta_graphs {{
      graph_def {{ {variable("v", 2)} {constant("start", [1, 2])} {call} {library(setup)} }}
      collection_def {{ key: "legacy_init_op" value {{ node_list {{ value: "flow" }} }} }}
      signature_def {{ key: "serving_default" value {{
        outputs {{ key: "y" value {{ name: "read_v:0" }} }} }} }}
    }}""")
    assert_keeps_results(Model.load("model"), "tf-standard-pipeline{enable-inliner}")

    def keep_only_the_value(module):
        (call,) = module.walk("tf.StatefulPartitionedCall")
        call.replace_with(Builder.before(call).op("tf.Neg", call.operands[1:], call.result_types).results)

    reported_as_a_pass(lambda: Model.load("model"), keep_only_the_value, "not initialized")


def test_a_lost_edge_between_a_write_and_a_read():
    write = node("write", "AssignVariableOp", "v", "read_v2", more=DTYPE)
    parts = [variable("v", 2).split(" node")[0], variable("v2", 2), write]
    parts += [node("after", "ReadVariableOp", "v", "^write", more=DTYPE), node("y", "Neg", "after", "^write")]
    reported_as_a_pass(lambda: model(*parts), drop_controls("tf.ReadVariableOp"), "the output 'y' was")


# Rewrites that TensorFlow makes


def test_merging_twin_defaults():
    scalar = f"{DTYPE} {attr('shape', 'shape { dim { size: 1 } }')}"
    twins = [node(name, "PlaceholderWithDefault", "one", more=scalar) for name in "ab"]

    def merge(module):
        first, second = (op.parent for op in module.walk("tf.PlaceholderWithDefault"))
        second.replace_with(first.results)

    reported_as_a_pass(
        lambda: model(constant("one", [1]), *twins, node("y", "Sub", "a", "b")), merge, "'y' was"
    )


def main(arguments, result, *lines):
    return f"func.func @main({arguments}) -> {result} {{\n" + "\n".join(lines) + f"\nreturn %y : {result}\n}}"


def test_a_table_of_its_own_for_each_user():
    handle = "tensor<*x!tf_type.stringref>"
    text = main(
        "%k: tensor<3xi64>, %d: tensor<i64>",
        "tensor<3xi64>",
        f'%t = "tf.HashTable"() {{key_dtype = i64, value_dtype = i64}} : () -> {handle}',
        f'"tf.InitializeTable"(%t, %k, %k) : ({handle}, tensor<3xi64>, tensor<3xi64>) -> ()',
        f'%y = "tf.LookupTableFind"(%t, %k, %d) : ({handle}, tensor<3xi64>, tensor<i64>) -> tensor<3xi64>',
    )

    def duplicate(module):
        (find,) = module.walk("tf.LookupTableFind")
        twin = clone(find.operands[0].op)
        twin.move_before(find)
        find.set_operand(0, twin.result)

    reported_as_a_pass(lambda: text, duplicate, "a table that is not initialized")


def retype(name, shape):
    def edit(module):
        result = module.walk(name)[0].results[-1]
        result.type = TensorType(shape, result.type.element)

    return edit


def test_the_shape_of_a_loop_that_makes_no_trip():
    carried = "tensor<i32>, tensor<?xf32>"
    text = main(
        "%n: tensor<i32>, %x: tensor<3xf32>",
        "tensor<1xi32>",
        '%0:2 = "tf.WhileRegion"(%n, %x) ({',
        "^bb0(%i: tensor<i32>, %a: tensor<?xf32>):",
        '  %c = "tf.Cast"(%i) : (tensor<i32>) -> tensor<i1>',
        '  "tf.Yield"(%c) : (tensor<i1>) -> ()',
        "}, {",
        "^bb0(%i: tensor<i32>, %a: tensor<?xf32>):",
        '  %z = "tf.ZerosLike"(%i) : (tensor<i32>) -> tensor<i32>',
        '  %two = "tf.Const"() {value = dense<1.0> : tensor<2xf32>} : () -> tensor<2xf32>',
        '  "tf.Yield"(%z, %two) : (tensor<i32>, tensor<2xf32>) -> ()',
        f"}}) {{is_stateless = true, shape_invariant}} : (tensor<i32>, tensor<3xf32>) -> ({carried})",
        '%y = "tf.Shape"(%0#1) : (tensor<?xf32>) -> tensor<1xi32>',
    )
    reported_as_a_pass(lambda: text, retype("tf.WhileRegion", [2]), r"gives a result of shape \[3\]")


def test_the_length_of_a_float_range():
    bounds = {"a": "0.0", "b": "0.3", "c": "0.1"}
    text = main(
        "",
        "tensor<1xi32>",
        *(
            f'%{n} = "tf.Const"() {{value = dense<{v}> : tensor<f32>}} : () -> tensor<f32>'
            for n, v in bounds.items()
        ),
        '%r = "tf.Range"(%a, %b, %c) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>',
        '%y = "tf.Shape"(%r) : (tensor<?xf32>) -> tensor<1xi32>',
    )
    reported_as_a_pass(lambda: text, retype("tf.Range", [4]), r"gives a result of shape \[3\]")


def chain(type, first, second, middle=None, result=None):
    """`first` and `second` are an op with its operands. The second takes the first's result as `%m`."""
    middle, result = middle or type, result or middle or type
    known = {"%a": type, "%b": type, "%m": middle}
    lines = [
        f'{name} = "tf.{op}"({", ".join(operands)}) : ({", ".join(map(known.get, operands))}) -> {gives}'
        for name, (op, *operands), gives in (("%m", first.split(), middle), ("%y", second.split(), result))
    ]
    return main(f"%a: {type}, %b: {type}", result, *lines)


def test_the_square_of_a_complex_difference(monkeypatch):
    text = chain("tensor<2xcomplex<f32>>", "Sub %a %b", "Square %m")
    assert_keeps_results(text, "canonicalize")
    monkeypatch.setattr(algebra, "_has_squared_difference", lambda type: True)
    reported(text, "cse,canonicalize", "canonicalize", "the output 'result0' was")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (chain("tensor<3xf32>", "Less %a %b", "LogicalNot %m", "tensor<3xi1>"), "canonicalize"),
        (chain("tensor<3xf32>", "Sqrt %b", "TruncateDiv %a %m"), "canonicalize"),
        (
            chain("tensor<4xf32>", "Cast %a", "FFT %m", "tensor<4xcomplex<f32>>", "tensor<?xcomplex<f32>>"),
            "tf-optimize",
        ),
    ],
)
def test_the_quirks(text, name):
    assert_keeps_results(text, name)
    with quirks.using(True):
        reported(text, f"cse,{name},cse", name, "changed what @main computes")
