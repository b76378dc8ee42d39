"""Remove from the ops of clusters, and of the functions that they call, what the cluster now says for them.

    "tf.Relu"(%x) {_replication_info = "c", _class = ["loc:@v"], device = "/device:TPU:0"}  =>   "tf.Relu"(%x)

The device of a launch stays, and so does one that names a logical core. A function that two clusters call
gets an error, which does not stop the run.
"""

from tfopt.analysis.calls import defined_callee
from tfopt.dialects.tf.device_lists import listed_devices
from tfopt.dialects.tf.replication import COMPILE_DEVICE_TYPE, REPLICATION_INFO
from tfopt.dialects.tf_device import CLUSTER, LAUNCH
from tfopt.dialects.tf_device.launches import is_on_core
from tfopt.ir import Operation, report
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.interfaces import is_call


def run(module: Operation) -> bool:
    listed_devices(module)
    clusters = module.walk(CLUSTER, post_order=True)
    symbols = SymbolTables()
    pending = [(call, cluster) for cluster in clusters for call in _clean(cluster)]
    owners: dict[Operation, Operation] = {}
    while pending:
        call, cluster = pending.pop()
        function = defined_callee(call, symbols)
        if function is None:
            continue
        if function not in owners:
            owners[function] = cluster
            pending += [(inner, cluster) for inner in _clean(function)]
        elif owners[function] is not cluster:
            report(function.op_error("The same function is reachable from multiple TPU Clusters."))
    return bool(clusters)


def forget_placement(op: Operation) -> None:
    """Remove the attributes that put an op into a cluster and on a device."""
    op.remove_attr(REPLICATION_INFO, COMPILE_DEVICE_TYPE)
    if op.string("device") is not None and op.name != LAUNCH and not is_on_core(op):
        op.remove_attr("device")


def _clean(scope: Operation) -> list[Operation]:
    """Clean the ops inside, and return the calls among them."""
    ops = [op for op in scope.regions[0].walk(post_order=True) if op.name != CLUSTER]
    for op in ops:
        forget_placement(op)
        op.remove_attr("_class")
    return list(filter(is_call, ops))
