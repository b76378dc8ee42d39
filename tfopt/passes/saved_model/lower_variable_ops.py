"""Turn the reads and writes of variables into loads and stores of public `ml_program` globals.

    %v = "tf.VarHandleOp"() {shared_name = "v"}
    "tf.AssignVariableOp"(%v, %x)                  =>      ml_program.global_store @vars.v = %x

Handles are followed through casts and calls and into loops, and stay where they are, as global tensors do. A
variable is lowered whole or not at all. It is left alone if any other op uses it, or if one of its accesses
cannot be traced to it alone. So is a handle's variable whose first value the module does not give: an
initializer must write it, or else each read must follow a write in its block.
"""

from collections import defaultdict
from collections.abc import Hashable

from tfopt import quirks
from tfopt.analysis.references import functions_reached_from
from tfopt.dialects.ml_program import GLOBAL, VARIABLE_PREFIX
from tfopt.dialects.tf.handle_flow import handovers_of, leading_to, ops_in_functions
from tfopt.dialects.tf.handle_sources import HandleSources
from tfopt.dialects.tf.variable_names import ANONYMOUS_NAME, HANDLE, READ, WRITE, variable_key
from tfopt.dialects.tf.written_variables import other_uses
from tfopt.dialects.tf_saved_model import GLOBAL_TENSOR
from tfopt.dialects.tf_saved_model.attributes import type_in
from tfopt.ir import (
    UNIT,
    ArrayAttr,
    Attribute,
    Block,
    DenseAttr,
    FloatType,
    IntegerType,
    Operation,
    Type,
    TypeAttr,
    functions,
)
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.saved_model.bindings import global_bindings
from tfopt.passes.saved_model.initializers import initializers_of
from tfopt.passes.saved_model.program_globals import accesses_in, lower_access, new_global
from tfopt.passes.structure.sccp.derived import drop_derived_as_sccp


def run(module: Operation) -> bool:
    has_dropped = drop_derived_as_sccp(module)
    symbols, sources = SymbolTable(module), HandleSources(module)
    found = {access: sources.only(access.operands[0]) for access in accesses_in(module)}
    traced = {access: source for access, source in found.items() if source and _held_type(source)}
    kept = _shared_with_other_ops(module, traced, sources, symbols)
    if not quirks.enabled():
        kept |= _set_outside(module, traced, symbols)
    lowered: dict[Hashable, Operation] = {}
    first = module.body.first
    for access, source in traced.items():
        if (variable := _variable_of(source)) in kept:
            continue
        if variable not in lowered:
            lowered[variable] = _global_for(source, symbols, before=first)
        if access.name == WRITE:
            lowered[variable].set_attr("is_mutable", UNIT)
        lower_access(access, lowered[variable])
    return has_dropped or bool(lowered)


def _variable_of(source: Operation) -> Hashable:
    return variable_key(source) if source.name == HANDLE else source


def _held_type(source: Operation) -> Type | None:
    """None for what cannot be a global: an iterator, or a variable that is new each time."""
    if source.name == GLOBAL_TENSOR:
        return type_in(source, "type")
    is_shared = source.name == HANDLE and source.string("shared_name", "") not in ("", ANONYMOUS_NAME)
    return next(iter(source.result.type.subtypes), None) if is_shared else None


def _shared_with_other_ops(
    module: Operation, traced: dict[Operation, Operation], sources: HandleSources, symbols: SymbolTable
) -> set[Hashable]:
    """The variables that an op may use which will not be lowered."""
    ops = [op for op in ops_in_functions(module) if sources.is_live(op)]
    used = other_uses(module, (op for op in ops if op not in traced), ())
    reaching = leading_to(used, [each for op in ops for each in handovers_of(op, symbols)])
    handles = (value.op for value in reaching if value.op and value.op.name == HANDLE)
    tensors = (tensor for argument, tensor in global_bindings(module) if argument in reaching)
    return {*map(variable_key, handles), *tensors}


def _set_outside(
    module: Operation, traced: dict[Operation, Operation], symbols: SymbolTable
) -> set[Hashable]:
    """The variables of which a read may see a value that the module does not hold, such as a checkpoint's."""
    initializers = initializers_of(module)
    initializing = {*initializers, *functions_reached_from(initializers, symbols)}
    writers: dict[Hashable, dict[Block | None, Operation]] = defaultdict(dict)
    initialized = set()
    for access, source in traced.items():
        if access.name == WRITE:
            writers[_variable_of(source)].setdefault(access.block, access)
            if access.enclosing("func.func") in initializing:
                initialized.add(_variable_of(source))
    unset = set()
    for access, source in traced.items():
        if access.name == READ and not source.has_attr("value"):
            writer = writers[_variable_of(source)].get(access.block)
            if writer is None or access.is_before(writer):
                unset.add(_variable_of(source))
    return unset - initialized


def _global_for(source: Operation, symbols: SymbolTable, before: Operation | None) -> Operation:
    parts = variable_key(source) if source.name == HANDLE else (functions.name_of(source),)
    name = VARIABLE_PREFIX + ".".join(filter(None, parts))
    namesake = symbols.lookup(name)
    if quirks.enabled() and namesake is not None and namesake.name == GLOBAL:
        return namesake
    type = _held_type(source)
    assert type is not None
    value = source.attr("value") if source.has_attr("value") else _zero(type)
    attributes = {"type": TypeAttr(type)} | ({"is_mutable": UNIT} if value is None else {"value": value})
    symbol = new_global(name, "public", attributes, symbols.module.where)
    symbols.insert(symbol, before)
    return symbol


def _zero(type: Type) -> Attribute | None:
    """A ranked type with unknown sizes has none."""
    if type.shape is None or not isinstance(type.element, IntegerType | FloatType):
        return ArrayAttr()
    return None if type.static_shape is None else DenseAttr.of(type, [0])
