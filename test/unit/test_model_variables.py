"""The declared shape of a model's variable counts only while no assignment may change it."""

import pytest
from test_model_functions import attr, defined, func, function, inner, library, types
from test_model_inputs import run_saved_model
from test_models import FLOAT, INPUT, in_a_folder, node, run, wiring  # noqa: F401

DTYPE = attr("dtype", "type: DT_FLOAT")
INT32 = attr("out_type", "type: DT_INT32")
VALIDATED = f"{DTYPE} {attr('validate_shape', 'b: true')}"


def variable(name, size):
    shape = attr("shape", f"shape {{ dim {{ size: {size} }} }}")
    named = attr("shared_name", f's: "{name}"')
    read = node(f"read_{name}", "ReadVariableOp", name, more=DTYPE)
    return f"{node(name, 'VarHandleOp', more=f'{DTYPE} {shape} {named}')} {read}"


def assign(value, to="v", more=DTYPE):
    return node(f"assign_{to}", "AssignVariableOp", to, value, more=more)


def folds(*parts, query="Shape"):
    """Whether the shape of `v` becomes a constant."""
    source, more = ("read_v", f"{FLOAT} {INT32}") if query == "Shape" else ("v", INT32)
    parts = [INPUT, variable("v", 2), *parts, node("shape", query, source, more=more)]
    result = run([*parts, "versions { producer: 2000 }"], "-tf-standard-pipeline")
    nodes = {each.name: each for each in result.node}
    assert [each.size for each in nodes["v"].attr["shape"].shape.dim] == [2]
    return query not in {each.op for each in result.node}


@pytest.mark.parametrize("query", ["Shape", "VariableShape"])
def test_only_a_validated_assignment_may_take_any_value(query):
    assert not folds(assign("x"), query=query)
    assert folds(assign("x", more=VALIDATED), query=query)


@pytest.mark.parametrize("query", ["Shape", "VariableShape"])
def test_an_assignment_that_is_proven_keeps_the_shape(query):
    assert folds(node("next", "Neg", "read_v"), assign("next"), query=query)


def test_another_variable_keeps_its_shape():
    assert folds(variable("w", 5), assign("x", to="w"))


def test_doubt_spreads_to_what_a_variable_is_assigned_to():
    begin = attr("value", "tensor { dtype: DT_INT32 int_val: 0 }")
    axis = node("axis", "Const", more=f"{attr('dtype', 'type: DT_INT32')} {begin}")
    twice = node("twice", "ConcatV2", "read_w", "read_w", "axis", more=f"{FLOAT} {attr('N', 'i: 2')}")
    parts = [variable("w", 1), axis, twice, assign("twice")]
    assert folds(*parts)
    assert not folds(*parts, assign("x", to="w"))


def test_an_assignment_in_a_function_counts():
    body = inner("store", "AssignVariableOp", "a0", "a1", more=DTYPE)
    store = function("f", ["RESOURCE", "FLOAT"], ["a1"], body, 'control_ret { key: "store" value: "store" }')
    more = f"{types('Tin', ['RESOURCE', 'FLOAT'])} {types('Tout', ['FLOAT'])} {func('f', 'f')}"
    assert not folds(node("call", "StatefulPartitionedCall", "v", "x", more=more), library(store))


def test_inlining_keeps_the_call_and_the_function_that_restore():
    store = inner("store", "AssignVariableOp", "a0", "a1", more=DTYPE)
    done = inner("done", "Identity", "a1", "^store")
    restore = function("restore", ["RESOURCE", "FLOAT"], ["done:output:0"], store, done)
    traced = function("traced", ["FLOAT"], ["neg:y:0"], inner("neg", "Neg", "a0"))
    more = f"{types('Tin', ['RESOURCE', 'FLOAT'])} {types('Tout', ['FLOAT'])} {func('f', 'restore')}"
    call = node("call", "StatefulPartitionedCall", "v", "x", more=more)
    text = f"""meta_graphs {{
      graph_def {{ {INPUT} {variable("v", 2)} {call} {library(restore, traced)} }}
      saver_def {{ filename_tensor_name: "x:0" restore_op_name: "call" }}
      object_graph_def {{ nodes {{ }} }} }}"""
    result = run_saved_model(text, "-tf-standard-pipeline=enable-inliner").graph_def
    assert wiring(result)["call"] == ("StatefulPartitionedCall", "v", "x")
    assert "AssignVariableOp" in {each.op for each in defined(result, "restore").node_def}
    assert defined(result, "traced").node_def
