"""What a check of results is asked to do. Nothing here loads numpy."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tfopt.interpreter.machine import RunLimits


class InterfaceChange(NamedTuple):
    """What a pipeline is meant to change about how a program is called.

    Variables that are frozen, or promoted to arguments and results, need no mention.
    """

    pinned: Mapping[str, Any] = {}
    """The inputs that it turns into constants, with their values."""
    renamed: Mapping[str, str] = {}
    """The new name of each function, input or output that gets one."""
    types: Mapping[str, Any] = {}
    """The `Type` of each input whose shape it narrows."""
    drops_checks: bool = False
    """Whether it may remove assertions and their like, so that what failed now gives results."""
    drops_updates: bool = False
    """Whether it may remove the writes to variables."""


class CheckSettings(NamedTuple):
    inputs: Mapping[str, Any] | None = None
    """Arrays to run on, in place of random ones."""
    tolerance: float = 1e-3
    seed: int = 0
    limits: RunLimits = RunLimits()
    change: InterfaceChange = InterfaceChange()
    is_quick: bool = False
    """Whether to try just two sets of ordinary inputs, and one order of the ops."""
