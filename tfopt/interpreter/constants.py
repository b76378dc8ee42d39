"""Reading and making small constants, without numpy."""

from collections.abc import Sequence

from tfopt.ir import Attribute, DenseAttr, FloatType, IntegerType, TensorType, Type


def is_real(element: Type) -> bool:
    return isinstance(element, IntegerType | FloatType)


def real_splat(constant: Attribute | None) -> int | float | None:
    """The one value of an integer or float splat."""
    if isinstance(constant, DenseAttr) and constant.is_splat and is_real(constant.type.element):
        value: int | float = constant.splat_value()
        return value
    return None


def integer_constant(
    values: Sequence[int], element: Type, shape: Sequence[int] | None = None
) -> DenseAttr | None:
    """A vector, or a tensor of the given shape. None if a value does not fit the element type."""
    if not isinstance(element, IntegerType) or any(element.wrap(value) != value for value in values):
        return None
    type = TensorType([len(values)] if shape is None else shape, element)
    return DenseAttr.from_bits(type, values) if type.size == len(values) else None
