"""The versions of a GraphDef, and the module that carries them."""

from collections.abc import Iterable

from tfopt.dialects.tf.signatures import CURRENT_PRODUCER
from tfopt.ir import I32, ArrayAttr, Block, DictAttr, IntegerAttr, Operation, Region
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError

LAST_VERSION_WITHOUT_SCALAR_PLACEHOLDERS = 21
"""Up to this producer, a placeholder of any shape was written as a scalar."""


def check_versions(graph_def: Message) -> None:
    """Refuse a graph which says that a reader of our version would misread it."""
    if (needed := graph_def.versions.min_consumer) > CURRENT_PRODUCER:
        raise StatusError(
            f"The graph has min_consumer version {needed}, and tfopt reads graphs up to version "
            f"{CURRENT_PRODUCER}. It needs a later tfopt."
        )


def create_module(graph_def: Message, ops: Iterable[Operation]) -> Operation:
    """A module of these ops, with the graph's versions."""
    block = Block()
    for op in ops:
        block.append(op)
    attributes = {"tf.versions": _versions(graph_def.versions)}
    return Operation("builtin.module", attributes=attributes, regions=[Region([block])])


def _versions(proto: Message) -> DictAttr:
    versions = {
        "bad_consumers": ArrayAttr.of_integers(proto.bad_consumers, I32),
        "min_consumer": IntegerAttr(proto.min_consumer, I32),
        "producer": IntegerAttr(proto.producer, I32),
    }
    return DictAttr(versions)
