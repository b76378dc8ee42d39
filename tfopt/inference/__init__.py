"""Shapes and types: the vocabulary of shape rules, and the solver that applies them.

`@DIALECT.shape(...)` takes a `ShapeView` and the shape of each operand. It returns the result's shape or a
`Handle`, or a list with one for each result, or raises a `Refusal`. `algebra` absorbs what is unknown.

`rules.infer_result_types(op)` asks one op's rule, and never edits the IR. `solver.Solver` refines all the
types of a module; `hooks` lists what else a dialect may tell it.
"""

from tfopt.inference.view import Handle, ShapeView

__all__ = ["Handle", "ShapeView"]
