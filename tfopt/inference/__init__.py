"""Shapes and types: the vocabulary of shape rules, and the engine that applies them.

`@DIALECT.shape(...)` takes a `ShapeView` and the shape of each operand. It returns the result's shape or a
`Handle`, or a list with one for each result, or raises a `Refusal`. `algebra` absorbs what is unknown.

`ShapeRules(facts).infer(op)` gives the types of an op's results, and never edits the IR.
"""

from tfopt.inference.view import Handle, ShapeView

__all__ = ["Handle", "ShapeView"]
