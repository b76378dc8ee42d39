"""Replace each `tf_device.cluster_func` by a `tf.XlaLaunch`, which compiles its callee and runs it.

    "tf_device.cluster_func"(%variable, %x) {func = @f}    =>    "tf.XlaLaunch"(%x, %variable) {function = @f}

A launch takes its resources last, so the callee's arguments move likewise, with their attributes. If any
other op names the callee, that happens in a copy.
"""

from tfopt.analysis.resource_aliases import resources_among
from tfopt.dialects.tf_device import CLUSTER_FUNC
from tfopt.ir import I32, Builder, DenseArrayAttr, Operation, SymbolRefAttr, clone, functions
from tfopt.ir.symbols import MODULE, SymbolTable, ops_in_scope, users_by_symbol
from tfopt.opdefs.rows import OPERAND_SEGMENTS
from tfopt.opdefs.type_rules import is_resource


def run(module: Operation) -> bool:
    changed = False
    for scope in module.walk(MODULE):
        clusters = [op for op in ops_in_scope(scope) if op.name == CLUSTER_FUNC]
        if clusters:
            callees = _Callees(scope)
            for cluster in clusters:
                _rewrite(cluster, callees)
            changed = True
    return changed


class _Callees:
    """Each callee, or a copy of it, with its resource arguments last."""

    def __init__(self, module: Operation) -> None:
        self._symbols = SymbolTable(module)
        self._users = users_by_symbol(module)
        self._reordered: dict[str, str] = {}

    def reordered(self, cluster: Operation) -> str:
        name = cluster.symbol("func") or ""
        if name not in self._reordered:
            callee = self._symbols.function(name)
            if callee is None or functions.is_declaration(callee):
                raise cluster.op_error("needs a callee with a body, to move its resource arguments")
            if any(user.name != CLUSTER_FUNC for user in self._users[name]):
                callee = clone(callee)
                callee.set_attr("sym_visibility", "private")
            self._reordered[name] = self._symbols.insert(callee)
            _move_resources_last(callee)
        return self._reordered[name]


def _move_resources_last(function: Operation) -> None:
    resources, attributes = resources_among(function.body.arguments), functions.argument_attributes(function)
    added = functions.add_arguments(function, [resource.type for resource in resources])
    for old, new in zip(resources, added, strict=True):
        old.replace_uses(new)
        new.where = old.location
    functions.set_argument_attributes(function, [*attributes, *(attributes[old.index] for old in resources)])
    functions.erase_arguments(function, [resource.index for resource in resources])


def _rewrite(cluster: Operation, callees: _Callees) -> None:
    resources = resources_among(cluster.operands)
    others = [operand for operand in cluster.operands if not is_resource(operand.type)]
    operands = [*others, *resources]
    is_in_order = operands == list(cluster.operands)
    kept = [name for name in cluster.attributes if name == "device" or name.startswith("_")]
    attributes = cluster.attributes.only(*kept) | {
        "function": cluster.attributes["func"] if is_in_order else SymbolRefAttr(callees.reordered(cluster)),
        OPERAND_SEGMENTS: DenseArrayAttr([0, len(others), len(resources)], I32),
    }
    launch = Builder.before(cluster).op("tf.XlaLaunch", operands, cluster.result_types, attributes)
    cluster.replace_with(launch.results)
