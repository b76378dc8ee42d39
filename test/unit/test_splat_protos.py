"""A large splat takes one element in a TensorProto, and is read back whole."""

import pytest

from tfopt.ir import F16, F32, I1, I64, ComplexType, DenseAttr, TensorType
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
