"""Checking that passes keep what a program computes. Importing this module loads numpy."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress

from tfopt.errors import Error
from tfopt.interpreter.machine import CannotRun
from tfopt.ir import UNKNOWN_LOC, Diagnostic, Operation, clone, report
from tfopt.ir.diagnostic import reporting_to
from tfopt.opdefs.verifier import verify
from tfopt.pipeline.runner import Runner, stages
from tfopt.pipeline.steps import Step
from tfopt.programs.agreement import Baseline, Disagreement
from tfopt.programs.functions import FunctionProgram
from tfopt.programs.program import Program
from tfopt.programs.settings import CheckSettings

ProgramMaker = Callable[[Operation], Program]
"""It must leave the module as it is."""


class ResultsChanged(Diagnostic):
    """`culprit` is the name of the first pass after which a result differs."""

    def __init__(self, culprit: str | None, found: Disagreement) -> None:
        subject = f"the pass '{culprit}'" if culprit else "the pipeline"
        inputs = f"; the inputs were {found.inputs}" if found.inputs else ""
        super().__init__(found.where, f"{subject} changed what {found.entry} computes: {found.what}{inputs}")
        self.culprit = culprit


@contextmanager
def checking_results(
    module: Operation,
    steps: Sequence[Step],
    settings: CheckSettings,
    make_program: ProgramMaker | None = None,
    make_rewritten: ProgramMaker | None = None,
) -> Iterator[None]:
    """Run the module before and after the `with` block, which is to run `steps` on it.

    Raises `ResultsChanged`, or another `Error` if either cannot be run. `make_program` says how the module is
    called, by default through its functions. `make_rewritten` does so for what the passes make of it, if that
    is another way.
    """
    make_program = make_program or (lambda each: FunctionProgram(each, settings.limits))
    make_rewritten = make_rewritten or make_program
    original = clone(module)
    with _explained("the input"):
        baseline = Baseline(make_program(original), settings)
    yield
    with _explained("the output"):
        verify(module)
        found = baseline.disagreement(make_rewritten(module))
    if found is not None:
        raise _blame(clone(original), steps, baseline, make_rewritten) or ResultsChanged(None, found)
    with _explained("the input"):
        baseline.require_valid_inputs()


@contextmanager
def checking_if_possible(
    module: Operation,
    steps: Sequence[Step],
    settings: CheckSettings,
    make_program: ProgramMaker,
    make_rewritten: ProgramMaker,
    note_difference: Callable[[float], None],
) -> Iterator[None]:
    """Like `checking_results`, but what cannot be run gets a warning. If all agrees, it notes how closely.

    Inputs that a caller gave are meant to work, so then that is an error too.
    """
    settings = settings._replace(change=settings.change._replace(drops_updates=True))
    original = clone(module)
    yield
    try:
        baseline = Baseline(make_program(original), settings)
        found = baseline.disagreement(make_rewritten(module))
        baseline.require_valid_inputs()
    except Error as error:
        if settings.inputs is not None and not isinstance(error, CannotRun):
            raise
        warning = error if isinstance(error, Diagnostic) else Diagnostic(UNKNOWN_LOC, str(error))
        warning.message = f"the result is unchecked, since the model cannot be run: {warning.message}"
        warning.severity = "warning"
        report(warning)
        return
    if found is not None:
        raise _blame(clone(original), steps, baseline, make_rewritten) or ResultsChanged(None, found)
    note_difference(baseline.largest_difference)


def _blame(
    module: Operation, steps: Sequence[Step], baseline: Baseline, make_program: ProgramMaker
) -> ResultsChanged | None:
    """Run the passes again, one by one. What cannot be run between two of them counts for nothing."""
    quiet = io.StringIO()
    with reporting_to(lambda _: None), redirect_stdout(quiet), redirect_stderr(quiet), suppress(Error):
        for run, stage in stages(steps):
            Runner().run([stage], module)
            with suppress(Error):
                if found := baseline.disagreement(make_program(module)):
                    return ResultsChanged(run.row.name, found)
    return None


@contextmanager
def _explained(side: str) -> Iterator[None]:
    try:
        yield
    except Diagnostic as error:
        error.message = f"cannot check the results of {side}: {error.message}"
        raise
    except Error as error:
        raise Error(f"cannot check the results of {side}: {error}") from None
