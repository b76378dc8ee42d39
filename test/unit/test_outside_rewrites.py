"""The greedy driver, the inliner and the alias analysis on a dialect that nothing in the package knows."""

import subprocess
import sys

import pytest

import tfopt
from tfopt.analysis.calls import reachable_functions
from tfopt.analysis.resource_aliases import AliasAnalysis
from tfopt.ir import Result
from tfopt.ir.functions import functions_in
from tfopt.opdefs import Dialect, Trait

FLIP = Dialect(
    "flip",
    is_inlinable=True,
    rows="""
    flip.over (x: any) -> (y: any) Pure
    flip.either (x: any, y: any) -> (z: any) Pure IsCommutative
    flip.call (xs...: Any) -> (ys...: Any) {target: flat_symbol} call(target,xs) IsInlinable
    flip.choose (which: any, xs...: Any) -> (ys...: Any) {a: flat_symbol, b: flat_symbol} branch(xs,a,b)
    flip.repeat (xs...: Any) -> (ys...: Any) {test: flat_symbol, step: flat_symbol} loop(xs,test,step)
    """,
)
HANDLE = "tensor<!tf_type.resource>"


@FLIP.rewrite("over", unless=lambda op: op.has_attr("pinned"))
def flipped_twice(op, rewriter):
    match op.operands:
        case [Result("flip.over", [x])]:
            return x
    return None


@FLIP.rewrite(trait=Trait.IsCommutative)
def same_on_both_sides(op, rewriter):
    left, right = op.operands
    return left if left is right else None


def flip_ops_after(pipeline, attributes=""):
    module = tfopt.parse(f"""
    func.func @main(%x: tensor<f32>) -> tensor<f32> {{
      %0 = "flip.over"(%x) : (tensor<f32>) -> tensor<f32>
      %1 = "flip.over"(%0) {attributes} : (tensor<f32>) -> tensor<f32>
      %2 = "flip.either"(%1, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      return %2 : tensor<f32>
    }}""")
    tfopt.run_pipeline(module, pipeline)
    return [op.name for op in module.walk() if op.dialect == "flip"]


@pytest.mark.parametrize(
    ("pipeline", "left"),
    [
        ("canonicalize", []),
        ("canonicalize{disable-patterns=flipped_twice}", ["flip.over", "flip.over"]),
        ("canonicalize{enable-patterns=flipped_twice}", ["flip.either"]),
    ],
)
def test_canonicalize_applies_the_rules_that_its_options_name(pipeline, left):
    assert flip_ops_after(pipeline) == left


def test_a_rule_is_not_tried_on_an_op_that_it_bars():
    assert flip_ops_after("canonicalize", "{pinned}") == ["flip.over", "flip.over"]


def test_a_call_is_followed_and_inlined():
    module = tfopt.parse("""
    func.func @main(%x: tensor<f32>) -> tensor<f32> {
      %0 = "flip.call"(%x) {target = @once} : (tensor<f32>) -> tensor<f32>
      %1 = "flip.call"(%0) {target = @once} : (tensor<f32>) -> tensor<f32>
      return %1 : tensor<f32>
    }
    func.func private @once(%x: tensor<f32>) -> tensor<f32> {
      %0 = "flip.over"(%x) : (tensor<f32>) -> tensor<f32>
      return %0 : tensor<f32>
    }""")
    main, once = functions_in(module)
    assert reachable_functions([main]) == [once]
    tfopt.run_pipeline(module, "inline,canonicalize")
    assert list(main.body.terminator.operands) == list(main.body.arguments)


def test_handles_are_followed_through_calls_branches_and_loops():
    module = tfopt.parse(f"""
    func.func @main(%p: tensor<i1>, %a: {HANDLE}, %b: {HANDLE}) {{
      %0 = "flip.call"(%a) {{target = @same}} : ({HANDLE}) -> {HANDLE}
      %1 = "flip.choose"(%p, %0) {{a = @same, b = @same}} : (tensor<i1>, {HANDLE}) -> {HANDLE}
      %2 = "flip.repeat"(%1) {{test = @test, step = @same}} : ({HANDLE}) -> {HANDLE}
      return
    }}
    func.func private @test({HANDLE}) -> tensor<i1>
    func.func private @same(%x: {HANDLE}) -> {HANDLE} {{
      return %x : {HANDLE}
    }}""")
    main = functions_in(module)[0]
    _, a, b = main.body.arguments
    aliases = AliasAnalysis(module).of(main)
    assert aliases.aliases(a) == [a, *(op.result for op in main.body.ops()[:-1])]
    assert aliases.aliases(b) == [b]


def test_only_the_rules_of_dialects_in_the_input_load():
    program = """
import sys, tfopt
module = tfopt.parse("func.func @f() { tf_executor.graph { tf_executor.fetch } return }")
tfopt.run_pipeline(module, "canonicalize")
print(*(name for name in sys.modules if name.startswith("tfopt.dialects.") and "canonicalize" in name))
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert loaded.split() == ["tfopt.dialects.tf_executor.canonicalize"]
