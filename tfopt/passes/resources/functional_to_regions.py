"""Turn control flow that names functions into control flow whose regions call them.

    "tf.If"(%p, %x) {then_branch = @t, ...}   =>   "tf.IfRegion"(%p) ({ call @t(%x) ... }, { ... })

Nothing is inlined, and no function is changed or removed. In a model the calls are partitioned calls, which
stay valid when shape inference refines their operands.
"""

from collections.abc import Sequence

from tfopt.dialects.tf.cast_insertion import cast_to
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.ir import (
    I1,
    NO_ATTRIBUTES,
    Attribute,
    Attributes,
    Block,
    Builder,
    Operation,
    Region,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    Value,
    functions,
)
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.interfaces import callee_references, is_functional_control_flow, is_loop
from tfopt.passes.resources.control_flow import (
    GENERATOR_PARTS,
    carried_attributes,
    generator_attributes,
)
from tfopt.rewrite.rewriter import inherited_attributes

_BOOLEAN = TensorType((), I1)


def run(module: Operation, *, allow_passthrough_args: bool = False) -> bool:
    symbols = SymbolTables()
    datasets = ["tf.GeneratorDataset"] if allow_passthrough_args else []
    ops = [op for op in module.walk() if is_functional_control_flow(op) or op.name in datasets]
    for op in ops:
        convert_to_regions(op, symbols, allow_passthrough_args)
    return bool(ops)


def convert_to_regions(op: Operation, symbols: SymbolTables, passes_arguments: bool = False) -> Operation:
    """Replace one op by its region form, and return that."""
    found = [symbols.function(op, reference) for reference in _references(op)]
    callees = [callee for callee in found if callee]
    if len(callees) < len(found):
        raise op.op_error("failed to convert to region form")
    if is_loop(op):
        return _convert_loop(op, callees, passes_arguments)
    if op.name == "tf.GeneratorDataset":
        attributes = inherited_attributes(op) | generator_attributes(op)
        return _replace(op, op.operands, attributes, [_calling(op, each) for each in callees])
    return _convert_branches(op, callees)


def _references(op: Operation) -> Sequence[Attribute | None]:
    if op.name == "tf.GeneratorDataset":
        return [op.attr(f"{part}_func") for part in GENERATOR_PARTS]
    return callee_references(op)


def _convert_branches(op: Operation, callees: list[Operation]) -> Operation:
    selector, *inputs = op.operands
    names = {}
    if op.name == "tf.If":
        selector = _as_boolean(Builder.before(op), selector, inherited_attributes(op))
        for branch, callee in zip(("then", "else"), callees, strict=True):
            names[f"_{branch}_func_name"] = StringAttr(functions.name_of(callee))
    blocks = [_calling(op, callee, inputs) for callee in callees]
    return _replace(op, [selector], NO_ATTRIBUTES | names | carried_attributes(op), blocks)


def _convert_loop(op: Operation, callees: list[Operation], passes_arguments: bool) -> Operation:
    condition, body = (_calling(op, callee) for callee in callees)
    end = condition.terminator
    verdict = _as_boolean(Builder.before(end), end.operands[0], NO_ATTRIBUTES)
    end.set_operands([verdict, *(condition.arguments if passes_arguments else ())])
    return _replace(op, op.operands, carried_attributes(op), [condition, body])


def _calling(op: Operation, callee: Operation, captured: Sequence[Value] | None = None) -> Block:
    """A block that yields what `callee` makes of captured values, or else of the block's own arguments."""
    type = functions.type_of(callee)
    block = Block(type.inputs if captured is None else (), op.where)
    builder = Builder(block, where=op.where)
    inputs = block.arguments if captured is None else captured
    symbol = SymbolRefAttr(functions.name_of(callee))
    if is_in_model(op):
        name = "tf.PartitionedCall" if op.flag("is_stateless") else "tf.StatefulPartitionedCall"
        call = builder.op(name, inputs, type.results, call_attributes(symbol))
    else:
        arguments = [cast_to(builder, *pair) for pair in zip(inputs, type.inputs, strict=True)]
        call = builder.op("func.call", arguments, type.results, {"callee": symbol})
    builder.op("tf.Yield", call.results)
    return block


def _as_boolean(builder: Builder, value: Value, attributes: Attributes) -> Value:
    return value if value.type is _BOOLEAN else builder.value("tf.ToBool", [value], _BOOLEAN, attributes)


def _replace(
    op: Operation, operands: Sequence[Value], attributes: Attributes, blocks: list[Block]
) -> Operation:
    regions = [Region([block]) for block in blocks]
    new = Builder.before(op).op(f"{op.name}Region", operands, op.result_types, attributes, regions)
    op.replace_with(new.results)
    return new
