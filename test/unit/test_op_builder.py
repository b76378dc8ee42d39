"""The builder that infers result types."""

import pytest

from tfopt.dialects.tf import TF
from tfopt.ir import F32, I32, Block, Builder, StringAttr, TensorType, TfType
from tfopt.rewrite.op_builder import OpBuilder


@pytest.fixture
def tf():
    variable = TensorType((), TfType("resource", [TensorType([4], I32)]))
    return OpBuilder(TF, Builder(Block([TensorType([2, None, 3], F32), variable])))


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        (lambda tf, x, v: tf.Mul(2, x), "tensor<2x?x3xf32>"),
        (lambda tf, x, v: tf.Less(x, 0), "tensor<2x?x3xi1>"),
        (lambda tf, x, v: tf.SelectV2(tf.IsNan(x), 0, x), "tensor<2x?x3xf32>"),
        (lambda tf, x, v: tf.Sum(x, [-1]), "tensor<2x?xf32>"),
        (lambda tf, x, v: tf.Sum(x, [0], keep_dims=True), "tensor<1x?x3xf32>"),
        (lambda tf, x, v: tf.Shape(x, element=I32), "tensor<3xi32>"),
        (lambda tf, x, v: tf.Fill([5], tf.scalar(1, x)), "tensor<5xf32>"),
        (lambda tf, x, v: tf.ReadVariableOp(v), "tensor<4xi32>"),
        (lambda tf, x, v: tf.op("Unpack", x, count=2).results[1], "tensor<?x3xf32>"),
        (lambda tf, x, v: tf.Neg(x, type=TensorType(None, F32)), "tensor<*xf32>"),
        (lambda tf, x, v: tf.Sum(x, [7]), "tensor<*xf32>"),
    ],
)
def test_infers_the_type(tf, build, expected):
    assert str(build(tf, *tf.builder.block.arguments).type) == expected


def test_leaves_no_other_use(tf):
    x = tf.builder.block.arguments[0]
    assert [tf.Neg(x).op] == x.users()


def test_writes_defaults_unless_told_not_to(tf):
    x = tf.builder.block.arguments[0]
    bare = OpBuilder(TF, tf.builder, {"device": StringAttr("/CPU:0")}, writes_defaults=False)
    assert list(tf.Sum(x, [0]).op.attributes) == ["keep_dims"]
    total = bare.Sum(x, [0])
    assert (list(total.op.attributes), total.type.shape) == (["device"], (None, 3))


def test_refuses_a_misspelled_op(tf):
    with pytest.raises(AttributeError, match="has no op 'Mull'"):
        tf.Mull()
