"""What the TPU passes share about launches and replicates."""

from collections.abc import Sequence

from tfopt.dialects.tf_executor import wrapped_op
from tfopt.ir import NO_ATTRIBUTES, Block, Builder, DictAttr, Operation, Region, StringAttr, Where

LAUNCH = "tf_device.launch"
REPLICATE = "tf_device.replicate"
FIRST_CORE = "TPU_REPLICATED_CORE_0"


def virtual_devices(replicate: Operation) -> DictAttr:
    """Each alias that ops in the replicate may be placed on, with its device for each replica."""
    return replicate.attr("devices", DictAttr) or NO_ATTRIBUTES


def launched(op: Operation | None, names: Sequence[str]) -> Operation | None:
    """The op that `op` wraps, if `op` is a launch and that has one of these names."""
    inner = wrapped_op(op) if op is not None and op.name == LAUNCH else None
    return inner if inner is not None and inner.name in names else None


def wrap_in_launch(op: Operation, device: str, where: Where | None = None) -> None:
    """Put a launch in the place of `op`, with `op` inside it. It is located at `where`, or where `op` is."""
    block = Block()
    launch = Builder.before(op, where).op(
        LAUNCH, (), op.result_types, {"device": StringAttr(device)}, [Region([block])]
    )
    for inner, outer in zip(op.results, launch.results, strict=True):
        inner.replace_uses(outer)
    block.append(op)
    Builder.after(op, where).op("tf_device.return", op.results)


def mirrored_indices(replicate: Operation) -> frozenset[int]:
    """The block arguments that are variables with the same value on every replica."""
    return frozenset(replicate.integers("_mirrored_variable_indices") or ())
