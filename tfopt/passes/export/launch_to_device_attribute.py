"""Replace each `tf_device.launch` by its ops, which get its device.

    launch "/CPU:0" { "tf.Neg"(%x) }      =>      "tf.Neg"(%x) {device = "/CPU:0"}

Only `tf` ops get a device, and one that has another already is an error.
"""

from tfopt.dialects.tf.tpu_names import PARALLEL_IDS
from tfopt.dialects.tf_device import LAUNCH
from tfopt.dialects.tf_device.launches import inline_body
from tfopt.dialects.tf_executor import ISLAND
from tfopt.ir import Operation, StringAttr
from tfopt.passes.export.fanning import split_islands


def run(function: Operation, *, legacy_graph_export: bool = True) -> bool:
    launches = function.walk(LAUNCH, post_order=True)
    for launch in launches:
        for op in launch.regions[0].walk(post_order=True):
            if op.dialect == "tf":
                _place(op, launch)
        inline_body(launch)
    if not legacy_graph_export:
        split_islands(function.walk(ISLAND, post_order=True))
    return bool(launches) or not legacy_graph_export


def _place(op: Operation, launch: Operation) -> None:
    device, own = launch.string("device", ""), op.attr("device") or StringAttr("")
    if not isinstance(own, StringAttr):
        raise launch.op_error(f"inner op has bad 'device' attribute, got {own}")
    if own.value not in ("", device):
        raise launch.op_error(
            f"inner op has conflicting 'device' attribute, got '{own.value}' but expected '{device}'"
        )
    op.set_attr("device", device)
    if (ids := launch.string(PARALLEL_IDS)) is not None:
        op.set_attr(PARALLEL_IDS, ids)
