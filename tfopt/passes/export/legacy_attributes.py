"""Spell the replication attributes as TensorFlow 1 graphs do.

    {_replication_info = "cluster", _xla_compile_device_type = "TPU"}    =>    {_tpu_replicate = "cluster"}

An op that has only one of the two, or a bad value for either, is an error.
"""

from tfopt.dialects.tf.replication import COMPILE_DEVICE_TYPE, REPLICATION_INFO, check_replication
from tfopt.dialects.tf.tpu_names import TPU_REPLICATE
from tfopt.ir import Operation


def run(function: Operation) -> bool:
    changed = False
    for op in function.walk(post_order=True):
        check_replication(op)
        if (group := op.attr(REPLICATION_INFO)) is not None:
            op.remove_attr(REPLICATION_INFO, COMPILE_DEVICE_TYPE)
            op.set_attr(TPU_REPLICATE, group)
            changed = True
    return changed
