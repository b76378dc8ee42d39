"""Identities, calls and control flow keep their meaning in a model that is rewritten."""

import pytest
from test_models import FLOAT, INPUT, constant, graph, in_a_folder, inner, node, run, wiring  # noqa: F401

from tfopt.cli import opt
from tfopt.errors import Error

TO_REGIONS = "-tf-functional-control-flow-to-regions"
AND_BACK = "-tf-region-control-flow-to-functional"
INLINE = "-tf-standard-pipeline=enable-inliner"


def attr(key, value):
    return f'attr {{ key: "{key}" value {{ {value} }} }}'


def types(key, names):
    return attr(key, f"list {{ type: [{', '.join(f'DT_{name}' for name in names)}] }}")


def func(key, name):
    return attr(key, f'func {{ name: "{name}" }}')


def placeholder(name, dtype):
    return node(name, "Placeholder", more=attr("dtype", f"type: DT_{dtype}"))


def function(name, takes, returns, *body, gives="FLOAT"):
    """The arguments are `a0`, `a1` and so on."""
    inputs = [f'input_arg {{ name: "a{index}" type: DT_{each} }}' for index, each in enumerate(takes)]
    outputs = [f'output_arg {{ name: "r{index}" type: DT_{gives} }}' for index in range(len(returns))]
    rets = [f'ret {{ key: "r{index}" value: "{each}" }}' for index, each in enumerate(returns)]
    signature = f'signature {{ name: "{name}" {" ".join([*inputs, *outputs])} }}'
    return f"function {{ {signature} {' '.join([*body, *rets])} }}"


def library(*parts):
    return f"library {{ {' '.join(parts)} }}"


def flow(op, *inputs, callee="f", takes=("FLOAT",), results=1, more=""):
    """A node called `flow`. A conditional takes its selector from `p` or `n`."""
    signature = f"{types('Tin', takes)} {types('Tout', ['FLOAT'] * results)} {more}"
    if op.endswith("If"):
        branches = f"{func('then_branch', callee)} {func('else_branch', callee)}"
        return node("flow", op, "p", *inputs, more=f"{signature} {branches} {attr('Tcond', 'type: DT_BOOL')}")
    if op.endswith("Case"):
        branches = attr("branches", f'list {{ func {{ name: "{callee}" }} func {{ name: "{callee}" }} }}')
        return node("flow", op, "n", *inputs, more=f"{signature} {branches}")
    if op.endswith("While"):
        parts = f"{types('T', takes)} {func('cond', 'test')} {func('body', callee)} {more}"
        return node("flow", op, *inputs, more=parts)
    if op.endswith("Call"):
        return node("flow", op, *inputs, more=f"{signature} {func('f', callee)}")
    return node("flow", callee, *inputs, more=more)


def defined(model, name):
    return next(each for each in model.library.function if each.signature.name == name)


INPUTS = [INPUT, placeholder("p", "BOOL"), placeholder("n", "INT32")]
NEGATE = function("f", ["FLOAT"], ["neg:y:0"], inner("neg", "Neg", "a0"))
TEST = function("test", ["FLOAT"], ["nan:y:0"], inner("nan", "IsNan", "a0"), gives="BOOL")
MULTIPLY = function("f", ["FLOAT"] * 2, ["mul:z:0"], inner("mul", "Mul", "a0", "a1"))
CONTROL_FLOW = [prefix + op for prefix in ("", "Stateless") for op in ("If", "Case", "While")]
LOWERED = [*CONTROL_FLOW, "PartitionedCall", "StatefulPartitionedCall", "f"]
CHECK = node("check", "Assert", "p", "x", more=types("T", ["FLOAT"]))


# Identities


@pytest.mark.parametrize("op", LOWERED)
def test_waiting_for_a_result_is_not_waiting_for_the_node(op):
    parts = [*INPUTS, flow(op, "x"), node("copy", "Identity", "flow"), node("y", "Neg", "x", "^copy")]
    parts.append(library(NEGATE, TEST))
    assert run(parts, "-tf-remove-identities") == graph(parts)


@pytest.mark.parametrize("op", LOWERED)
def test_delaying_an_input_is_not_delaying_the_node(op):
    parts = [*INPUTS, CHECK, node("copy", "Identity", "x", "^check"), flow(op, "copy"), library(NEGATE, TEST)]
    assert run(parts, "-tf-remove-identities") == graph(parts)


