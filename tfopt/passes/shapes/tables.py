"""Tables of the ops that the pass treats specially, and what it does with all others."""

from collections.abc import Callable

from tfopt.ir import Operation
from tfopt.opdefs import Refusal
from tfopt.opdefs.by_op import ByOp
from tfopt.passes.shapes.inference import Inference

Pushes = ByOp[Callable[[Inference, Operation], None]]
"""Steps that hand types to an op's functions or regions."""

Results = ByOp[Callable[[Inference, Operation], bool]]
"""Steps that refine an op's results, and say whether they changed a type."""


def by_shape_rule(inference: Inference, op: Operation) -> bool:
    """Merge what the op's shape rule gives. An op that has none, or that its rule rejects, stays as it is."""
    try:
        types = inference.rules.infer(op)
    except Refusal:
        return False
    return types is not None and inference.merge_all(op, types)
