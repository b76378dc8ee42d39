"""What TensorFlow does at the boundary of a function, and so what rewrites of a model must respect there.

**Lowering.** Before a graph runs, each call, `If`, `Case` and `While` is replaced by the nodes of its
functions, and those that no fetch needs are pruned. So such a node does not run as a whole:

- A control edge out of it waits for the functions' control outputs, and not for its results. An update or an
  assertion that only a result depends on does not run for it.
- A control edge into it holds up everything inside, and not just what uses one operand.
- Inside, each argument arrives on its own, perhaps after an effect that the others do not follow.

Grappler does the like to an `IdentityN`: it wires each result's users to that result's own operand.

**Gradients.** TensorFlow differentiates a stored function by looking tensors up in lists: an `If` or a `Case`
among its operands, and any function among its arguments and results. One that is listed twice is found in the
wrong place or not at all. A `While` is differentiated by its first two operands, which count its trips and
bound them.
"""

from tfopt.dialects.tf.model_marks import OPAQUE, is_in_model
from tfopt.ir import Operation
from tfopt.opdefs import Trait, has_trait
from tfopt.opdefs.interfaces import is_branch, is_loop

POSITIONS = ("_read_only_resource_inputs", "_num_original_outputs")
"""Attributes that count operands and results, and are wrong once those move. It is safe to have neither."""

LOWERING = "_lower_using_switch_merge"
"""A branch or a loop on which this is false runs as a whole."""


def has_distinct_inputs(op: Operation) -> bool:
    """Whether the operands that the op passes to its functions must be distinct tensors."""
    return is_branch(op) and not op.regions


def fixed_operands(loop: Operation) -> int:
    """How many of a loop's first operands must keep their places."""
    return 2 if loop.has_attr("_num_original_outputs") and is_in_model(loop) else 0


def is_lowered(op: Operation) -> bool:
    """Whether TensorFlow may replace the op by the nodes of its functions."""
    if is_branch(op) or is_loop(op):
        return op.flag(LOWERING, default=True)
    return has_trait(op, Trait.IsInlinable) or op.name in ("tf.SymbolicGradient", OPAQUE)


def forwards_separately(op: Operation) -> bool:
    """Whether Grappler may free each result from waiting for the other operands."""
    return op.name == "tf.IdentityN" and len(op.operands) > 1 and is_in_model(op)
