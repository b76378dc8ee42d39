"""Sweeping regions until their types are stable, and pushing types into functions and regions."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tfopt.inference.control_flow import has_unseen_callers
from tfopt.inference.facts import Facts
from tfopt.inference.op_refinement import refinement_of
from tfopt.inference.returns import update_return
from tfopt.inference.retyping import CastBuilder, Retyper
from tfopt.ir import UNKNOWN_LOC, Diagnostic, Operation, Region, Type, functions, report
from tfopt.opdefs.interfaces import is_call, is_functional_control_flow

DEFAULT_SWEEPS = 10

_TURNS_PER_FUNCTION = 4
_FRAMES_PER_CALL = 32


@contextmanager
def room_for_calls(depth: int) -> Iterator[None]:
    """A callee is swept in the middle of its caller's sweep, so Python's stack follows the call chain."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + _FRAMES_PER_CALL * depth)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


class Solver(Retyper):
    """One run over a module. With `copies_constants`, constants cross calls as ops rather than as facts.

    TensorFlow sweeps a callee on every visit of its call, which is exponential in the depth of calls. We skip
    a function that is *settled*: its last sweep edited nothing, and nothing that it reads has changed since.
    """

    def __init__(
        self,
        facts: Facts,
        build_cast: CastBuilder,
        max_sweeps: int = DEFAULT_SWEEPS,
        copies_constants: bool = False,
    ) -> None:
        super().__init__(facts, build_cast)
        self.max_sweeps = max_sweeps
        self.copies_constants = copies_constants
        self._active: set[Operation] = set()
        self._settled: set[Operation] = set()
        self._quiet_at: dict[Region, int] = {}
        self._agreed_at: dict[Operation, int] = {}
        self._dissenter: dict[Operation, int] = {}

    def apart(self) -> "Solver":
        """A fresh run, for a module that is held in an attribute."""
        return Solver(type(self.facts)(self.facts.producer), self.build_cast)

    def solve(self, roots: Sequence[Operation]) -> bool:
        """Process the functions, and again those whose callees changed. Say whether all became stable."""
        queue = self.queue
        queue.update(dict.fromkeys(roots))
        turns = _TURNS_PER_FUNCTION * len(queue)
        while queue:
            function = next(iter(queue))
            if not self.process(function):
                return False
            del queue[function]
            turns -= 1
            if turns == 0:
                message = "shape inference did not reach stable state after 0 iterations"
                report(Diagnostic(UNKNOWN_LOC, message, "warning"))
                return False
        return True

    def stabilize(self, region: Region) -> bool:
        """Sweep until nothing changes, and say whether that happened in time."""
        if self._quiet_at.get(region) == self.edits:
            return True
        for _ in range(self.max_sweeps):
            changed, edits = False, self.edits
            for op in region.walk(post_order=True):
                changed |= refinement_of(op.name)(self, op)
            if not changed:
                self._quiet_at[region] = edits
                return True
        assert region.parent is not None
        region.parent.warn(f"shape inference did not reach stable state after {self.max_sweeps} iterations")
        return False

    def process(self, function: Operation) -> bool:
        """Stabilize a function's body and update its result types. Say whether it became stable."""
        if function in self._settled or functions.is_declaration(function):
            return True
        edits = self.edits
        body = function.regions[0]
        self._active.add(function)
        is_stable = self.stabilize(body)
        self._active.remove(function)
        update_return(self, function)
        if self.edits != edits:
            self.unsettle(function)
        if self._quiet_at.get(body) == self.edits:
            self._settled.add(function)
        return is_stable

    def unsettle(self, function: Operation) -> None:
        """Note that a function changed, so that it and all that lead to it are swept when next reached."""
        pending = [function]
        self._settled.discard(function)
        for each in pending:
            callers = [caller for caller in self.callers_of(each) if caller in self._settled]
            self._settled.difference_update(callers)
            pending += callers

    def push_into_region(self, region: Region, types: Sequence[Type]) -> None:
        """Overwrite the types of the arguments, and stabilize."""
        if region.blocks and len(types) == len(region.entry.arguments):
            for argument, type in zip(region.entry.arguments, types, strict=True):
                self.set_type(argument, type)
            self.stabilize(region)

    def push(self, function: Operation, types: Sequence[Type]) -> bool:
        """`enter` a function, if its users agree on what they pass, and it has no others."""
        if has_unseen_callers(function):
            return function not in self._active and self.process(function)
        users = self.users_of(function)
        if self._users_agree(function, users):
            return self.enter(function, types)
        if any(map(is_functional_control_flow, users)):
            name = functions.name_of(function)
            function.warn(
                f"expected control flow function @{name} to have exactly 1 use, found {len(users)}."
            )
        return False

    def enter(self, function: Operation, types: Sequence[Type]) -> bool:
        """Overwrite the types of the arguments, and `process`. A recursive call does not enter."""
        if functions.is_declaration(function) or function in self._active:
            return False
        arguments = function.body.arguments
        if len(types) != len(arguments):
            return False
        if tuple(types) != function.body.argument_types:
            for argument, type in zip(arguments, types, strict=True):
                self.set_type(argument, type)
            functions.set_type(function, types, functions.type_of(function).results)
            self.unsettle(function)
        return self.process(function)

    def _users_agree(self, function: Operation, users: list[Operation]) -> bool:
        """Whether there is one user, or all are calls with the same operand types.

        The search starts where the last one failed, so that visiting all the users is not quadratic.
        """
        if len(users) < 2 or self._agreed_at.get(function) == self.call_edits:
            return True
        start = self._dissenter.get(function, 0)
        expected = users[0].operand_types
        for step in range(start, start + len(users)):
            index = step % len(users)
            if not (is_call(users[index]) and users[index].operand_types == expected):
                self._dissenter[function] = index
                return False
        self._agreed_at[function] = self.call_edits
        return True
