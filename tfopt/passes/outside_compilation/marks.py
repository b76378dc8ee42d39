"""The marks that send an op to the host, and small questions that the passes on them share."""

from tfopt.dialects.tf.tpu_names import ENQUEUES, OUTSIDE_COMPILATION
from tfopt.ir import Operation, TensorType, Type, Value
from tfopt.opdefs.type_rules import is_handle

MAPPED = "_xla_map_outside_compilation"

RECEIVE_ACTIVATIONS = "tf.RecvTPUEmbeddingActivations"
SEND_GRADIENTS = "tf.SendTPUEmbeddingGradients"
EMBEDDING_OPS = (RECEIVE_ACTIVATIONS, SEND_GRADIENTS, *ENQUEUES)


def is_marked(op: Operation) -> bool:
    return op.has_attr(OUTSIDE_COMPILATION)


def is_host_bound(op: Operation) -> bool:
    """Whether the op is marked, or is inside one that is."""
    return is_marked(op) or any(map(is_marked, op.ancestors()))


def operands_within(op: Operation) -> list[Value]:
    """The operands of the ops nested in `op`, and then its own."""
    return [operand for inner in op.walk(post_order=True) for operand in inner.operands]


def producers_beside(op: Operation) -> list[Operation]:
    """The other ops of its block whose results the op uses, at any depth."""
    producers = (operand.op for operand in operands_within(op))
    return [producer for producer in producers if producer is not None and producer.block is op.block]


def is_sendable(type: Type) -> bool:
    """Whether a value of this type can pass between the host and the device."""
    return not type.is_tf("resource") and not type.is_tf("string")


def is_dynamic(type: Type) -> bool:
    """Whether the compiler would have to ask the host for the shape of the value, or of what it holds."""
    if not isinstance(type, TensorType):
        return False
    if type.static_shape is None:
        return True
    return is_handle(type) and (not type.subtypes or any(map(is_dynamic, type.subtypes)))
