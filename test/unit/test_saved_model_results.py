"""The passes on global tensors keep what seeded random programs compute."""

import random

import pytest

from tfopt import quirks, to_text
from tfopt.pipeline.checking import ResultsChanged
from tfopt.testing.results import assert_keeps_results

OPTIMIZE = "tf-saved-model-optimize-global-tensors"
FREEZE = "tf-saved-model-freeze-global-tensors{allow-mutable-tensors=true}"

EXPORTS = {"a": '"layer.kernel"', "b": "", "c": ""}

HELPERS = """
func.func private @add(%x: DATA, %v: HANDLE) -> (DATA, HANDLE) {
  %0 = "tf.ReadVariableOp"(%v) : (HANDLE) -> DATA
  %1 = "tf.AddV2"(%x, %0) : (DATA, DATA) -> DATA
  return %1, %v : DATA, HANDLE
}
func.func private @twice(%x: DATA, %v: HANDLE) -> (DATA, HANDLE) {
  %0:2 = func.call @add(%x, %v) : (DATA, HANDLE) -> (DATA, HANDLE)
  %1:2 = func.call @add(%0#0, %0#1) : (DATA, HANDLE) -> (DATA, HANDLE)
  return %1#0, %1#1 : DATA, HANDLE
}
func.func private @more(%n: tensor<i32>, %x: DATA, %v: HANDLE) -> tensor<i32> {
  return %n : tensor<i32>
}
func.func private @step(%n: tensor<i32>, %x: DATA, %v: HANDLE) -> (tensor<i32>, DATA, HANDLE) {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %fewer = "tf.Sub"(%n, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %0:2 = func.call @add(%x, %v) : (DATA, HANDLE) -> (DATA, HANDLE)
  return %fewer, %0#0, %0#1 : tensor<i32>, DATA, HANDLE
}"""

PAIR = "(DATA, HANDLE)"
LOOPED = "(tensor<i32>, DATA, HANDLE)"
# Each step makes %out from %in with the variable %var, and hands the variable on as %next.
READ = """%read = "tf.ReadVariableOp"(%var) : (HANDLE) -> DATA
%out = "tf.Sub"(%read, %in) : (DATA, DATA) -> DATA
%next = "tf.Cast"(%var) : (HANDLE) -> HANDLE"""
WRITE = f"""%out, %next = func.call @add(%in, %var) : {PAIR} -> {PAIR}
"tf.AssignVariableOp"(%next, %out) : (HANDLE, DATA) -> ()"""
STORE = f'{READ}\n"tf.AssignVariableOp"(%next, %out) : (HANDLE, DATA) -> ()'
REGION_LOOP = f"""%count, %out, %next = "tf.WhileRegion"(%trips, %in, %var) ({{
^bb0(%n: tensor<i32>, %y: DATA, %v: HANDLE):
  %go = "tf.ToBool"(%n) : (tensor<i32>) -> tensor<i1>
  "tf.Yield"(%go) : (tensor<i1>) -> ()
}}, {{
^bb0(%n: tensor<i32>, %y: DATA, %v: HANDLE):
  %fewer = "tf.Sub"(%n, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %held = "tf.ReadVariableOp"(%v) : (HANDLE) -> DATA
  %sum = "tf.AddV2"(%y, %held) : (DATA, DATA) -> DATA
  "tf.Yield"(%fewer, %sum, %v) : {LOOPED} -> ()
}}) {{is_stateless = false}} : {LOOPED} -> {LOOPED}"""
CALLS = [
    f"%out, %next = func.call @twice(%in, %var) : {PAIR} -> {PAIR}",
    '%out, %next = "tf.If"(%flag, %in, %var) {then_branch = @add, else_branch = @twice, is_stateless = false}'
    f" : (tensor<i1>, DATA, HANDLE) -> {PAIR}",
    '%count, %out, %next = "tf.While"(%trips, %in, %var) {cond = @more, body = @step, is_stateless = false}'
    f" : {LOOPED} -> {LOOPED}",
]


