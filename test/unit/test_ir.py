"""The library API, and the invariants that the IR keeps under edits."""

import pickle
import random

import pytest

import tfopt
from tfopt.ir import (
    F32,
    I32,
    Block,
    Builder,
    DenseAttr,
    Operation,
    Result,
    StringAttr,
    TensorType,
    clone,
    functions,
)

TEXT = """
func.func @f(%x: tensor<f32> {tf.a}, %y: tensor<f32> {tf.b}) -> tensor<f32> {
  %0 = "tf.Neg"(%y) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Mul"(%0, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}
"""


@pytest.fixture
def module():
    return tfopt.parse(TEXT, "f.mlir")


def test_uses_follow_edits(module):
    neg, mul = module.walk("tf.Neg", "tf.Mul")
    assert neg.result.uses() == [(mul, 1), (mul, 0)]
    argument = neg.operands[0]
    neg.replace_with([argument])
    assert (argument.users(), len(argument.uses()), neg.block) == ([mul], 2, None)
    tfopt.verify(module)


def test_a_value_knows_the_kind_of_its_users_through_any_edits(module):
    (neg,) = module.walk("tf.Neg")
    value, chance, users = neg.operands[0], random.Random(1), []
    answers = set()
    for step in range(400):
        if len(users) > step // 20 + chance.randrange(4):
            users.sort(key=lambda op: op.name == "tf.Abs")
            users.pop().erase()
        else:
            users.append(Builder.before(neg).op(chance.choice(["tf.Neg"] * 3 + ["tf.Abs"]), [value], []))
        answer = value.is_only_used_by("tf.Neg")
        assert answer == all(op.name == "tf.Neg" for op in users)
        answers.add((answer, len(users) > 10))
    assert len(answers) == 4


def test_printing_follows_changes_of_type_and_attribute(module):
    neg, mul = module.walk("tf.Neg", "tf.Mul")
    neg.result.type = TensorType(None, F32)
    neg.set_attr("device", StringAttr("a"))
    assert tfopt.to_text(neg) == '%0 = "tf.Neg"(%arg1) {device = "a"} : (tensor<f32>) -> tensor<*xf32>'
    assert "(tensor<*xf32>, tensor<*xf32>) -> tensor<f32>" in tfopt.to_text(mul)


def test_a_dangling_use_fails_verification_and_still_prints(module):
    module.walk("tf.Neg")[0].erase()
    with pytest.raises(tfopt.Diagnostic, match=r"f\.mlir:4:8: error"):
        tfopt.verify(module)
    assert "<<UNKNOWN SSA VALUE>>" in tfopt.to_text(module)


def test_builder_and_patterns(module):
    (mul,) = module.walk("tf.Mul")
    mul.set_operand(1, Builder.before(mul).const(DenseAttr.of(TensorType((), F32), [2])))
    match mul.operands:
        case [Result("tf.Neg", [_]), Result("tf.Const", []) as two]:
            assert two.op.attr("value").values() == [2.0]
        case _:
            pytest.fail("the pattern did not match")


def test_a_clone_shares_nothing(module):
    before, copy = tfopt.to_text(module), clone(module)
    assert tfopt.to_text(copy) == before
    copy.body.clear()
    assert tfopt.to_text(module) == before


def test_erasing_an_argument_keeps_the_attributes_in_step(module):
    (function,) = module.walk("func.func")
    functions.erase_arguments(function, [0])
    assert "@f(%arg0: tensor<f32> {tf.b})" in tfopt.to_text(function)


def test_equal_terms_are_one_object():
    type = TensorType([2], I32)
    assert DenseAttr.of(type, [3, 3]) is DenseAttr.of(TensorType((2,), I32), [3])
    assert pickle.loads(pickle.dumps(type)) is type


def test_order_survives_any_insertions():
    chance, block, ops = random.Random(0), Block(), [Operation("tf.A")]
    block.append(ops[0])
    for _ in range(2000):
        at = chance.choice([0, 1, len(ops) - 1, chance.randrange(len(ops))]) % len(ops)
        ops.insert(at, Operation("tf.A"))
        ops[at].move_before(ops[at + 1])
        assert ops[at].is_before(ops[at + 1])
    assert block.ops() == ops
    assert all(map(Operation.is_before, ops, ops[1:]))


def test_pipeline_errors_are_ours(module):
    with pytest.raises(tfopt.Error, match="does not refer to a registered pass"):
        tfopt.run_pipeline(module, "nonsense")
