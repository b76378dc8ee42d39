"""Wrap in a cluster each outermost call that XLA must compile.

    %0 = "tf.PartitionedCall"(%x)                            %0 = "tf_device.cluster"() ({
      {f = @f, _xla_compile_device_type = "CPU"}      =>       %1 = "tf.PartitionedCall"(%x) {f = @f, ...}
                                                               tf_device.return %1 })

The search starts at the entry functions. The callees of the partitioned calls that it passes on the way get
`tf._noinline`.
"""

from tfopt.analysis.calls import callee_reference
from tfopt.dialects.tf.partitioned_calls import PARTITIONED_CALLS
from tfopt.dialects.tf.replication import COMPILE_DEVICE_TYPE
from tfopt.dialects.tf.tpu_names import OUTLINED_NAME
from tfopt.dialects.tf_device import CLUSTER
from tfopt.dialects.tf_device.launches import wrap_ops
from tfopt.ir import TRUE, Builder, Operation, StringAttr
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.clustering.entry_calls import is_entry_function, symbol_users_from


def run(module: Operation) -> bool:
    symbols = SymbolTable(module)
    entries = list(filter(is_entry_function, module.body))
    users = symbol_users_from(entries, symbols, set(), stops_at=_is_compiled)
    calls = [user for user in users if user.name in PARTITIONED_CALLS]
    for call in calls:
        if _is_compiled(call):
            _wrap(call)
        elif callee := symbols.function(callee_reference(call)):
            callee.set_attr("tf._noinline", True)
    return bool(calls)


def _is_compiled(op: Operation) -> bool:
    return op.name in PARTITIONED_CALLS and op.has_attr(COMPILE_DEVICE_TYPE)


def _wrap(call: Operation) -> None:
    callee = callee_reference(call)
    assert callee is not None
    attributes = {
        name: value for name, value in call.attributes.items() if name == "device" or name[:1] == "_"
    }
    attributes |= {OUTLINED_NAME: StringAttr(callee.name), "allow_soft_placement": TRUE}
    wrap_ops([call], Builder.before(call), CLUSTER, attributes, call.results)
