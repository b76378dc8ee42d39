"""Why an op cannot be lowered. Early passes note that on the op and go on, so that one run reports it all."""

from tfopt.ir import Operation, StringAttr

OBSTACLE = "tfopt.obstacle"


def note_obstacle(op: Operation, reason: str) -> None:
    """The first reason stays."""
    if not op.has_attr(OBSTACLE):
        op.set_attr(OBSTACLE, StringAttr(reason))
