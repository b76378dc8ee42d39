"""Do what `-tf-device-decompose-resource-ops` does, in clusters and in the functions that those reach.

    "tf_device.cluster"() ({                        "tf_device.cluster"() ({
      "tf.AssignAddVariableOp"(%v, %x)      =>        a read, an addition and a write

Constants in a cluster stay where they are. A function that is reached is changed for all its callers.
"""

from tfopt.analysis.references import functions_reached_from
from tfopt.dialects.tf_device import CLUSTER
from tfopt.ir import Operation
from tfopt.ir.functions import functions_in
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.variables import decompose_resource_ops
from tfopt.rewrite.driver import apply_in_sweeps


def run(module: Operation) -> bool:
    clusters = module.walk(CLUSTER)
    reached = set(functions_reached_from(clusters, SymbolTable(module)))
    for function in functions_in(module):
        if function in reached:
            decompose_resource_ops.run(function)
        else:
            for cluster in function.walk(CLUSTER, post_order=True):
                apply_in_sweeps(cluster, decompose_resource_ops.RULES)
    return bool(clusters)