@pytest.mark.parametrize("op", LOWERED)
def test_identities_that_only_carry_data_go_around_it(op):
    parts = [node("a", "Identity", "x"), flow(op, "a"), node("b", "Identity", "flow"), node("y", "Neg", "b")]
    nodes = wiring(run([*INPUTS, *parts, library(NEGATE, TEST)], "-tf-remove-identities"))
    assert (nodes["flow"][-1], nodes["y"]) == ("x", ("Neg", "flow"))


@pytest.mark.parametrize("op", LOWERED)
def test_taking_a_value_is_not_waiting_for_it_as_a_whole(op):
    parts = [node("late", "Neg", "x", "^check"), node("copy", "Identity", "late"), flow(op, "late", "^copy")]
    nodes = wiring(run([*INPUTS, CHECK, *parts, library(NEGATE, TEST)], "-tf-remove-identities"))
    assert nodes["flow"][-2:] == ("late", "^late")


def test_an_identity_n_goes_on_joining_arguments():
    both = inner("both", "IdentityN", "a0", "a1", more=types("T", ["FLOAT"] * 2))
    joins = function("f", ["FLOAT"] * 2, ["neg:y:0"], both, inner("neg", "Neg", "both:output:0"))
    parts = [INPUT, flow("PartitionedCall", "x", "x", takes=["FLOAT"] * 2), library(joins)]
    assert run(parts, "-tf-remove-identities") == graph(parts)


def test_an_identity_that_an_identity_n_waits_for_stays():
    both = node("both", "IdentityN", "x", "side", "^pivot", more=types("T", ["FLOAT"] * 2))
    parts = [INPUT, node("side", "Neg", "x"), node("pivot", "Identity", "side"), both]
    assert wiring(run(parts, "-tf-remove-identities"))["both"] == ("IdentityN", "x", "side", "^pivot")


def test_an_unused_operand_of_an_identity_n_becomes_no_output():
    both = node("both", "IdentityN", "x", "side", more=types("T", ["FLOAT"] * 2))
    parts = [INPUT, node("side", "Neg", "x"), both, node("y", "Neg", "both")]
    assert wiring(run(parts, "-tf-remove-identities"))["y"] == ("Neg", "x", "^side")


@pytest.mark.parametrize("op", ["If", "Case"])
def test_a_conditional_keeps_distinct_inputs(op):
    copies = [node("a", "Identity", "x"), node("b", "Identity", "x")]
    parts = [*INPUTS, *copies, flow(op, "a", "b", takes=["FLOAT"] * 2), library(MULTIPLY)]
    assert wiring(run(parts, "-tf-remove-identities"))["flow"][2:] == ("x", "b")


def test_merged_inputs_of_a_conditional_are_told_apart_again():
    twins = [node("a", "Neg", "x"), node("b", "Neg", "x")]
    parts = [*INPUTS, *twins, flow("If", "a", "b", takes=["FLOAT"] * 2), library(MULTIPLY)]
    nodes = wiring(run(parts, "-tf-standard-pipeline"))
    first, second = nodes["flow"][2:4]
    assert (nodes[first], nodes[second]) == (("Neg", "x"), ("Identity", first))


def test_inputs_that_were_repeated_all_along_come_back_equal():
    parts = [*INPUTS, flow("If", "x", "x", takes=["FLOAT"] * 2), library(MULTIPLY)]
    assert run(parts) == graph(parts)


@pytest.mark.parametrize(
    ("second", "flag"),
    [
        (inner("b", "Identity", "a:y:0"), "-tf-remove-identities"),
        (inner("b", "Neg", "a0"), "-tf-standard-pipeline"),
    ],
)
def test_a_function_keeps_distinct_results(second, flag):
    port = "b:y:0" if "Neg" in second else "b:output:0"
    twice = function("f", ["FLOAT"], ["a:y:0", port], inner("a", "Neg", "a0"), second)
    result = defined(run([INPUT, flow("PartitionedCall", "x", results=2), library(twice)], flag), "f")
    assert sorted(each.op for each in result.node_def) == ["Identity", "Neg"]
    assert result.ret["r0"] != result.ret["r1"]


def test_a_result_that_folds_to_an_argument_is_copied():
    body = [inner("a", "Neg", "a0"), inner("b", "Neg", "a:y:0")]
    parts = [INPUT, flow("PartitionedCall", "x"), library(function("f", ["FLOAT"], ["b:y:0"], *body))]
    result = defined(run(parts, "-tf-standard-pipeline"), "f")
    (copy,) = result.node_def
    assert (copy.op, copy.input[0], result.ret["r0"]) == ("Identity", "a0", f"{copy.name}:output:0")


