"""Gather the ops that share a `_replication_info` into a cluster, inside a replicate if there are replicas.

    "tf.TPUReplicateMetadata"() {num_replicas = 2}           %out:2 = tf_device.replicate([%a, %b] as %in) {
    %in = "tf.TPUReplicatedInput"(%a, %b)                      %0 = "tf_device.cluster"() ({
    %y = "tf.Relu"(%in) {_replication_info = "c"}      =>        %y = "tf.Relu"(%in)
    %out:2 = "tf.TPUReplicatedOutput"(%y)                        tf_device.return %y })
                                                               tf_device.return %0 }

The cluster takes the place of its last op, and the attributes of the metadata. Other ops that need its
results or its effects move after it. Constants lose their attributes, and so stay outside.
"""

from collections.abc import Sequence

from tfopt.analysis.dependencies import Dependencies, in_block_order, move_after
from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf.replication import COMPILE_DEVICE_TYPE, REPLICATION_INFO, check_replication
from tfopt.dialects.tf.tpu_names import METADATA
from tfopt.dialects.tf_device import CLUSTER
from tfopt.dialects.tf_device.launches import wrap_ops
from tfopt.ir import Block, Builder, Operation
from tfopt.ir.functions import functions_in
from tfopt.passes.clustering.cleanup_cluster_attributes import forget_placement
from tfopt.passes.clustering.tpu_cluster_formation.followers import followers_of
from tfopt.passes.clustering.tpu_cluster_formation.replicating import erase_boundaries, replicate


def run(module: Operation) -> bool:
    for constant in module.walk("tf.Const"):
        constant.attributes = constant.attributes.only("value")
    effects = SideEffects(module)
    for function in functions_in(module):
        if len(function.regions[0].blocks) != 1:
            raise function.op_error("Expecting a single block function")
        if function.walk(METADATA):
            _form_clusters(function.body, Dependencies(Ordering(effects, function)))
        else:
            _require_single_blocks(function)
        erase_boundaries(function)
    return True


def _require_single_blocks(root: Operation) -> None:
    for op in root.walk():
        if any(len(region.blocks) != 1 for region in op.regions):
            raise op.op_error("Expected single block region")


def _form_clusters(body: Block, dependencies: Dependencies) -> None:
    """Cluster the outermost blocks that have metadata."""
    pending = [body]
    while pending:
        block = pending.pop()
        if metadata := _take_metadata(block):
            _form_in_block(block, metadata, dependencies)
            continue
        for op in reversed(block.ops()):
            if any(len(region.blocks) != 1 for region in op.regions):
                raise op.op_error("Expected single block region")
            pending += [region.entry for region in reversed(op.regions)]


def _take_metadata(block: Block) -> dict[str, Operation]:
    found: dict[str, Operation] = {}
    for op in block:
        if op.name == METADATA:
            name = op.string(REPLICATION_INFO)
            if not name:
                raise op.error(f"requires '{REPLICATION_INFO}' string attribute")
            if found.setdefault(name, op) is not op:
                raise op.error(
                    f"multiple TPUReplicateMetadata ops with the same '{REPLICATION_INFO}' "
                    f"attribute '{name}' found"
                )
            op.erase()
    return found


def _form_in_block(block: Block, metadata: dict[str, Operation], dependencies: Dependencies) -> None:
    parent = block.parent
    assert parent is not None
    types = sorted({op.string(COMPILE_DEVICE_TYPE, "") for op in block} - {""})
    if len(types) > 1:
        raise parent.error(
            f"found different '{COMPILE_DEVICE_TYPE}' attribute values ({','.join(types)}) in same block "
            "which is not supported"
        )
    groups: dict[str, list[Operation]] = {}
    for op in block:
        check_replication(op)
        if op.string(COMPILE_DEVICE_TYPE) == "TPU" and op.next is not None:
            groups.setdefault(op.string(REPLICATION_INFO, ""), []).append(op)
    for name, members in groups.items():
        if name in metadata:
            _form_cluster(in_block_order(members), metadata[name], dependencies)
        else:
            parent.warn(
                f"TPUReplicateMetadata for associated '{REPLICATION_INFO}' attribute '{name}' is missing"
            )


def _form_cluster(members: Sequence[Operation], metadata: Operation, dependencies: Dependencies) -> None:
    followers = followers_of(members, dependencies)
    attributes = metadata.attributes.without("name", "num_replicas")
    cluster = wrap_ops(members, Builder.before(members[-1]), CLUSTER, attributes)
    move_after(followers, cluster)
    for op in cluster.regions[0].walk():
        forget_placement(op)
    dependencies.combine(members, replicate(cluster, metadata.integer("num_replicas", 1)))
