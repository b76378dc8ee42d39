"""The signatures that compositions may have."""

from collections.abc import Sequence

from tfopt.dialects.func.ops import check_signature
from tfopt.dialects.tfr import NAME, TFR
from tfopt.dialects.tfr.types import KeyedType, is_list, is_tensor, keys_of
from tfopt.ir import Operation, StringAttr, TensorType, Type, functions
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.verifier.hooks import ON_ENTRY
from tfopt.opdefs.verifier.symbols import check_symbol


@TFR.on(ON_ENTRY, "func")
def verify_composition(op: Operation, symbols: SymbolTables) -> None:
    check_symbol(op)
    check_signature(op, symbols)
    type = functions.type_of(op)
    for index, (argument, attributes) in enumerate(
        zip(type.inputs, functions.argument_attributes(op), strict=True)
    ):
        if isinstance(argument, TensorType):
            raise op.error("Builtin TensorType isn't allowed as the argument.")
        if not isinstance(argument, KeyedType) and not isinstance(attributes.get(NAME), StringAttr):
            raise op.error(f"{index} attribute argument doesn't have a tfr.name attribute.")
    tensors = [each for each in type.inputs if isinstance(each, KeyedType)]
    if tuple(tensors) != type.inputs[: len(tensors)]:
        raise op.error("tfr.tensor/tfr.tensor_list argument should be before non tensor arguments.")
    undefined = _undefined_keys(op, tensors)
    if undefined:
        _check_order(op, tensors, "argument")

    if not all(isinstance(each, KeyedType) for each in type.results):
        raise op.error("None tfr.tensor/tfr.tensor_list results aren't allowed as a result.")
    first_list = next((index for index, each in enumerate(type.results) if is_list(each)), len(type.results))
    undefined_in_results = _undefined_keys(op, type.results[: first_list + 1])
    if undefined_in_results:
        _check_order(op, type.results, "result")
    if undefined or undefined_in_results:
        raise op.error(f"Undefined attributes are used: {','.join([*undefined, *undefined_in_results])}")


def _undefined_keys(op: Operation, types: Sequence[Type]) -> list[str]:
    return [key for type in types for key in keys_of(type) if not op.has_attr(key)]


def _check_order(op: Operation, types: Sequence[Type], noun: str) -> None:
    lists = [index for index, type in enumerate(types) if is_list(type)]
    if lists and any(map(is_tensor, types[lists[0] :])):
        raise op.error(f"tfr.tensor {noun} should be before tfr.tensor_list {noun}.")
    if len(lists) > 1:
        raise op.error(f"More than one tfr.tensor_list {noun} isn't allowed.")