@pytest.mark.parametrize(
    "flag", ["-tf-identity-n-bypass", "-tf-identity-propagation", "-tf-tensor-device-copy"]
)
def test_no_pass_drops_a_stored_gradient(flag):
    gradient = attr("_gradient_op_type", 's: "Mine"')
    custom = node("custom", "IdentityN", "x", more=f"{types('T', ['FLOAT'])} {gradient}")
    stored = 'registered_gradients { gradient_func: "f" registered_op_type: "Mine" }'
    parts = [INPUT, custom, node("y", "Neg", "custom"), library(NEGATE, stored)]
    assert run(parts, flag) == graph(parts)


@pytest.mark.parametrize("overridden", ["a", "b"])
def test_no_rule_rewrites_an_op_with_a_stored_gradient(overridden):
    def negation(name, source):
        gradient = attr("_gradient_op_type", 's: "Mine"') if name == overridden else ""
        return node(name, "Neg", source, more=f"{FLOAT} {gradient}")

    parts = [INPUT, negation("a", "x"), negation("b", "a"), node("y", "Sin", "b")]
    stored = 'registered_gradients { gradient_func: "f" registered_op_type: "Mine" }'
    *kept, last = run([*parts, library(NEGATE, stored)], "-tf-standard-pipeline").node
    assert (kept, last.input[0]) == (graph(parts).node[:3], "b")
    assert len(run(parts, "-tf-standard-pipeline").node) == 2


@pytest.mark.parametrize(
    ("takes", "returns", "message"),
    [("FLOAT", "lost:y:0", "Result 'r0': Unknown input"), ("INT32", "a0", "Result 'r0' was passed int32")],
)
def test_an_error_names_a_result_as_the_model_does(takes, returns, message):
    with pytest.raises(Error, match=f"{message}.*in function 'f'"):
        run([INPUT, library(function("f", [takes], [returns]))])


# Inlining


def ops_after_inlining(*parts):
    return [each.op for each in run(parts, INLINE).node]


def test_a_plain_call_is_inlined():
    ops = ops_after_inlining(INPUT, flow("PartitionedCall", "x"), library(NEGATE))
    assert "Neg" in ops and "PartitionedCall" not in ops


def test_a_call_that_is_run_by_name_keeps_its_effects():
    show = inner("show", "Print", "a0", more=f"{FLOAT} {types('U', [])}")
    effect = function("f", ["FLOAT"], ["neg:y:0"], inner("neg", "Neg", "a0", "^show"), show)
    parts = [*INPUTS, CHECK, flow("StatefulPartitionedCall", "x"), library(effect)]
    assert wiring(run(parts, INLINE))["flow"] == ("StatefulPartitionedCall", "x")


@pytest.mark.parametrize(
    ("call", "more"),
    [
        (flow("f", "x"), 'gradient { function_name: "f" gradient_func: "test" }'),
        (flow("PartitionedCall", "x", more=attr("_XlaMustCompile", "b: true")), ""),
    ],
)
def test_a_call_with_a_gradient_or_a_compiler_of_its_own_stays(call, more):
    assert "Neg" not in ops_after_inlining(INPUT, call, library(NEGATE, TEST, more))


def test_a_call_in_a_v1_branch_stays():
    parts = [node("switch", "Switch", "x", "p"), flow("PartitionedCall", "switch:1")]
    parts.append(node("y", "Merge", "switch", "flow", more=f"{FLOAT} {attr('N', 'i: 2')}"))
    assert "PartitionedCall" in ops_after_inlining(*INPUTS[:2], *parts, library(NEGATE))


def test_a_resource_that_is_named_by_its_node_stays_in_its_function():
    dtype = attr("dtype", "type: DT_FLOAT")
    variable = inner("v", "VarHandleOp", more=f"{dtype} {attr('shape', 'shape { }')}")
    reads = function(
        "f", ["FLOAT"], ["r:value:0"], variable, inner("r", "ReadVariableOp", "v:resource:0", more=dtype)
    )
    assert "VarHandleOp" not in ops_after_inlining(
        INPUT, flow("StatefulPartitionedCall", "x"), library(reads)
    )


def test_named_results_of_a_custom_op_do_not_become_numbers():
    custom = function("f", ["FLOAT"], ["custom:second:0"], inner("custom", "Mine", "a0", more=""))
    assert "Mine" not in ops_after_inlining(INPUT, flow("PartitionedCall", "x"), library(custom))


def test_a_node_that_the_dialect_rejects_is_inlined_whole():
    odd = inner("odd", "Softmax", "a0", more=f"{attr('T', 'type: DT_QUINT8')} {attr('a.b', 'i: 7')}")
    call = flow("PartitionedCall", "q", takes=["QUINT8"]).replace("DT_FLOAT", "DT_QUINT8")
    body = function("f", ["QUINT8"], ["odd:softmax:0"], odd, gives="QUINT8")
    (inlined,) = [
        each
        for each in run([placeholder("q", "QUINT8"), call, library(body)], INLINE).node
        if each.name == "odd"
    ]
    assert (inlined.op, inlined.attr["a.b"].i) == ("Softmax", 7)


