"""Clusters, launches and replication; and small questions about valid ops of them."""

from collections.abc import Sequence

from tfopt.ir import NO_ATTRIBUTES, DictAttr, Operation, Value
from tfopt.opdefs import Dialect
from tfopt.opdefs.rows import OPERAND_SEGMENTS

TF_DEVICE = Dialect("tf_device", package=__name__, is_inlinable=True)

CLUSTER = "tf_device.cluster"
CLUSTER_FUNC = "tf_device.cluster_func"
LAUNCH = "tf_device.launch"
LAUNCHERS = (LAUNCH, "tf_device.launch_func")
"""The ops whose `device` says where their work runs, and is required."""
PARALLEL_EXECUTE = "tf_device.parallel_execute"
RETURN = "tf_device.return"
REPLICATE = "tf_device.replicate"

MIRRORED_INDICES = "_mirrored_variable_indices"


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


def virtual_devices(replicate: Operation) -> DictAttr:
    """Each alias that ops in the replicate may be placed on, with its device for each replica."""
    return replicate.attr("devices", DictAttr) or NO_ATTRIBUTES


def mirrored_indices(replicate: Operation) -> frozenset[int]:
    """The block arguments that are variables with the same value on every replica."""
    return frozenset(replicate.integers(MIRRORED_INDICES) or ())
