"""What the solver of shapes needs of TensorFlow that belongs to no one op."""

from tfopt.inference.facts import Facts
from tfopt.ir import (
    INDEX,
    Builder,
    ComplexType,
    FloatType,
    IntegerType,
    Operation,
    Shape,
    ShapeAttr,
    Type,
    Value,
    bool_attr,
)
from tfopt.ir.functions import argument_attr


class DeclaredFacts(Facts):
    """Also knows the shapes that functions declare for their arguments."""

    def shape(self, value: Value) -> Shape:
        """The shape in the type, or else the one that an argument's `tf._output_shapes` gives."""
        shape = value.type.shape
        if shape is not None or value.op is not None or value.block is None:
            return shape
        function = value.block.parent
        if function is None or function.name != "func.func" or value.block is not function.body:
            return None
        match getattr(argument_attr(function, value.index, "tf._output_shapes"), "items", None):
            case (ShapeAttr(declared),):
                return declared
        return None


def build_cast(builder: Builder, value: Value, type: Type, like: Operation | None = None) -> Value | None:
    """A `CastBuilder` for numbers and indices."""
    if type.element is INDEX:
        return builder.value("tensor.cast", [value], type)
    if isinstance(type.element, IntegerType | FloatType | ComplexType):
        truncates = like is not None and like.flag("Truncate")
        return builder.value("tf.Cast", [value], type, {"Truncate": bool_attr(truncates)})
    return None
