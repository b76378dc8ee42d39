"""The `tf` op that a `tfr.call` stands for."""

from collections.abc import Sequence

from tfopt import quirks
from tfopt.dialects.tf.cast_insertion import cast
from tfopt.dialects.tf.signatures import MAX_TENSORS
from tfopt.dialects.tfr import BUILD_LIST
from tfopt.dialects.tfr.types import is_list, is_tensor, keys_of
from tfopt.dialects.tfr.values import tensor_in, tensors_in, wrapped
from tfopt.ir import (
    I32,
    ArrayAttr,
    Attribute,
    Attributes,
    Builder,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    TensorType,
    Type,
    TypeAttr,
    Value,
)
from tfopt.opdefs import constant_of
from tfopt.opdefs.type_rules import drop_ref_and_subtypes
from tfopt.passes.composition.parameters import FIXED_KEYS, PLACEMENT, count_of, counted
from tfopt.passes.composition.prototypes import Prototype


class Unraisable(Exception):
    """The call does not fit the prototype. The message says how."""


class UnresolvedKey(Unraisable):
    def __init__(self, key: str) -> None:
        super().__init__(f"type {key} can't be resolved for the signature of the op")


def is_ready(call: Operation) -> bool:
    """Whether all its operands are known: as tensors, as lists of them, or as constants."""
    return all(
        tensor_in(operand) or tensors_in(operand) is not None or constant_of(operand) is not None
        for operand in call.operands
    )


class BoundCall:
    """A call that `is_ready`, matched with a prototype.

    Making one changes nothing, and may raise `Unraisable`. `named` are attributes given by name.
    """

    def __init__(self, call: Operation, prototype: Prototype, named: Attributes) -> None:
        self.call = call
        self.prototype = prototype
        self.keys: dict[str, Attribute] = {}
        """What each key is bound to. The first binding wins."""
        self.conflicts: list[str] = []
        """How later bindings disagree."""
        self.attributes: dict[str, Attribute] = {}
        self.inputs: list[list[tuple[Value, Type]]] = []
        """For each parameter, its tensors, each with the element type that it is to have."""
        count = len(prototype.tensors)
        if not count <= len(call.operands) <= count + len(prototype.attributes):
            names = ", ".join(parameter.name for parameter in prototype.attributes) or "none"
            takes = f"{count_of(prototype.tensors)} and then its attributes ({names})"
            raise Unraisable(f"it takes {takes}, but is given {counted(len(call.operands), 'operand')}")
        for index, type in enumerate(prototype.tensors):
            self.inputs.append(self._list(index, type) if is_list(type) else [self._tensor(index, type)])
        self.attribute_count = len(call.operands) - count
        """How many attributes are given as operands."""
        self._bind_attributes(call.operands[count:], named)
        self.outputs = [self._elements(type) for type in prototype.results]
        if list(map(is_list, call.result_types)) != list(map(is_list, prototype.results)):
            raise Unraisable(f"it gives {count_of(prototype.results)}, not {count_of(call.result_types)}")

    def _bind(self, key: str, value: Attribute) -> None:
        first = self.keys.setdefault(key, value)
        if _plain(first) != _plain(value) and key not in self.prototype.fixed:
            self.conflicts.append(f"its {key} would be both {first} and {value}")

    def _tensor(self, index: int, type: Type) -> tuple[Value, Type]:
        tensor, keys = tensor_in(self.call.operands[index]), keys_of(type)
        if tensor is None or len(keys) > 1:
            raise Unraisable(f"its operand #{index} must be a '{type}'")
        for key in keys:
            self._bind(key, TypeAttr(tensor.type.element))
        return tensor, FIXED_KEYS.get("".join(keys), tensor.type.element)

    def _list(self, index: int, type: Type) -> list[tuple[Value, Type]]:
        tensors, keys = tensors_in(self.call.operands[index]), keys_of(type)
        if tensors is None or len(keys) > 2:
            raise Unraisable(f"its operand #{index} must be a '{type}'")
        elements = [tensor.type.element for tensor in tensors]
        if len(keys) == 2:
            self._bind(keys[0], IntegerAttr(len(tensors), I32))
            for element in elements:
                self._bind(keys[1], TypeAttr(element))
        elif keys:
            self._bind(keys[0], ArrayAttr(map(TypeAttr, elements)))
        if len(keys) == 2 or quirks.enabled():  # otherwise the op takes tensors of several types
            elements = elements[:1] * len(elements)
        return list(zip(tensors, elements, strict=True))

    def _bind_attributes(self, operands: Sequence[Value], named: Attributes) -> None:
        for index, parameter in enumerate(self.prototype.attributes):
            if index < len(operands):
                value, fault = constant_of(operands[index]), "is given a tensor"
            else:
                value = named[parameter.name] if parameter.name in named else parameter.default  # noqa: SIM401
                fault = "is not given, and has no default"
            if value is None:
                raise Unraisable(f"its attribute '{parameter.name}' {fault}")
            if parameter.is_tensor and isinstance(value, FloatAttr):
                value = DenseAttr.of(TensorType((), value.type), [value.value])
            self.attributes[parameter.name] = value
            self._bind(parameter.name, value)

    def _elements(self, type: Type) -> list[Type]:
        keys = keys_of(type)
        if keys and is_tensor(type):
            return [self._element(keys[0])]
        match [self.keys.get(key) for key in keys]:
            case [IntegerAttr(count), _] if 0 <= count <= MAX_TENSORS:
                return [self._element(keys[1])] * count
            case [ArrayAttr(items)]:
                return [item.value for item in items if isinstance(item, TypeAttr)]
        raise Unraisable(f"the keys of its result '{type}' do not say which tensors that holds")

    def _element(self, key: str) -> Type:
        if key in self.prototype.fixed:
            return self.prototype.fixed[key]
        if isinstance(bound := self.keys.get(key), TypeAttr):
            return bound.value
        raise UnresolvedKey(key)

    def create(self, builder: Builder, attributes: Attributes) -> Operation:
        """Make the op, with results of unknown rank."""
        operands = [
            tensor if tensor.type.element is element else cast(builder, tensor, TensorType(None, element))
            for group in self.inputs
            for tensor, element in group
        ]
        types = [TensorType(None, element) for group in self.outputs for element in group]
        return builder.op(
            self.prototype.op_name, operands, types, self.call.attributes.only(*PLACEMENT) | attributes
        )

    def replacements(self, builder: Builder, op: Operation) -> list[Value]:
        """The results of the op, as the call gave them."""
        results = iter(op.results)
        values: list[Value] = []
        for type, group in zip(self.call.result_types, self.outputs, strict=True):
            if is_list(type):
                values.append(
                    builder.value(BUILD_LIST, [wrapped(builder, next(results)) for _ in group], type)
                )
            else:
                values.append(wrapped(builder, next(results), type))
        return values


def _plain(value: Attribute) -> object:
    if isinstance(value, TypeAttr):
        return drop_ref_and_subtypes(value.value)
    return value.value if isinstance(value, IntegerAttr) else value
