"""Tell each embedding enqueue whether its layer is trained, which it is if the function sends it gradients.

    "tf.EnqueueTPUEmbeddingSparseTensorBatch"(..., %mode)          %train = "tf.Const"() {value = "train"}
      {_tpu_embedding_layer = "a"}                          =>     "tf.EnqueueTPU..."(..., %train)
    "tf.SendTPUEmbeddingGradients"(...) {_tpu_embedding_layer = "a"}

The mode of the others is `inference`. The ops lose `_tpu_embedding_layer`.
"""

from tfopt.dialects.tf.tpu_names import OUTSIDE_COMPILATION
from tfopt.ir import STRING, Builder, DenseStringAttr, Operation, TensorType
from tfopt.passes.outside_compilation.marks import EMBEDDING_OPS, RECEIVE_ACTIVATIONS, SEND_GRADIENTS

_LAYER = "_tpu_embedding_layer"


def run(function: Operation) -> bool:
    enqueues: dict[str, Operation] = {}
    receives: dict[str, Operation] = {}
    sends: dict[str, Operation] = {}
    for op in function.walk(*EMBEDDING_OPS):
        if (layer := op.string(_LAYER)) is not None:
            by_layer = {RECEIVE_ACTIVATIONS: receives, SEND_GRADIENTS: sends}.get(op.name, enqueues)
            if by_layer.setdefault(layer, op) is not op:
                raise op.op_error(
                    "found duplicate TPU embedding ops potentially from multiple TPUEmbedding layers"
                )
            op.remove_attr(_LAYER)
    if len(enqueues) != len(receives):
        raise function.error(
            f"expects the number of embedding enqueue ops to match the number of '{RECEIVE_ACTIVATIONS}' ops"
        )
    for layer, enqueue in enqueues.items():
        if layer not in receives:
            raise enqueue.op_error(f"must have a corresponding '{RECEIVE_ACTIVATIONS}' op")
        text = DenseStringAttr(TensorType((), STRING), [b"train" if layer in sends else b"inference"])
        mode = Builder.before(enqueue).const(text)
        mode.op.attributes |= enqueue.attributes.only(OUTSIDE_COMPILATION)
        enqueue.set_operand(-1, mode)
    return bool(enqueues or sends)
