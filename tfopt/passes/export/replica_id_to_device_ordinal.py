"""Tell each embedding enqueue op which TPU it feeds, from the replica that it belongs to.

    "tf.EnqueueTPUEmbeddingRaggedTensorBatch"(...)
        {device_ordinal = -1, _xla_replica_id = 5}      =>      {device_ordinal = 1}       (with 4 TPUs)

An op that is the only one in its function gets 0. Ordinals other than -1 stay.
"""

from tfopt.dialects.tf.tpu_names import ENQUEUES
from tfopt.ir import Operation
from tfopt.ir.symbols import nearest_module
from tfopt.passes.device.assignment import devices_of

REPLICA_ID = "_xla_replica_id"
_ORDINAL = "device_ordinal"


def run(function: Operation) -> bool:
    module = nearest_module(function)
    ops = [op for op in function.walk(*ENQUEUES) if op.has_attr(_ORDINAL) and op.has_attr(REPLICA_ID)]
    tpus = sum(device.type == "TPU" for device in devices_of(module)) if module and ops else 0
    for op in ops if tpus else ():
        if op.integer(_ORDINAL) == -1:
            replica = op.integer(REPLICA_ID)
            if replica is None or replica < 0:
                raise op.op_error(f"needs a '{REPLICA_ID}' that is an integer, and not negative")
            op.set_attr(_ORDINAL, replica % tpus if len(ops) > 1 else 0)
    return bool(tpus)
