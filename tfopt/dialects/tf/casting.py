"""Reconciling tensor types with `tf.Cast`."""

from tfopt.ir import FALSE, Builder, Type, Value


def cast(builder: Builder, value: Value, type: Type) -> Value:
    return builder.value("tf.Cast", [value], type, {"Truncate": FALSE})


def cast_to(builder: Builder, value: Value, type: Type) -> Value:
    """`value` if it has this type, or else a new cast of it."""
    return value if value.type is type else cast(builder, value, type)
