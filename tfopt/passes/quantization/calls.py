"""The `tf.PartitionedCall` that these passes make."""

from tfopt.ir import Attribute, DictAttr, StringAttr


def call_attributes(callee: Attribute) -> DictAttr:
    empty = StringAttr("")
    return DictAttr({"config": empty, "config_proto": empty, "executor_type": empty, "f": callee})
