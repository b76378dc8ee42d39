"""Reconciling tensor types with `tf.Cast`."""

from tfopt.ir import FALSE, Builder, Type, Value


def cast_to(builder: Builder, value: Value, type: Type) -> Value:
    """`value` if it has this type, or else a new cast of it."""
    return value if value.type is type else builder.value("tf.Cast", [value], type, {"Truncate": FALSE})
