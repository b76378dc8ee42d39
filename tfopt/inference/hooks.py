"""What a dialect may tell shape inference beyond its shape rules, traits and interfaces.

Most ops need none of this. A family's file is loaded to verify its ops, so it imports `Solver` and `Facts`
for annotations only.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tfopt.ir import Operation, Type, Value
from tfopt.opdefs import Hook, OpView

if TYPE_CHECKING:
    from tfopt.inference.facts import Facts
    from tfopt.inference.solver import Solver

Refinement = Callable[["Solver", Operation], bool]
"""Refines one op, and says whether that calls for another sweep."""

Push = Callable[["Solver", Operation], None]

ElementSource = int | tuple[Value, int] | None
"""An element of a vector, or the vector and the position that it is taken from."""

OWN_TYPES: Hook[Callable[[OpView], Sequence[Type]]] = Hook("own types")
"""The result types of an op with InferTypeOpInterface, unless they are its operands'. It may refuse."""

RESULT_ELEMENTS: Hook[Callable[[OpView], Sequence[Type]]] = Hook("elements of results")
"""The element type of each result, for a builder, where the op's row cannot tell it. It may refuse."""

PUSH: Hook[Push] = Hook("push of types")
"""Hands types to the op's functions or regions, in place of what its interface would."""

REFINE: Hook[Refinement] = Hook("refinement")
"""Refines the op's results, in place of its rule. It may look at the IR around the op, and edit it."""

MAY_CHANGE_SHAPES: Hook[Callable[[Operation], bool]] = Hook("shape changes of a loop")
"""Whether a loop's variables may have other shapes from trip to trip. By default they may."""

TRACE_ELEMENT: Hook[Callable[["Facts", Operation, int], ElementSource]] = Hook("source of an element")
"""What is known of one element of the op's result, a vector that is read as a shape."""

CHECK_ARITY: Hook[Callable[[Operation], None]] = Hook("check of arity", "arity")
"""Refuses an op that is not registered, and so not verified, before its rule counts on its operands."""