# Regions


@pytest.mark.parametrize("op", CONTROL_FLOW)
@pytest.mark.parametrize("passes", [[TO_REGIONS], [TO_REGIONS, AND_BACK]])
def test_control_flow_comes_back_from_regions_equal(op, passes):
    invariant = attr("output_shapes", "list { shape { dim { size: -1 } } }")
    parts = [*INPUTS, constant("c", [1, 2]), flow(op, "c", more=invariant), library(NEGATE, TEST)]
    assert run(parts, *passes) == graph(parts)


def test_a_conditional_on_a_variable_comes_back_from_regions_equal():
    dtype = attr("dtype", "type: DT_FLOAT")
    reads = function("f", ["RESOURCE"], ["r:value:0"], inner("r", "ReadVariableOp", "a0", more=dtype))
    variable = node("v", "VarHandleOp", more=f"{dtype} {attr('shape', 'shape { }')}")
    parts = [*INPUTS, variable, flow("If", "v", takes=["RESOURCE"]), library(reads)]
    assert run(parts, TO_REGIONS, AND_BACK) == graph(parts)


def test_outlining_forgets_the_old_positions_of_operands():
    read_only = attr("_read_only_resource_inputs", "list { i: 1 }")
    parts = [*INPUTS[:2], flow("If", "x", more=read_only), library(NEGATE)]
    (written,) = [
        each for each in run(parts, "-tf-standard-pipeline", TO_REGIONS, "-inline").node if each.op == "If"
    ]
    assert written.attr["then_branch"].func.name != written.attr["else_branch"].func.name
    assert "_read_only_resource_inputs" not in written.attr


def test_a_loop_keeps_its_counter_and_bound_in_front():
    takes = ["FLOAT"] * 3
    body = function("f", takes, ["a0", "a1", "neg:y:0"], inner("neg", "Neg", "a2"))
    test = function("test", takes, ["nan:y:0"], inner("nan", "IsNan", "a2"), gives="BOOL")
    loop = flow("While", "counter", "bound", "x", takes=takes, more=attr("_num_original_outputs", "i: 3"))
    parts = [INPUT, constant("counter", [0]), constant("bound", [9]), loop, node("y", "Neg", "flow:2")]
    passes = ["-tf-standard-pipeline", TO_REGIONS, "-inline", "-canonicalize"]
    (written,) = [each for each in run([*parts, library(body, test)], *passes).node if each.op == "While"]
    assert written.attr["body"].func.name != "f"
    assert written.input[2] == "x"


# Ops of other dialects


def test_constants_and_calls_of_other_dialects_are_written(tmp_path):
    (tmp_path / "in.mlir").write_text("""
      func.func @main() -> tensor<f32> {
        %c = arith.constant dense<2.0> : tensor<f32>
        %r = func.call @f(%c) : (tensor<f32>) -> tensor<f32>
        return %r : tensor<f32>
      }
      func.func @f(%x: tensor<f32>) -> tensor<f32> { return %x : tensor<f32> }""")
    assert opt.main(["in.mlir", "-o", "out.pbtxt"]) == 0
    nodes = {each.op: each for each in graph([(tmp_path / "out.pbtxt").read_text()]).node}
    assert nodes["StatefulPartitionedCall"].attr["f"].func.name == "f"
    assert nodes["StatefulPartitionedCall"].input == [nodes["Const"].name]


def test_a_concatenation_of_one_tensor_is_written_as_an_identity():
    stack = node("y", "Pack", "x", more=f"{FLOAT} {attr('N', 'i: 1')}")
    nodes = {each.name: each for each in run([INPUT, stack], "-test-tf-lower-tf").node}
    assert nodes["y"].op == "Identity"
    assert nodes[nodes["y"].input[0]].op == "ExpandDims"


def test_a_refusal_names_the_node_and_its_function(tmp_path, capsys):
    (tmp_path / "in.mlir").write_text("""
      func.func @main() { return }
      func.func @f(%x: tensor<f32>) -> tensor<f32> {
        %r = arith.addf %x, %x : tensor<f32> loc("sum")
        return %r : tensor<f32>
      }""")
    assert opt.main(["in.mlir", "-o", "out.pb"]) == 1
    assert "node 'sum' of function 'f' cannot be written" in capsys.readouterr().err
