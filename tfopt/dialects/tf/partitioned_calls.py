"""The two ops by which TensorFlow 2 calls a function."""

from tfopt.ir import Attribute, DictAttr, StringAttr

PARTITIONED_CALLS = ("tf.PartitionedCall", "tf.StatefulPartitionedCall")


def call_attributes(callee: Attribute) -> DictAttr:
    """Those of a new partitioned call."""
    empty = StringAttr("")
    return DictAttr({"config": empty, "config_proto": empty, "executor_type": empty, "f": callee})
