"""Remove every identity from TPU computations: clusters, and the functions that their calls reach.

    "tf_device.cluster"() ({                      "tf_device.cluster"() ({
      %0 = "tf.Identity"(%a)              =>        tf_device.return %a
      tf_device.return %0                         })
    })

Attributes and devices are not looked at. One that changes a type stays for the users that need that type,
such as a return, and so does one that reads a reference. A function is edited even if code outside any
cluster calls it too. The branches of `tf.If` and the like are not calls, so they are left alone.
"""

from tfopt.analysis.calls import reachable_functions
from tfopt.dialects.tf.identities import IDENTITIES, remove_where_valid
from tfopt.dialects.tf_device import CLUSTER
from tfopt.ir import Operation
from tfopt.passes.definition import Rewired


def run(module: Operation) -> Rewired | bool:
    clusters = [op for op in module.walk(CLUSTER) if op.enclosing(CLUSTER) is None]
    scopes = clusters + reachable_functions(clusters)
    identities = dict.fromkeys(op for scope in scopes for op in scope.walk(*IDENTITIES))
    users = [user for op in identities for user in op.users()]
    for op in identities:
        remove_where_valid(op)
    return Rewired(users) if clusters else False
