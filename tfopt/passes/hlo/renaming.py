"""Moving a module from one of `mhlo` and `stablehlo` to the other: its ops, attributes and types."""

import re

from tfopt.dialects.stablehlo.settings import kind_of_setting, make_setting, mnemonic_of, plain_value
from tfopt.ir import (
    ArrayAttr,
    Attribute,
    Builder,
    DictAttr,
    FunctionType,
    OpaqueAttr,
    OpaqueType,
    Operation,
    Region,
    TensorType,
    TupleType,
    Type,
    TypeAttr,
)
from tfopt.ir.block import values_defined_by
from tfopt.opdefs import lookup
from tfopt.rewrite.conversion import still_illegal

_WITHOUT_ROWS = {
    *("all_gather", "all_reduce", "all_to_all", "collective_broadcast", "collective_permute"),
    *("cross-replica-sum", "recv", "reduce_scatter", "send"),
}
"""Ops that both dialects have, and spell alike."""

_BOUNDS = {"mhlo": ("#mhlo.type_extensions<bounds = [", "]>"), "stablehlo": ("#stablehlo.bounds<", ">")}


def replace_op(op: Operation, name: str, attributes: DictAttr, properties: Attribute | None = None) -> None:
    """Put an op of another name in its place, with the same operands, types and regions."""
    regions = [Region(region.take_blocks()) for region in op.regions]
    new = Operation(name, op.operands, op.result_types, attributes, op.where, regions, (), properties)
    op.replace_with(Builder.before(op).insert(new).results)


class Renaming:
    def __init__(self, source: str, target: str) -> None:
        self._source = source
        self._target = target
        self._types: dict[Type, Type] = {}

    def apply(self, module: Operation) -> None:
        """An op that the target lacks is an error, and then nothing has changed."""
        ops = module.walk()
        for op in ops:
            if (
                op.dialect == self._source
                and not lookup(self._name(op))
                and mnemonic_of(op) not in _WITHOUT_ROWS
            ):
                raise still_illegal(op)
        for op in ops:
            self._retype(op)
            if op.dialect == self._source:
                self._rename(op)

    def _name(self, op: Operation) -> str:
        return f"{self._target}.{mnemonic_of(op)}"

    def _rename(self, op: Operation) -> None:
        name, properties = self._name(op), op.properties
        attributes = {key: self._setting(name, key, value) for key, value in op.attributes.items()}
        if str(op.attr("custom_call_schedule")).endswith("NONE>"):
            del attributes["custom_call_schedule"]
        replace_op(
            op, name, DictAttr(attributes), None if properties is None else self._attribute(properties)
        )

    def _setting(self, name: str, key: str, value: Attribute) -> Attribute:
        if kind_of_setting(name, key).startswith(
            ("dense_", "int_elements", "bool_elements", "enum", "struct")
        ):
            return make_setting(name, key, plain_value(value))
        return self._attribute(value)

    def _attribute(self, attribute: Attribute) -> Attribute:
        match attribute:
            case ArrayAttr(items):
                return ArrayAttr(map(self._attribute, items))
            case DictAttr(entries):
                return DictAttr({key: self._attribute(value) for key, value in entries})
            case OpaqueAttr(text, type):
                (opening, closing), (new_opening, new_closing) = _BOUNDS[self._source], _BOUNDS[self._target]
                if text.startswith(opening):
                    return OpaqueAttr(
                        new_opening + text.removeprefix(opening).removesuffix(closing) + new_closing
                    )
                return OpaqueAttr(re.sub(rf"#{self._source}\b", f"#{self._target}", text), type)
        return attribute

    def _retype(self, op: Operation) -> None:
        for value in values_defined_by(op):
            if (type := self._type(value.type)) is not value.type:
                value.type = type
        if signature := op.attr("function_type", TypeAttr):
            op.set_attr("function_type", self._type(signature.value))

    def _type(self, type: Type) -> Type:
        if type not in self._types:
            self._types[type] = self._new_type(type)
        return self._types[type]

    def _new_type(self, type: Type) -> Type:
        match type:
            case OpaqueType(text) if text == f"!{self._source}.token":
                return OpaqueType(f"!{self._target}.token")
            case TensorType(shape, element, encoding) if encoding is not None:
                return TensorType(shape, element, self._attribute(encoding))
            case TupleType(members):
                return TupleType(map(self._type, members))
            case FunctionType(inputs, results):
                return FunctionType(map(self._type, inputs), map(self._type, results))
        return type
