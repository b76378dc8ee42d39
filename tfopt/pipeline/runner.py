"""The one loop that runs passes, verifies their work and tells observers."""

from collections.abc import Sequence

from tfopt.dialects.verifier import verify
from tfopt.errors import Error
from tfopt.ir import Diagnostic, Failure, Operation, report
from tfopt.passes.definition import ANY, FUNCTION, MODULE
from tfopt.pipeline.steps import Nest, Run, Step


class PassCrash(Error):
    """A pass raised something that is not the input's fault. That is the `__cause__`."""

    def __init__(self, step: Run, cause: Exception) -> None:
        super().__init__(f"internal error in pass '{step.row.name}': {type(cause).__name__}: {cause}")
        self.step = step


class Observer:
    """Told of each run of a pass on an op."""

    def before(self, step: Run, op: Operation) -> None:
        pass

    def after(self, step: Run, op: Operation) -> None:
        pass

    def failed(self, step: Run, op: Operation) -> None:
        """The pass raised, or left IR that does not verify."""


class Runner:
    def __init__(self, verify_each: bool = True, observers: Sequence[Observer] = ()) -> None:
        self._verify_each = verify_each
        self._observers = observers

    def run(self, steps: Sequence[Step], op: Operation) -> None:
        for step in steps:
            if isinstance(step, Nest):
                self._run_nested(step, op)
            elif step.row.on in (op.name, ANY):
                self._run_pass(step, op)

    def _run_nested(self, nest: Nest, parent: Operation) -> None:
        """A failure in one function does not stop the others, so that a run shows all its errors."""
        failure: Diagnostic | Failure | None = None
        for op in [op for region in parent.regions for block in region.blocks for op in block]:
            if op.name == nest.anchor or (nest.anchor == ANY and op.name in (MODULE, FUNCTION)):
                try:
                    self.run(nest.steps, op)
                except (Diagnostic, Failure) as error:
                    if isinstance(failure, Diagnostic):
                        report(failure)
                    failure = error
        if failure is not None:
            raise failure
        if self._verify_each:
            verify(parent, recursive=False)

    def _run_pass(self, step: Run, op: Operation) -> None:
        for observer in self._observers:
            observer.before(step, op)
        try:
            step.row.load()(op, **step.options)
            if self._verify_each:
                verify(op)
        except Exception as error:
            for observer in reversed(self._observers):
                observer.failed(step, op)
            if isinstance(error, Error | OSError | MemoryError):
                raise
            raise PassCrash(step, error) from error
        for observer in reversed(self._observers):
            observer.after(step, op)
