"""What all the ops of a running program share, and the two ways in which a run ends early."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tfopt.errors import Error
from tfopt.interpreter.kernels import State
from tfopt.interpreter.policy import KernelPolicy, OverBudget
from tfopt.ir import Diagnostic, Operation
from tfopt.opdefs import Refusal

MOST_CALLS = 200
"""How deep calls may nest."""

AS_WRITTEN = 0
LAST_FIRST = 1
"""Two values of `Machine.order`. Any other seeds a random order."""


class RunLimits(NamedTuple):
    max_iterations: int = 100_000
    """The trips of all loops in one run together."""
    max_tensor_bytes: int = 2 << 30


class RunError(Diagnostic):
    def __init__(self, op: Operation, message: str) -> None:
        located = op.op_error(message)
        super().__init__(located.location, located.message, function=located.function)
        self.op = op


class ProgramFailure(RunError):
    """The program fails on these inputs, as it would in TensorFlow."""


class CannotRun(RunError):
    """We do not know what the program gives: an op is not supported, or a limit is reached."""


def located(op: Operation, decline: Error) -> RunError:
    """The error for one of `policy.DECLINES`."""
    if isinstance(decline, Refusal):
        return ProgramFailure(op, str(decline))
    advice = "; -max-tensor-bytes raises it" if isinstance(decline, OverBudget) else ""
    return CannotRun(op, f"{decline}{advice}")


class Machine:
    """Planned ops keep `state`, so it is emptied and filled but never replaced."""

    def __init__(self, limits: RunLimits) -> None:
        self.limits = limits
        self.policy = KernelPolicy(most_bytes=limits.max_tensor_bytes)
        self.state: State = {}
        self.order = AS_WRITTEN
        """In which order to run ops that nothing orders."""
        self.had_choice = False
        """Whether another order might have given this run another result."""
        self._trips = 0
        self._depth = 0

    def start(self, order: int) -> None:
        self.order = order
        self.had_choice = False
        self._trips = 0

    def count_trip(self, op: Operation) -> None:
        """Every loop calls this once a trip."""
        self._trips += 1
        if self._trips > (most := self.limits.max_iterations):
            raise CannotRun(op, f"is still looping at the limit of {most:,} trips; -max-iterations raises it")

    @contextmanager
    def calling(self, op: Operation) -> Iterator[None]:
        if self._depth >= MOST_CALLS:
            raise CannotRun(op, f"nests calls deeper than the limit of {MOST_CALLS}")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
