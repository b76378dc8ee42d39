"""Reconciling tensor types with `tf.Cast` or `tf.Identity`."""

from collections.abc import Sequence

from tfopt.ir import (
    FALSE,
    INDEX,
    Builder,
    ComplexType,
    FloatType,
    IntegerType,
    Operation,
    TensorType,
    Type,
    Value,
    bool_attr,
)


def cast(builder: Builder, value: Value, type: Type) -> Value:
    return builder.value("tf.Cast", [value], type, {"Truncate": FALSE})


def cast_to(builder: Builder, value: Value, type: Type) -> Value:
    """`value` if it has this type, or else a new cast of it."""
    return value if value.type is type else cast(builder, value, type)


def restore_operand_types(terminator: Operation, types: Sequence[Type]) -> None:
    """Pass each tensor that has another shape in its type through an identity that has the declared one."""
    for index, (value, type) in enumerate(zip(terminator.operands, types, strict=False)):
        if value.type is not type and isinstance(type, TensorType):
            builder = Builder.before(terminator, terminator.where)
            terminator.set_operand(index, builder.value("tf.Identity", [value], type))


def build_cast(builder: Builder, value: Value, type: Type, like: Operation | None = None) -> Value | None:
    """The solver's `CastBuilder`. It gives None for anything but numbers and indices."""
    if type.element is INDEX:
        return builder.value("tensor.cast", [value], type)
    if isinstance(type.element, IntegerType | FloatType | ComplexType):
        truncates = like is not None and like.flag("Truncate")
        return builder.value("tf.Cast", [value], type, {"Truncate": bool_attr(truncates)})
    return None
