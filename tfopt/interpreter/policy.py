"""What the caller of a kernel allows, and how a kernel declines.

A kernel that gives no arrays raises one of `DECLINES`, with a message for the user:

    Refusal       the op is wrong for these operands, and TensorFlow would report an error too
    Unsupported   the op may be right, but we do not compute it
    OverBudget    it needs more memory or work than the caller allows

Any other exception is a bug in the kernel, and nothing catches it.
"""

import math
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple

from tfopt.errors import Error
from tfopt.opdefs import Refusal

if TYPE_CHECKING:
    from tfopt.ir.arrays import Array

MOST_AXES = 32
"""numpy broadcasts no more."""

_MOST_PLACES = 1 << 56
"""numpy cannot describe a much larger shape, even where another of its sizes is 0."""

_WIDEST_ELEMENT = 8


class Unsupported(Error):
    """We do not compute the op for these operands, though it may be right."""


class OverBudget(Error):
    """The op needs more memory or work than the `KernelPolicy` allows."""


DECLINES = (Refusal, Unsupported, OverBudget)


class KernelPolicy(NamedTuple):
    """What one op may cost, and whether any right answer will do."""

    most_bytes: float = math.inf
    """Of each tensor that is read or built."""
    most_steps: float = math.inf
    """Multiplications, or elements visited."""
    needs_certainty: bool = False
    """Whether to decline where TensorFlow might give another answer than ours, as folding must."""


CURRENT_POLICY = ContextVar("CURRENT_POLICY", default=KernelPolicy())  # noqa: B039  (it is immutable)
"""That of the kernel that is running."""


def require_supported(condition: object, what: str) -> None:
    """`what` names the case that we do not compute: "complex operands"."""
    if not condition:
        raise Unsupported(f"is not supported with {what}")


def require_certain(is_certain: Callable[[], object], doubt: str) -> None:
    """Decline if the policy needs certainty and there is none. Otherwise `is_certain` is not even called.

    So the kernel must go on to compute what the op means, whatever the answer.
    """
    if CURRENT_POLICY.get().needs_certainty and not is_certain():
        raise Unsupported(f"has no certain result for {doubt}")


def allowed_shape(sizes: Iterable[int], like: "Array | None" = None) -> tuple[int, ...]:
    """The shape of a tensor that is about to be built, of the elements of `like` or else of wide ones."""
    shape = tuple(map(int, sizes))
    if min(shape, default=0) < 0:
        raise Refusal(f"requires sizes that are not negative, but got {list(shape)}")
    require_supported(len(shape) <= MOST_AXES, f"over {MOST_AXES} axes")
    size = math.prod(shape) * (_WIDEST_ELEMENT if like is None else like.itemsize)
    if size > CURRENT_POLICY.get().most_bytes or math.prod(filter(None, shape)) > _MOST_PLACES:
        raise OverBudget(f"needs a tensor of shape {list(shape)}, which is over the limit on memory")
    return shape


def allow_steps(*factors: int) -> None:
    """Say that the kernel is about to take the product of `factors` in steps."""
    steps = math.prod(factors)
    if steps > (most := CURRENT_POLICY.get().most_steps):
        raise OverBudget(f"needs {steps} steps, which is over the limit of {most}")