def program(seed, steps):
    """Eight of the steps, each on one of three global tensors."""
    chance = random.Random(seed)
    size, trips = chance.randint(1, 4), chance.randrange(3)
    handles, lines = ["%a", "%b", "%c"], []
    for number in range(8):
        which = chance.randrange(3)
        text = chance.choice(steps)
        for name in ("read", "count", "next"):
            text = text.replace(f"%{name}", f"%{name}{number}")
        text = text.replace("%in", f"%x{number}").replace("%out", f"%x{number + 1}")
        lines.append(text.replace("%var", handles[which]))
        handles[which] = f"%next{number}" if "tf.Cast" not in text else handles[which]
    tensors = [
        f'"tf_saved_model.global_tensor"() {{is_mutable, sym_name = "{name}", type = DATA, '
        f"tf_saved_model.exported_names = [{EXPORTS[name]}], "
        f"value = dense<{[float(chance.randint(-9, 9)) for _ in range(size)]}> : DATA}} : () -> ()"
        for name in "abc"
    ]
    bound = ", ".join(f"%{name}: HANDLE {{tf_saved_model.bound_input = @{name}}}" for name in "abc")
    text = "\n".join(
        [
            "module attributes {tf_saved_model.semantics} {",
            *tensors,
            "func.func @f(%x0: DATA {tf_saved_model.index_path = [0]},",
            f"%flag: tensor<i1> {{tf_saved_model.index_path = [1]}}, {bound})",
            '-> (DATA {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["f"]} {',
            '%one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>',
            f'%trips = "tf.Const"() {{value = dense<{trips}> : tensor<i32>}} : () -> tensor<i32>',
            *lines,
            "return %x8 : DATA }",
            HELPERS,
            "}",
        ]
    )
    return text.replace("HANDLE", "tensor<!tf_type.resource<DATA>>").replace("DATA", f"tensor<{size}xf32>")


@pytest.mark.parametrize("seed", range(6))
def test_freezing_follows_calls_branches_and_loops(seed):
    text = program(seed, [READ, REGION_LOOP, *CALLS]).replace("is_mutable, ", "")
    frozen = to_text(assert_keeps_results(text, f"{OPTIMIZE},{FREEZE},symbol-dce"))
    assert "resource" not in frozen


@pytest.mark.parametrize("seed", range(6))
def test_what_is_written_is_not_frozen(seed):
    text = program(seed, [WRITE, REGION_LOOP, *CALLS])
    frozen = to_text(assert_keeps_results(text, f"{OPTIMIZE},{FREEZE}"))
    assert frozen.count("tf.AssignVariableOp") == text.count("tf.AssignVariableOp")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("what", "loops"), [("globals", [REGION_LOOP]), ("variable-ops", [])])
def test_lowering_to_ml_program(seed, what, loops):
    text = program(seed, [READ, STORE, *loops])
    lowered = assert_keeps_results(text, f"tf-saved-model-lower-{what}-to-mlprogram,symbol-dce")
    assert lowered.walk("ml_program.global_load")
    assert not lowered.walk("tf.ReadVariableOp", "tf.AssignVariableOp")


@pytest.mark.parametrize("seed", range(4))
def test_lowering_leaves_variables_that_share_a_callee(seed):
    assert_keeps_results(
        program(seed, [WRITE, REGION_LOOP, *CALLS]), "tf-saved-model-lower-variable-ops-to-mlprogram"
    )


def test_the_check_notices_a_global_that_starts_from_zero():
    text = """func.func @main() -> tensor<f32> {
      %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
      %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
      return %0 : tensor<f32>
    }"""
    with quirks.using(True), pytest.raises(ResultsChanged):
        assert_keeps_results(text, "tf-saved-model-lower-variable-ops-to-mlprogram")


@pytest.mark.parametrize(
    "pipeline",
    [
        "tf-saved-model-add-functions-for-exported-names",
        "tf-saved-model-convert-session-initializer-to-function",
    ],
)
def test_new_entry_points(pipeline):
    text = """module attributes {tf_saved_model.semantics} {
      "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
      func.func @init() attributes {tf_saved_model.exported_names = ["start"]} {
        %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
        %0 = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
        "tf.AssignVariableOp"(%v, %0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
        return
      }
      func.func @f() -> (tensor<f32> {tf_saved_model.index_path = []})
          attributes {tf_saved_model.exported_names = ["get", "read"]} {
        %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
        %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
        return %0 : tensor<f32>
      }
    }"""
    assert assert_keeps_results(text, pipeline).walk("func.call")
