"""Shape inference on a dialect that nothing in the package knows."""

import subprocess
import sys

import pytest

from tfopt.inference.algebra import join, with_rank
from tfopt.inference.rules import infer_result_types
from tfopt.opdefs import Dialect, Refusal
from tfopt.passes.shapes import shape_inference
from tfopt.syntax import parse

SHAPED = Dialect(
    "shaped",
    rows="""
    shaped.outer (x: any, y: any) -> (z: any) Pure
    shaped.scope () -> (results...: Any) [body] EndsWith<shaped.yield> wrapper()
    shaped.yield (values...: Any) -> () IsTerminator TakesRefinedOperands
    shaped.opaque (x: any) -> (y: any)
    """,
)


@SHAPED.shape("outer")
def outer_shape(op, x, y):
    return join(with_rank(x, 1), y)


def module_of(argument):
    return parse(f"""
    module attributes {{tf.versions = {{producer = 1 : i32}}}} {{
      func.func @f(%x: {argument}) -> (tensor<*xf32>, tensor<*xf32>) {{
        %0 = "shaped.outer"(%x, %x) : ({argument}, {argument}) -> tensor<*xf32>
        %1 = "shaped.scope"() ({{
          %2 = "shaped.outer"(%x, %0) : ({argument}, tensor<*xf32>) -> tensor<*xf32>
          "shaped.yield"(%2) : (tensor<*xf32>) -> ()
        }}) : () -> tensor<*xf32>
        %3 = "shaped.opaque"(%0) : (tensor<*xf32>) -> tensor<*xf32>
        return %1, %3 : tensor<*xf32>, tensor<*xf32>
      }}
    }}""")


def test_the_pass_follows_rules_and_interfaces():
    module = module_of("tensor<3xf32>")
    shape_inference.run(module)
    (terminator,) = module.walk("func.return")
    assert [type.shape for type in terminator.operand_types] == [(3, 3, 3), None]


def test_only_an_op_without_a_rule_gets_its_old_type_back():
    module = module_of("tensor<3xf32>")
    shape_inference.run(module)
    (cast,) = module.walk("tf.Cast")
    assert [user.name for user in cast.users()] == ["shaped.opaque"]


def test_one_op_is_inferred_without_an_edit():
    module = module_of("tensor<3xf32>")
    outer = module.walk("shaped.outer")[0]
    assert list(map(str, infer_result_types(outer))) == ["tensor<3x3xf32>"]
    assert outer.result.type.shape is None
    assert infer_result_types(module.walk("shaped.opaque")[0]) is None


def test_a_rule_may_refuse():
    with pytest.raises(Refusal, match="rank"):
        infer_result_types(module_of("tensor<3x2xf32>").walk("shaped.outer")[0])


def test_no_family_loads_the_solver_or_a_heavy_library():
    program = """
import sys
from tfopt.opdefs.dialect import VERIFIER, all_dialects
for dialect in all_dialects():
    dialect.all_functions(VERIFIER)
print(*sorted({"tfopt.inference.solver", "numpy", "google.protobuf"} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == []
