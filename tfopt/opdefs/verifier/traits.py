"""The traits that relate an op's operand and result types."""

from collections.abc import Callable, Sequence

from tfopt.ir import CONTROL, I1, Operation, Shape, ShapedType, TensorType, Type, report
from tfopt.ir.types import MemRefType, spell_sizes
from tfopt.opdefs import type_rules
from tfopt.opdefs.groups import named_groups
from tfopt.opdefs.rows import OpInfo
from tfopt.opdefs.traits import Trait
from tfopt.opdefs.verifier.messages import inference_error, quoted, unproven


def _all_types(op: Operation) -> tuple[Type, ...]:
    return *op.operand_types, *op.result_types


def have_one_shape(types: Sequence[Type]) -> bool:
    """Whether none is shaped, or all are and no two shapes conflict."""
    if len({isinstance(type, ShapedType) for type in types}) > 1:
        return False
    shape: Shape = None
    for type in types:
        if not type_rules.shapes_compatible(shape, type.shape):
            return False
        shape = type_rules.merge_shapes(shape, type.shape)
    return True


def _same_shape(op: Operation) -> None:
    if not have_one_shape(_all_types(op)):
        raise op.op_error("requires the same shape for all operands and results")


def _same_element(op: Operation) -> None:
    if len({type.element for type in _all_types(op)}) > 1:
        raise op.op_error("requires the same element type for all operands and results")


def _same_type(op: Operation) -> None:
    result = op.result.type
    if any(
        type.element is not result.element or not have_one_shape([type, result]) for type in op.operand_types
    ):
        raise op.op_error("requires the same type for all operands and results")
    if len({type.encoding for type in _all_types(op) if isinstance(type, TensorType)}) > 1:
        raise op.op_error("requires the same encoding for all operands and results")


def _same_operand_types(op: Operation) -> None:
    if len(set(op.operand_types)) > 1:
        raise op.op_error("requires all operands to have the same type")


def _same_element_but_for_refs(op: Operation) -> None:
    if len({type_rules.drop_ref(type.element) for type in _all_types(op)}) > 1:
        raise op.op_error("requires compatible element types for all operands and results")


def _same_type_but_for_refs(op: Operation) -> None:
    _same_shape(op)
    _same_element_but_for_refs(op)


def _operands_fit_result(op: Operation) -> None:
    _same_shape(op)
    for type in op.operand_types:
        if type_rules.common_element(type.element, op.result.type.element, ignore_ref=True) is None:
            raise op.error("requires all operands and results to have compatible element types")


def check_broadcast(op: Operation) -> None:
    """The operands must broadcast, to a shape that the result's ends with."""
    ranked = [type.shape for type in op.operand_types if type.shape is not None]
    shape: Shape = ()
    for each in ranked:
        if not type_rules.can_broadcast(shape, each):
            raise op.op_error("operands don't have broadcast-compatible shapes")
        shape = type_rules.broadcast_shapes(shape, each)
    for type in op.result_types:
        if (
            shape
            and type.shape is not None
            and not type_rules.shapes_compatible(type.shape[-len(shape) :], shape)
        ):
            found, expected = (quoted("x".join(spell_sizes(each))) for each in (type.shape, shape))
            what = f"not broadcast compatible with broadcasted operands's shapes {expected}"
            raise op.op_error(f"result type {found} {what}")


def _non_scalars(types: Sequence[Type]) -> list[Type]:
    return [type for type in types if isinstance(type, ShapedType) and not isinstance(type, MemRefType)]


def _elementwise(op: Operation) -> None:
    operands = _non_scalars(op.operand_types)
    results = _non_scalars(op.result_types)
    if results and not operands:
        raise op.op_error("if a result is non-scalar, then at least one operand must be non-scalar")
    if operands and not results:
        raise op.op_error("if an operand is non-scalar, then there must be at least one non-scalar result")
    if operands and len(results) != len(op.results):
        raise op.op_error("if an operand is non-scalar, then all results must be non-scalar")
    kinds = {(type(each), each.shape is None) for each in operands + results}
    if len(kinds) > 1 or not have_one_shape(operands + results):
        raise op.op_error("all non-scalar operands/results must have the same shape and base type")


