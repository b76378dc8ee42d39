"""Clusters, launches and replication; and small questions about valid ops of them."""

from collections.abc import Sequence

from tfopt.ir import Operation, Value
from tfopt.opdefs import Dialect
from tfopt.opdefs.rows import OPERAND_SEGMENTS

TF_DEVICE = Dialect("tf_device", package=__name__, is_inlinable=True)


def replica_count(replicate: Operation) -> int:
    return replicate.integer("n", 1)


def _replicated_count(replicate: Operation) -> int:
    return (replicate.integers(OPERAND_SEGMENTS) or [len(replicate.operands)])[0]


def replicated_inputs(replicate: Operation) -> list[Sequence[Value]]:
    """For each replicated block argument, its operands: one a replica."""
    count = replica_count(replicate)
    return [replicate.operands[at : at + count] for at in range(0, _replicated_count(replicate), count)]


def packed_inputs(replicate: Operation) -> Sequence[Value]:
    """The operands that all replicas share. Their block arguments follow the replicated ones."""
    return replicate.operands[_replicated_count(replicate) :]


def is_packed(replicate: Operation, argument: int) -> bool:
    return argument * replica_count(replicate) >= _replicated_count(replicate)


def operands_of_argument(replicate: Operation, argument: int) -> Sequence[Value]:
    """What feeds the block argument of that index: one operand a replica, or just one if it is packed."""
    count, replicated = replica_count(replicate), _replicated_count(replicate)
    if is_packed(replicate, argument):
        return [replicate.operands[replicated + argument - replicated // count]]
    return replicate.operands[argument * count : (argument + 1) * count]
