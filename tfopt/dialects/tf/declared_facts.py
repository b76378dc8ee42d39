"""What the solver of shapes learns from TensorFlow's attributes on functions."""

from tfopt.inference.facts import Facts
from tfopt.ir import (
    Shape,
    ShapeAttr,
    Value,
)
from tfopt.ir.functions import argument_attr


class DeclaredFacts(Facts):
    """Also knows the shapes that functions declare for their arguments."""

    def shape(self, value: Value) -> Shape:
        """The shape in the type, or else the one that an argument's `tf._output_shapes` gives."""
        shape = value._type.shape
        if shape is not None or value.op is not None or value.block is None:
            return shape
        function = value.block.parent
        if function is None or function.name != "func.func" or value.block is not function.body:
            return None
        match getattr(argument_attr(function, value.index, "tf._output_shapes"), "items", None):
            case (ShapeAttr(declared),):
                return declared
        return None