def _has_ranks(op: Operation, noun: str, types: Sequence[Type], pairs: Sequence[str]) -> None:
    for index, rank in zip(pairs[::2], pairs[1::2], strict=True):
        if types[int(index)].rank not in (None, int(rank)):
            raise unproven(op, f"{noun} {index} is {rank}-D")


def _types_named(op: Operation, names: Sequence[str]) -> list[Type]:
    groups = named_groups(op)
    return [value.type for name in names for value in groups[name]]


def _all_types_match(op: Operation, *names: str) -> None:
    if len(set(_types_named(op, names))) > 1:
        raise unproven(op, f"all of {{{', '.join(names)}}} have same type")


def _dynamically_equal(op: Operation, *names: str) -> None:
    if not type_rules.cast_compatible(*_types_named(op, names)):
        raise unproven(op, f"all of {{{', '.join(names)}}} have dynamically equal types ")


def _same_element_as_input(op: Operation) -> None:
    if op.operands[0].type.element is not op.result.type.element:
        raise unproven(op, "input and output must have same element type")


def _is_mask_of(mask: Type, values: Type) -> bool:
    if not isinstance(values, ShapedType):
        return mask is I1
    return mask is not I1 and mask.element is I1 and mask.shape == values.shape


def _compares_elements(op: Operation) -> None:
    if not _is_mask_of(op.result.type, op.operands[0].type):
        raise unproven(op, "result type has i1 element type and same shape as operands")


def _condition_fits_result(op: Operation) -> None:
    condition = op.operands[0].type
    if condition is not I1 and not _is_mask_of(condition, op.result.type):
        raise unproven(op, "condition is signless i1 or has matching shape")


def _controls_last(op: Operation) -> None:
    types = op.operand_types
    for index in range(1, len(types)):
        if types[index - 1] is CONTROL and types[index] is not CONTROL:
            report(op.op_error(f"found non-control operand #{index} after control operand"))
            raise unproven(op, "all control inputs must appear after any non-control input")


_CHECKS: dict[Trait, Callable[..., None]] = {
    Trait.AllTypesMatch: _all_types_match,
    Trait.ComparesElements: _compares_elements,
    Trait.ConditionFitsResult: _condition_fits_result,
    Trait.ControlsLast: _controls_last,
    Trait.DynamicallyEqual: _dynamically_equal,
    Trait.Elementwise: _elementwise,
    Trait.OperandRank: lambda op, *pairs: _has_ranks(op, "operand", op.operand_types, pairs),
    Trait.OperandsSameAsResultsTypeOrRef: _operands_fit_result,
    Trait.ResultRank: lambda op, *pairs: _has_ranks(op, "result", op.result_types, pairs),
    Trait.ResultsBroadcastableShape: check_broadcast,
    Trait.SameElementAsInput: _same_element_as_input,
    Trait.SameOperandsAndResultElementType: _same_element,
    Trait.SameOperandsAndResultElementTypeResolveRef: _same_element_but_for_refs,
    Trait.SameOperandsAndResultShape: _same_shape,
    Trait.SameOperandsAndResultType: _same_type,
    Trait.SameOperandsAndResultTypeResolveRef: _same_type_but_for_refs,
    Trait.SameTypeOperands: _same_operand_types,
}


def check_traits(op: Operation, info: OpInfo) -> None:
    for trait, parameters in info.traits.items():
        if check := _CHECKS.get(trait):
            check(op, *parameters)


def check_inferred_types(op: Operation, info: OpInfo) -> None:
    """For the ops whose result type plainly follows from their operands."""
    if Trait.SameOperandsAndResultTypeResolveRef in info.traits and op.operands:
        inferred = op.operands[0].type
        for type in op.operand_types[1:]:
            if type.shape is not None:
                inferred = TensorType(type_rules.merge_shapes(type.shape, inferred.shape), type.element)
        if not type_rules.cast_compatible(inferred, op.result.type):
            raise inference_error(op, inferred)
