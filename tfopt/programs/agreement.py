"""Whether a rewritten program still does what the original does."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tfopt.analysis.declared_effects import declared_effects
from tfopt.errors import Error
from tfopt.interpreter.machine import AS_WRITTEN, LAST_FIRST, CannotRun, ProgramFailure
from tfopt.interpreter.surroundings import Draws
from tfopt.ir import UNKNOWN_LOC, Diagnostic, Where
from tfopt.opdefs import is_pure, lookup
from tfopt.opdefs.type_rules import is_handle
from tfopt.programs.differences import difference, distance, values_text
from tfopt.programs.program import Arrays, Entry, EntryInput, Observation, Program, contents_of
from tfopt.programs.sampling import LARGE, draw_inputs, fallbacks, kinds_for
from tfopt.programs.settings import CheckSettings

_QUICK_TRIALS = 2
_ORDERS_OF_A_RACE = 8
_MOST_INPUTS_SHOWN = 4


class Disagreement(NamedTuple):
    entry: str
    what: str
    inputs: str
    where: Where = UNKNOWN_LOC


class _Run(NamedTuple):
    seen: Observation
    failure: ProgramFailure | None
    had_choice: bool
    draws: Draws


class _Trial(NamedTuple):
    arrays: Arrays
    number: int
    scale: float
    run: _Run


class Baseline:
    """What a program does on some inputs. Making one raises if that cannot be found out."""

    def __init__(self, program: Program, settings: CheckSettings) -> None:
        self._settings = settings
        self.largest_difference = 0.0
        """Between the floats of outputs that have been found to agree."""
        entries = program.entries()
        if not entries:
            raise Error("there is no function to run")
        if all(entry.is_idle for entry in entries):
            raise Error(f"{entries[0]} is a graph that fetches nothing, so none of it runs")
        for name in [*(settings.inputs or ()), *settings.change.pinned]:
            if not any(entry.input_named(name) for entry in entries):
                entries[0].accept({name: None})
        self._trials = {entry: list(self._trials_of(entry)) for entry in entries}

    def disagreement(self, program: Program) -> Disagreement | None:
        """The first that is found. Raises if the program cannot be run, or if the original has a race."""
        for entry, trials in self._trials.items():
            try:
                other = program.counterpart(entry, self._settings.change.renamed)
            except CannotRun:
                raise
            except Error as error:
                return Disagreement(str(entry), _reason(error), "", entry.where)
            for trial in trials:
                if what := self._compare_in_all_orders(entry, other, trial):
                    return Disagreement(str(entry), what, _inputs_text(trial.arrays), entry.where)
        return None

    def require_valid_inputs(self) -> None:
        """Agreement on a caller's inputs shows nothing if both programs merely refuse them."""
        for trials in self._trials.values():
            for trial in trials:
                if trial.run.failure is not None and not _is_check(trial.run.failure):
                    raise trial.run.failure

    # The original

    def _trials_of(self, entry: Entry) -> Iterator[_Trial]:
        settings = self._settings
        given = {**(settings.inputs or {}), **settings.change.pinned}
        found = ((entry.input_named(name), value) for name, value in given.items())
        fixed = {each.name: each.convert(value) for each, value in found if each is not None}
        free = [
            each._replace(type=settings.change.types.get(name, each.type))
            for name, each in entry.inputs.items()
            if name not in fixed
        ]
        if settings.inputs is None:
            yield from self._random_trials(entry, free, fixed)
            return
        variables = [each for each in free if each.is_variable]
        arrays = draw_inputs(variables, kinds_for(())[0], settings.seed, settings.limits.max_tensor_bytes)
        arrays = entry.accept(arrays | fixed)
        yield _Trial(arrays, 0, 1, self._run(entry, arrays, 0))

    def _random_trials(self, entry: Entry, free: list[EntryInput], fixed: Arrays) -> Iterator[_Trial]:
        """Inputs that fail a check are kept, since it must go on failing. Others that fail are invalid."""
        settings, failures = self._settings, []
        has_worked = False
        for number, first in enumerate(kinds_for(free)[: _QUICK_TRIALS if settings.is_quick else None]):
            has_failed_a_check = False
            for kind in fallbacks(first, free):
                seed = settings.seed << 8 | (number - 1 if kind.mirrors else number)
                arrays = draw_inputs(free, kind, seed, settings.limits.max_tensor_bytes) | fixed
                try:
                    run = self._run(entry, arrays, number)
                except CannotRun:
                    if not (has_worked and kind.is_wild):
                        raise
                    break
                if run.failure is None or (_is_check(run.failure) and not has_failed_a_check):
                    yield _Trial(arrays, number, LARGE if kind.floats == "large" else 1, run)
                if run.failure is None:
                    has_worked = True
                    break
                has_failed_a_check |= _is_check(run.failure)
                failures.append(run.failure)
        if not has_worked:
            advice = f"{entry} fails on all the random inputs that were tried; -check-inputs gives others"
            raise failures[0].note(entry.where, advice) if free else failures[0]

    def _run(
        self, entry: Entry, arrays: Arrays, number: int, order: int = AS_WRITTEN, repeats: bool = False
    ) -> _Run:
        draws, machine = Draws(self._settings.seed << 8 | number, repeats), entry.program.machine
        try:
            return _Run(entry.run(arrays, order, draws), None, machine.had_choice, draws)
        except ProgramFailure as failure:
            left = Observation({}, contents_of(machine.state))
            return _Run(left, failure.with_traceback(None), machine.had_choice, draws)

    # The rewritten program

    def _compare_in_all_orders(self, entry: Entry, other: Entry, trial: _Trial) -> str | None:
        try:
            arrays = self._inputs_for(other, entry, trial)
        except Error as error:
            return str(error)
        for order in (AS_WRITTEN, LAST_FIRST, LAST_FIRST + 1 + trial.number):
            try:
                run = self._run(other, arrays, trial.number, order)
            except CannotRun as error:
                if "-max-" not in error.message:
                    raise
                return f"it used to end within the limits, but now {_reason(error)}"
            if what := self._compare(entry, trial, run):
                if self._only_draws_are_swapped(entry, other, trial, arrays, run, order):
                    continue
                if not self._is_allowed_by_a_race(entry, trial, run):
                    return (
                        what if order == AS_WRITTEN else f"{what}, if ops that nothing orders change places"
                    )
            if not run.had_choice or self._settings.is_quick:
                break
        return None

    def _inputs_for(self, other: Entry, entry: Entry, trial: _Trial) -> Arrays:
        """A variable that has become an argument is given the value that it had."""
        renamed = self._settings.change.renamed
        given = {renamed.get(name, name): array for name, array in trial.arrays.items()}
        loaded = contents_of(entry.program.initial_state)
        promoted = {
            name: loaded[name] for name, each in other.inputs.items() if each.is_required and name in loaded
        }
        return other.accept(promoted | {name: array for name, array in given.items() if name in other.inputs})

    def _compare(self, entry: Entry, trial: _Trial, run: _Run) -> str | None:
        change, before = self._settings.change, trial.run
        if before.failure is None and run.failure is not None:
            return f"it used to give results, but now {_reason(run.failure)}"
        if before.failure is not None and change.drops_checks:
            return None
        if before.failure is not None and run.failure is None:
            return f"it gives results, but it used to fail: {_reason(before.failure)}"
        started = contents_of(entry.program.initial_state)
        started |= {name: array for name, array in trial.arrays.items() if entry.inputs[name].is_variable}
        if before.failure is not None:
            is_barrier = not (before.had_choice or declared_effects(before.failure.op))
            return (
                _changed_despite_failure(started, before, run)
                if is_barrier and _is_check(before.failure)
                else None
            )
        tolerance = self._settings.tolerance
        for name, old in before.seen.outputs.items():
            new = run.seen.outputs.get(change.renamed.get(name, name))
            if found := "is gone" if new is None else difference(old, new, tolerance, trial.scale):
                return f"the output '{name}' {found}"
            self.largest_difference = max(self.largest_difference, distance(old, old if new is None else new))
        for name, old in {} if change.drops_updates else before.seen.state.items():
            new = run.seen.state.get(name, started.get(name))
            if new is not None and new is not old and (found := difference(old, new, tolerance, trial.scale)):
                return f"the final value of '{name}' {found}"
        return None

    def _only_draws_are_swapped(
        self, entry: Entry, other: Entry, trial: _Trial, arrays: Arrays, run: _Run, order: int
    ) -> bool:
        """Whether all agrees once it no longer matters in which order the copies of one random op draw."""
        counts = trial.run.draws.counts
        if counts != run.draws.counts or max(counts.values(), default=0) < 2:
            return False
        again = trial._replace(run=self._run(entry, trial.arrays, trial.number, repeats=True))
        return not self._compare(entry, again, self._run(other, arrays, trial.number, order, repeats=True))

    def _is_allowed_by_a_race(self, entry: Entry, trial: _Trial, run: _Run) -> bool:
        """Whether the original does the same in another order. Raises if it does yet other things."""
        race = None
        for order in range(LAST_FIRST, _ORDERS_OF_A_RACE) if trial.run.had_choice else ():
            again = self._run(entry, trial.arrays, trial.number, order)
            if not self._compare(entry, trial._replace(run=again), run):
                return True
            race = race or self._compare(entry, trial, again)
        if race:
            raise Error(f"{entry} has a race: when ops that nothing orders change places, {race}")
        return False


def _is_check(failure: ProgramFailure) -> bool:
    """Whether the op is there to fail, as an assertion is. A pure op may go once nothing needs it."""
    op = failure.op
    values = (*op.operands, *op.results)
    is_plain = not op.regions and not any(is_handle(value.type) for value in values)
    return is_plain and lookup(op.name) is not None and not is_pure(op) and op.dialect != "tf_executor"


def _changed_despite_failure(started: Mapping[str, object], before: _Run, after: _Run) -> str | None:
    for name, old in before.seen.state.items():
        new = after.seen.state.get(name, old)
        if old is started.get(name) and (found := difference(old, new, 0)):
            return f"after the failure, the value of '{name}' {found}"
    return None


def _reason(error: Error) -> str:
    if not isinstance(error, Diagnostic):
        return str(error)
    return error.message if error.location is UNKNOWN_LOC else f"{error.message} (at {error.place()})"


def _inputs_text(arrays: Arrays) -> str:
    shown = [f"{name} = {values_text(array)}" for name, array in list(arrays.items())[:_MOST_INPUTS_SHOWN]]
    return ", ".join(shown + ["..."] * (len(arrays) > _MOST_INPUTS_SHOWN))
