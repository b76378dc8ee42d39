"""Turning the body of an op into a function of what it captures."""

from tfopt.dialects.tf.cast_insertion import restore_operand_types
from tfopt.dialects.tf.tpu_names import OUTLINED_NAME
from tfopt.dialects.tf_device.launches import returned_by
from tfopt.ir import Builder, FunctionType, Operation, Region, SymbolRefAttr, Value, functions
from tfopt.ir.symbols import SymbolTables, nearest_module
from tfopt.rewrite.rewiring import Rewirer


def outline_body(op: Operation, name: str, count: int, rewirer: Rewirer) -> tuple[Operation, list[Value]]:
    """Empty the op's region into a private function, in no module yet, that gives its first `count` results.

    Return the function, and the values to call it with.
    """
    region, block = op.regions[0], op.body
    captured = region.captured_values()
    arguments = {value: block.add_argument(value.type, op.where) for value in captured}
    rewirer.replace_in(region.walk(), arguments)
    end = block.terminator
    returned = Builder.before(end).op("func.return", end.operands)
    end.erase()
    type = FunctionType(block.argument_types, op.result_types[:count])
    restore_operand_types(returned, type.results)
    return functions.create(name, type, Region(region.take_blocks()), op.where, private=True), captured


def outline_all(module: Operation, name: str) -> bool:
    """Replace each op of this name, a cluster or a launch, by the op that names a function instead."""
    symbols, rewirer = SymbolTables(), Rewirer()
    ops = module.walk(name, post_order=True)
    for op in ops:
        returned_by(op)
        table = symbols.of(nearest_module(op) or module)
        function, captured = outline_body(op, op.string(OUTLINED_NAME) or "_func", len(op.results), rewirer)
        attributes = op.attributes.without(OUTLINED_NAME) | {"func": SymbolRefAttr(table.insert(function))}
        op.replace_with(Builder.before(op).op(f"{name}_func", captured, op.result_types, attributes).results)
    return bool(ops)
