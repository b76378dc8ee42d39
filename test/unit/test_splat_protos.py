"""A large splat, or a long last run, takes one element in a TensorProto, and is read back whole."""

import pytest

from tfopt.ir import F16, F32, I1, I64, STRING, ComplexType, DenseAttr, DenseStringAttr, TensorType
from tfopt.protos.schema import new
from tfopt.protos.tensors import set_tensor, to_constant


@pytest.mark.parametrize("element", [F16, F32, I1, I64, ComplexType(F32)], ids=str)
@pytest.mark.parametrize("value", [0, 1])
def test_a_large_splat_is_stored_once(element, value):
    splat = DenseAttr.of(TensorType([1000, 1000], element), [value])
    tensor = new("TensorProto")
    set_tensor(tensor, splat)
    assert tensor.ByteSize() < 100
    assert to_constant(tensor) is splat


@pytest.mark.parametrize("element", [F16, F32, I1, I64, ComplexType(F32), STRING], ids=str)
@pytest.mark.parametrize("head", [[1], [0, 1, 0, 1], [1] * 6000])
def test_a_long_last_run_is_stored_once(element, head):
    values = head + [0] * (10_000 - len(head))
    type = TensorType([10_000], element)
    if element is STRING:
        constant = DenseStringAttr(type, [b"%d" % value for value in values])
    else:
        constant = DenseAttr.of(type, values)
    tensor = new("TensorProto")
    set_tensor(tensor, constant)
    assert (tensor.ByteSize() < 100) == (len(head) < 10)
    assert to_constant(tensor) is constant
