"""Lookup tables."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.queues import string_handle_shape
from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import SCALAR
from tfopt.inference.common_rules import scalar_result
from tfopt.ir import TensorType

TF.shape("AnonymousHashTable HashTableV2")(scalar_result)
TF.shape("HashTable MutableHashTable MutableHashTableOfTensors")(string_handle_shape)


@TF.shape("MutableHashTableV2 MutableHashTableOfTensorsV2")
def mutable_table_shape(op: ShapeView) -> Handle:
    value = op.shape("value_shape") if op.name == "tf.MutableHashTableOfTensorsV2" else SCALAR
    return Handle(
        SCALAR, TensorType(SCALAR, op.dtype("key_dtype")), TensorType(value, op.dtype("value_dtype"))
    )
