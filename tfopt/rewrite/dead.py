"""Which ops may go when nothing uses them."""

from functools import cache

from tfopt.dialects import Effect, is_pure, lookup
from tfopt.ir import Operation


def is_dead(op: Operation) -> bool:
    """Whether the op has no uses and `is_removable`."""
    for result in op.results:
        if result.has_uses():
            return False
    return is_removable(op)


def is_removable(op: Operation) -> bool:
    """Whether the op declares its effects, and at most reads or allocates its own results.

    An op that the dialect does not define is never removable, even if it is stateless.
    """
    return _is_harmless(op.name) or (op.name == "tf.XlaCallModule" and is_pure(op))


@cache
def declared_effects(name: str) -> tuple[Effect, ...] | None:
    """All that an op does to any resource, or None if its row does not tell."""
    info = lookup(name)
    if info is None or "ComputedEffects" in info.traits:
        return None
    effects = (*info.effects, *[each for group in (*info.operands, *info.results) for each in group.effects])
    return effects if effects or "NoMemoryEffect" in info.traits else None


@cache
def _is_harmless(name: str) -> bool:
    info, effects = lookup(name), declared_effects(name)
    if info is None or effects is None or "IsTerminator" in info.traits:
        return False
    allocations = sum(action == "allocate" for result in info.results for action, _ in result.effects)
    return sum(action != "read" for action, _ in effects) == allocations
