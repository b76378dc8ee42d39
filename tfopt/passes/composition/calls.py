"""From an op to a call of its composition, and from that call to the composition's body."""

from collections.abc import Sequence

from tfopt.dialects.tfr import BUILD_LIST, CALL
from tfopt.dialects.tfr.names import composition_name, signature_name
from tfopt.dialects.tfr.types import TENSOR, is_list, without_keys
from tfopt.dialects.tfr.values import attribute_value, wrapped
from tfopt.ir import (
    INDEX,
    Attribute,
    Builder,
    Diagnostic,
    IntegerAttr,
    IntegerType,
    Operation,
    SymbolRefAttr,
    Type,
    TypeAttr,
    Value,
    functions,
)
from tfopt.opdefs import lookup
from tfopt.passes.composition.library import Compositions
from tfopt.passes.composition.parameters import (
    PLACEMENT,
    AttributeParameter,
    attribute_parameters,
    count_of,
    counted,
    declared_attributes,
    shares,
    tensor_parameters,
)
from tfopt.rewrite.inlining import inline_call


def definition(name: str | None, library: Compositions) -> Operation | None:
    """The function so named, if it has a body."""
    function = library.get(name or "")
    return None if function is None or functions.is_declaration(function) else function


def composition_of(op_name: str, library: Compositions) -> Operation | None:
    """An op that a dialect defines has none: passes rely on what they know of it."""
    return None if lookup(op_name) else definition(composition_name(op_name), library)


def declaration_of(composition: Operation, library: Compositions) -> Operation:
    """The function that says which attributes the op may have."""
    return library.get(signature_name(functions.name_of(composition)), composition)


def undeclared_attributes(op: Operation, composition: Operation, library: Compositions) -> list[str]:
    allowed = {*declared_attributes(declaration_of(composition, library)), *PLACEMENT}
    return [name for name in op.attributes if name not in allowed and name != "asymmetric_quantize_inputs"]


def misfit(composition: Operation, op: Operation, reason: str) -> Diagnostic:
    error = composition.error(f"@{functions.name_of(composition)} does not fit its op: {reason}")
    return error if op.where is composition.where else error.note(op.where, "the op is here")


def operand_shares(op: Operation, composition: Operation) -> list[Sequence[Value]]:
    types = tensor_parameters(composition)
    groups = shares(op.operands, types, op.attributes)
    if groups is None:
        has = counted(len(op.operands), "operand")
        raise misfit(composition, op, f"it takes {count_of(types)}, but the op has {has}")
    return groups


def call_in_place_of(op: Operation, composition: Operation, library: Compositions) -> Operation:
    """Build the call in front of the op, which stays."""
    builder = Builder.before(op)
    operands: list[Value] = []
    for type, group in zip(tensor_parameters(composition), operand_shares(op, composition), strict=True):
        if is_list(type):
            operands.append(builder.value(BUILD_LIST, [wrapped(builder, each) for each in group], type))
        else:
            operands.append(wrapped(builder, group[0], type))
    for parameter in attribute_parameters(composition):
        operands.append(attribute_value(builder, _value_for(parameter, op, composition)))
    placement = op.attributes.only(*PLACEMENT).without(
        *declared_attributes(declaration_of(composition, library))
    )
    callee = SymbolRefAttr(functions.name_of(composition))
    return builder.op(CALL, operands, functions.type_of(composition).results, placement | {"callee": callee})


def _value_for(parameter: AttributeParameter, op: Operation, composition: Operation) -> Attribute:
    for value in (op.attr(parameter.name), parameter.default):
        if value is not None:
            return value
    if parameter.name == "out_type" and op.results:
        return TypeAttr(op.results[0].type.element)
    raise misfit(composition, op, f"the op lacks the attribute '{parameter.name}', which has no tfr.default")


def replace_by_call(op: Operation, composition: Operation, library: Compositions) -> None:
    types = functions.type_of(composition).results
    groups = shares(op.results, types, op.attributes)
    if groups is None:
        has = counted(len(op.results), "result")
        raise misfit(composition, op, f"it gives {count_of(types)}, but the op has {has}")
    call = call_in_place_of(op, composition, library)
    builder = Builder.before(op)
    tensors: list[Value] = []
    for result, group in zip(call.results, groups, strict=True):
        if not is_list(result.type):
            tensors.append(result)
            continue
        for position in range(len(group)):
            index = attribute_value(builder, IntegerAttr(position, INDEX))
            tensors.append(builder.value("tfr.get_element", [result, index], TENSOR))
    op.replace_with([wrapped(builder, *pair) for pair in zip(tensors, op.result_types, strict=True)])


def inline(call: Operation, callee: Operation) -> list[Operation]:
    """Integers are brought to the widths that the callee takes. Any other difference is an error."""
    type = functions.type_of(callee)
    if reason := _obstacle(call, callee):
        error = call.error(f"cannot inline @{functions.name_of(callee)}: {reason}")
        raise error.note(callee.where, "it is defined here")
    for index, (operand, wanted) in enumerate(zip(call.operands, type.inputs, strict=True)):
        if (
            isinstance(operand.type, IntegerType)
            and isinstance(wanted, IntegerType)
            and operand.type is not wanted
        ):
            name = "arith.trunci" if operand.type.width > wanted.width else "arith.extsi"
            call.set_operand(index, Builder.before(call).value(name, [operand], wanted))
    placement = call.attributes.only(*PLACEMENT)
    copies = inline_call(call, callee)
    for op in copies:
        op.attributes |= placement
    return copies


def _obstacle(call: Operation, callee: Operation) -> str | None:
    type = functions.type_of(callee)
    if len(callee.regions[0].blocks) > 1:
        return "it has several blocks"
    if len(call.operands) != len(type.inputs):
        return f"it takes {counted(len(type.inputs), 'argument')}, but is given {len(call.operands)}"
    for index, (given, wanted) in enumerate(zip(call.operand_types, type.inputs, strict=True)):
        if given is not wanted and not (_is_resizable(given) and _is_resizable(wanted)):
            return f"its argument #{index} has the type '{wanted}', but is given '{given}'"
    if call.result_types != type.results:
        return f"it gives ({_listed(type.results)}), but the call expects ({_listed(call.result_types)})"
    returned = callee.body.terminator.operand_types
    if list(map(without_keys, returned)) != list(map(without_keys, type.results)):
        return f"it declares the results ({_listed(type.results)}), but returns ({_listed(returned)})"
    return None


def _is_resizable(type: Type) -> bool:
    return isinstance(type, IntegerType) and type is not INDEX and not type.sign


def _listed(types: Sequence[Type]) -> str:
    return ", ".join(map(str, types))
