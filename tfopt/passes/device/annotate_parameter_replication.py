"""Mark the parameters of a TPU function that are the same on every replica.

    tf_device.replicate([%a, %b] as %x: ...) {
      "tf_device.cluster_func"(%x, %outer) {func = @f}
    }                                                       =>      the second argument of @f gets the mark

That is so for what comes from outside the replicate, or from one of its mirrored variables, by way of any
`tf.Identity` and `tf.ReadVariableOp`. Marks are only ever added.
"""

from tfopt.analysis.calls import callee_of
from tfopt.dialects.tf.identities import Sources
from tfopt.dialects.tf_device import CLUSTER_FUNC, REPLICATE, mirrored_indices
from tfopt.ir import TRUE, Argument, Operation, Value, functions
from tfopt.ir.symbols import SymbolTables

_MARK = {"mhlo.is_same_data_across_replicas": TRUE}


def run(module: Operation) -> bool:
    symbols = SymbolTables()
    sources = Sources(identity_n=False, reads=True)
    marked: dict[Operation, set[int]] = {}
    for call in module.walk(CLUSTER_FUNC):
        replicate = call.enclosing(REPLICATE)
        callee = callee_of(call, symbols)
        if replicate and callee:
            mirrored = mirrored_indices(replicate)
            marked.setdefault(callee, set()).update(
                index
                for index, operand in enumerate(call.operands)
                if _is_shared(sources.of(operand), replicate, mirrored)
            )
    for callee, indices in marked.items():
        old = enumerate(functions.argument_attributes(callee))
        if indices:
            functions.set_argument_attributes(
                callee, [each | _MARK if i in indices else each for i, each in old]
            )
    return any(marked.values())


def _is_shared(source: Value, replicate: Operation, mirrored: frozenset[int]) -> bool:
    if isinstance(source, Argument) and source.block is replicate.body:
        return source.index in mirrored
    return not replicate.regions[0].defines(source)
