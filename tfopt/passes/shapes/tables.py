"""Tables of the ops that the pass treats specially, and what it does with all others."""

from collections.abc import Callable
from typing import Generic, TypeVar

from tfopt.ir import Operation
from tfopt.passes.shapes.inference import Inference
from tfopt.shapes import ShapeError

_Answer = TypeVar("_Answer")
Step = Callable[[Inference, Operation], _Answer]


class Table(dict[str, Step[_Answer]], Generic[_Answer]):
    """A step for each op name. Pushes answer nothing; the others say whether they changed a type."""

    def on(self, *names: str) -> Callable[[Step[_Answer]], Step[_Answer]]:
        def register(step: Step[_Answer]) -> Step[_Answer]:
            self.update(dict.fromkeys(names, step))
            return step

        return register


def by_shape_rule(inference: Inference, op: Operation) -> bool:
    """Merge what the op's shape rule gives. An op that has none, or that its rule rejects, stays as it is."""
    try:
        types = inference.rules.infer(op)
    except ShapeError:
        return False
    return types is not None and inference.merge_all(op, types)
