"""Bind each named resource argument to a new global tensor, with the fake session's value.

    func.func @f(%v {tf.resource_name = "dense/bias"})
    =>
    "tf_saved_model.global_tensor"() {is_mutable, sym_name = "dense/bias", value = ...}
    func.func @f(%v {tf_saved_model.bound_input = @"dense/bias"})

Each bound argument takes the type of its tensor. Handles are left alone.
"""

from tfopt.dialects.tf.variable_names import RESOURCE_NAME
from tfopt.dialects.tf_saved_model import BOUND_INPUT, GLOBAL_TENSOR
from tfopt.dialects.tf_saved_model.attributes import type_in
from tfopt.ir import (
    DenseAttr,
    DenseResourceAttr,
    ElementsAttr,
    Operation,
    StringAttr,
    SymbolRefAttr,
    functions,
)
from tfopt.ir.elements import Blob
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.saved_model.bindings import bindings_of
from tfopt.passes.saved_model.for_tests import fake_session
from tfopt.passes.saved_model.variable_values import add_global_tensors, handle_type

_ALIGNMENT = (64).to_bytes(4, "little")


def run(module: Operation, *, import_variables_as_dense_resources: bool = False) -> bool:
    names = bind_named_arguments(module)
    if not names:
        return False
    tensors = _fetch(module, names)
    values: list[ElementsAttr] = [
        _in_blob(tensor, number) if import_variables_as_dense_resources else tensor
        for number, tensor in enumerate(tensors)
    ]
    add_global_tensors(module, dict(zip(names, values, strict=True)))
    symbols = SymbolTable(module)
    for function in functions.functions_in(module):
        for argument, tensor in bindings_of(function, symbols, GLOBAL_TENSOR):
            argument.type = handle_type(type_in(tensor, "type") or argument.type)
        functions.update_input_types(function)
    return True


def bind_named_arguments(module: Operation) -> list[str]:
    """Return the distinct names."""
    names: dict[str, None] = {}
    for function in functions.functions_in(module):
        arguments = functions.argument_attributes(function)
        for index, attributes in enumerate(arguments):
            if isinstance(name := attributes.get(RESOURCE_NAME), StringAttr):
                names[name.value] = None
                arguments[index] = attributes.without(RESOURCE_NAME) | {
                    BOUND_INPUT: SymbolRefAttr(name.value)
                }
        functions.set_argument_attributes(function, arguments)
    return list(names)


def _fetch(module: Operation, names: list[str]) -> list[DenseAttr]:
    try:
        tensors = list(map(fake_session.fetch, names))
    except fake_session.SessionFailure as failure:
        raise module.op_error(f"failed to run the provided session: {failure}") from None
    if not fake_session.has_devices.get():
        raise module.op_error("failed to get local device manager")
    for name, tensor in zip(names, tensors, strict=True):
        if tensor is None:
            missing = "device" if name == fake_session.ON_MISSING_DEVICE else "resource value"
            raise module.op_error(f"failed to look up {missing}")
    return [tensor for tensor in tensors if tensor is not None]


def _in_blob(tensor: DenseAttr, number: int) -> DenseResourceAttr:
    blob = Blob(f"dense_elements_{tensor.type.element}{f'_{number}' if number else ''}")
    blob.data = _ALIGNMENT + tensor.data * (tensor.size if tensor.is_splat else 1)
    return DenseResourceAttr(tensor.type, blob)
