"""What a `tfr.call` of an op takes and gives: by a signature in the library, or by TensorFlow's registry."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tfopt.dialects.tf.registry import find_op
from tfopt.dialects.tf.signatures import Parameter, registered_signature
from tfopt.dialects.tfr.names import op_name_for, signature_name
from tfopt.dialects.tfr.types import ATTR, TENSOR, TENSOR_LIST, KeyedType, keys_of
from tfopt.ir import Operation, Type, functions
from tfopt.passes.composition.library import Compositions
from tfopt.passes.composition.parameters import (
    FIXED_KEYS,
    AttributeParameter,
    attribute_parameters,
    tensor_parameters,
)


class Prototype(NamedTuple):
    op_name: str
    tensors: Sequence[Type]
    attributes: Sequence[AttributeParameter]
    results: Sequence[Type]
    fixed: Mapping[str, Type]
    """The keys that stand for one element type."""


def declared_prototype(call: Operation, library: Compositions) -> Prototype | None:
    callee = call.symbol("callee") or ""
    signature = library.get(signature_name(callee))
    if signature is None or not functions.is_declaration(signature):
        return None
    tensors, attributes = tensor_parameters(signature), attribute_parameters(signature)
    return Prototype(
        op_name_for(callee), tensors, attributes, functions.type_of(signature).results, FIXED_KEYS
    )


@cache
def registered_prototype(op_name: str) -> Prototype | None:
    """The op's inputs, and then the attributes that do not follow from those, in the registry's order."""
    dialect, _, name = op_name.partition(".")
    definition, signature = find_op(name), registered_signature(name)
    if dialect != "tf" or definition is None or signature is None:
        return None
    tensors, results = (list(map(_type_of, side)) for side in (signature.inputs, signature.outputs))
    implied = {key for type in tensors for key in keys_of(type)}
    attributes = [
        AttributeParameter(key, ATTR, signature.defaults.get(key), each.type == "tensor")
        for key, each in definition.attributes.items()
        if key not in implied
    ]
    elements = filter(None, (each.element for each in (*signature.inputs, *signature.outputs)))
    return Prototype(op_name, tensors, attributes, results, {f"{each}_": each for each in elements})


def _type_of(parameter: Parameter) -> Type:
    if parameter.type_list_attr:
        return KeyedType(TENSOR_LIST.name, [parameter.type_list_attr])
    key = parameter.type_attr or f"{parameter.element}_"
    if parameter.number_attr:
        return KeyedType(TENSOR_LIST.name, [parameter.number_attr, key])
    return KeyedType(TENSOR.name, [key])
