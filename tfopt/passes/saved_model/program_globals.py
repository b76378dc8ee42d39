"""What the two lowerings to `ml_program` share: making globals, and turning accesses into theirs."""

from tfopt.dialects.ml_program import GLOBAL, LOAD, STORE
from tfopt.dialects.ml_program.ops import type_of_global
from tfopt.dialects.tf.cast_insertion import cast_to
from tfopt.dialects.tf.variable_names import READ, WRITE
from tfopt.ir import Attribute, Attributes, Builder, Operation, StringAttr, SymbolRefAttr, Where, functions
from tfopt.opdefs.type_rules import shapes_compatible


def new_global(name: str, visibility: str, attributes: Attributes, where: Where) -> Operation:
    own: dict[str, Attribute] = {"sym_name": StringAttr(name), "sym_visibility": StringAttr(visibility)}
    return Operation(GLOBAL, attributes={**attributes, **own}, where=where)


def accesses_in(scope: Operation) -> list[Operation]:
    """All reads, and then all writes."""
    return [*scope.walk(READ), *scope.walk(WRITE)]


def lower_access(access: Operation, symbol: Operation) -> None:
    """Replace a read by a load or a write by a store, with a cast if the global has another type."""
    builder, type = Builder.before(access), type_of_global(symbol)
    attributes = {"global": SymbolRefAttr(functions.name_of(symbol))}
    accessed = access.result.type if access.name == READ else access.operands[1].type
    if not shapes_compatible(accessed.shape, type.shape):
        raise access.op_error(f"takes a variable of type '{type}' for one of type '{accessed}'")
    if access.name == WRITE and not symbol.has_attr("is_mutable"):
        raise access.op_error("writes a global tensor that is not mutable")
    if access.name == READ:
        access.replace_with([cast_to(builder, builder.value(LOAD, (), type, attributes), access.result.type)])
    else:
        builder.op(STORE, [cast_to(builder, access.operands[1], type)], (), attributes)
        access.erase()
