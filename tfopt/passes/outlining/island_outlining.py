"""Move the ops of each island that holds a TPU computation into a function of a nested module.

    tf_executor.island {                          tf_executor.island wraps "tf.PartitionedCall"(%x)
      "tf.TPUReplicateMetadata"()          =>       <{f = @_tpu_v1_compat_outlined::@...}>
      ... %x ... }

The functions that those ops name move too. Functions with `_skip_island_outlining` keep their islands.
"""

from collections.abc import Iterator

from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.dialects.tf.replication import COMPILE_DEVICE_TYPE, REPLICATION_INFO
from tfopt.dialects.tf.tpu_names import METADATA
from tfopt.ir import ArrayAttr, Block, Builder, Operation, Region, StringAttr, SymbolRefAttr, functions
from tfopt.ir.symbols import MODULE, SymbolTable
from tfopt.passes.outlining.regions import outline_body
from tfopt.rewrite.rewiring import Rewirer

_NESTED = "_tpu_v1_compat_outlined"
_SKIP = "_skip_island_outlining"


def run(module: Operation) -> bool:
    outer = SymbolTable(module)
    if present := outer.lookup(_NESTED):
        raise present.op_error("unexpected already present outlined module.")
    islands = list(filter(_holds_computation, module.walk("tf_executor.island", post_order=True)))
    attributes = module.attributes | {"sym_name": StringAttr(_NESTED)}
    nested = Builder(module.body, where=module.where).op(MODULE, (), (), attributes, [Region([Block()])])
    inner, rewirer = SymbolTable(nested), Rewirer()
    for index, island in enumerate(islands):
        _outline(island, f"{_NESTED}_func{index}", inner, rewirer)
    _move_callees(outer, inner)
    for op in module.body:
        if op.name == "func.func":
            op.remove_attr(_SKIP)
    return True


def _holds_computation(island: Operation) -> bool:
    function = island.enclosing("func.func")
    if function is not None and function.flag(_SKIP):
        return False
    return any(
        op.name == METADATA
        or (op.string(COMPILE_DEVICE_TYPE) == "TPU" and op.string(REPLICATION_INFO) is None)
        for op in island.body
    )


def _outline(island: Operation, name: str, inner: SymbolTable, rewirer: Rewirer) -> None:
    function, captured = outline_body(island, name, len(island.results) - 1, rewirer)
    function.set_attr("sym_visibility", "nested")
    callee = SymbolRefAttr(_NESTED, [inner.insert(function)])
    island.regions[0].set_blocks([Block()])
    builder = Builder(island.body, where=island.where)
    types = functions.type_of(function).results
    call = builder.op("tf.PartitionedCall", captured, types, call_attributes(callee))
    builder.op("tf_executor.yield", call.results)


def _move_callees(outer: SymbolTable, inner: SymbolTable) -> None:
    pending = inner.module.body.ops()
    for function in pending:
        for op in function.walk(post_order=True):
            for name in _flat_references(op):
                if name not in inner:
                    callee = outer.function(name)
                    if callee is None:
                        raise op.error(f'Cannot find function "{name}"')
                    outer.remove(callee)
                    inner.insert(callee)
                    pending.append(callee)


def _flat_references(op: Operation) -> Iterator[str]:
    for attribute in op.attributes.values():
        for item in attribute if isinstance(attribute, ArrayAttr) else [attribute]:
            if isinstance(item, SymbolRefAttr) and not item.nested:
                yield item.name
