"""Warn of what the bridge does not support in a TensorFlow 1 graph.

    tf_executor.Switch %x, %p      =>      warning:  is v1 control flow op which is not supported ...

It also warns of an infeed that is placed on `TPU_REPLICATED_CORE:0`. Nothing is changed, and nothing fails.
"""

from tfopt.ir import Operation

INFEED = "tf.InfeedDequeueTuple"
_UNSUPPORTED_CORE = "TPU_REPLICATED_CORE:0"


def run(module: Operation) -> bool:
    for infeed in module.walk(INFEED):
        if _UNSUPPORTED_CORE in infeed.string("device", ""):
            infeed.warn(
                f"{_UNSUPPORTED_CORE} device is not supported for op = {INFEED} in TF2XLA MLIR Bridge"
            )
    for graph in module.walk("tf_executor.graph", post_order=True):
        for op in graph.body:
            if op.name not in ("tf_executor.island", "tf_executor.fetch"):
                op.warn(" is v1 control flow op which is not supported in TF2XLA MLIR Bridge.")
                break
    return False
