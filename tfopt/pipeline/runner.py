"""The one loop that runs passes, verifies their work and tells observers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial

from tfopt.dialects.tf.model_marks import MODEL
from tfopt.errors import Error
from tfopt.ir import Diagnostic, Operation
from tfopt.ir.block import ops_in
from tfopt.ir.diagnostic import attempt_each
from tfopt.ir.symbols import RenewingTable, nearest_module, sharing_symbol_tables
from tfopt.opdefs.verifier import verify, verify_rewired
from tfopt.passes.definition import ANY, FUNCTION, MODULE, Pass, Rewired
from tfopt.pipeline.steps import Nest, Run, Step, parse_pipeline


class PassCrash(Error):
    """A pass raised something that is not the input's fault. That is the `__cause__`."""

    def __init__(self, step: Run, cause: Exception) -> None:
        super().__init__(f"internal error in pass '{step.row.name}': {type(cause).__name__}: {cause}")
        self.step = step


class Observer:
    """Told of each run of a pass on an op, such as one function.

    One that `watches_stages` is instead told once a pass, of the whole module. Both kinds are told of
    the passes that a pass runs itself, on the op that those run on, between its own `before` and `after`.
    """

    watches_stages = False

    def started(self, module: Operation) -> None:
        pass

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
        self._table_of = cache(RenewingTable)
        self._of_stages = [observer for observer in observers if observer.watches_stages]
        self._of_runs: Sequence[Observer] = [
            observer for observer in observers if not observer.watches_stages
        ]

    def run(self, steps: Sequence[Step], module: Operation) -> None:
        self.start(steps, module)
        self.advance(steps, module)

    def start(self, steps: Sequence[Step], module: Operation) -> None:
        """Begin a run that `advance` makes in parts."""
        _refuse_model(steps, module)
        for observer in self._of_stages:
            observer.started(module)

    def advance(self, steps: Sequence[Step], module: Operation) -> None:
        if not self._of_stages:
            self._run_steps(steps, module)
            return
        for run, stage in stages(steps):
            with _observed(self._of_stages, run, module):
                self._run_steps([stage], module)

    def run_within_pass(self, steps: Sequence[Step], op: Operation) -> None:
        """Run steps for a pass that is under way. That one's work is verified as a whole, when it ends."""
        _refuse_model(steps, op)
        inner = Runner(verify_each=False)
        inner._observers = inner._of_runs = self._observers
        inner._table_of = self._table_of
        inner._run_steps(steps, op)

    def _run_steps(self, steps: Sequence[Step], op: Operation) -> bool:
        """Return whether they may have changed what `op` says of symbols, or what it is as one."""
        changed = False
        for step in steps:
            if isinstance(step, Nest):
                changed |= self._run_nested(step, op)
            elif step.row.on in (op.name, ANY):
                with _observed(self._of_runs, step, op):
                    changed |= self._run_pass(step, op)
        return changed

    def _run_nested(self, nest: Nest, parent: Operation) -> bool:
        anchors = (MODULE, FUNCTION) if nest.anchor == ANY else (nest.anchor,)
        ops = [op for op in ops_in(parent.regions) if op.name in anchors]
        changes: list[bool] = []
        with sharing_symbol_tables(self._table_of):
            attempt_each(lambda op: changes.append(self._run_steps(nest.steps, op)), ops)
        if self._verify_each and any(changes):
            verify(parent, recursive=False)
        return any(changes)

    def _run_pass(self, step: Run, op: Operation) -> bool:
        services: dict[str, object] = {"manager": _Manager(self, step.passes)} if step.row.runs_passes else {}
        if step.row.finds_functions:
            services["symbols"] = self._table_of(nearest_module(op) or op)
        try:
            with _protecting_graphs(step, op) as is_protected:
                outcome = step.row.load()(op, **step.options, **services)
            rewired = outcome if isinstance(outcome, Rewired) and not is_protected else None
            if self._verify_each and outcome is not False:
                _verify_output(step, op, rewired)
            return outcome is not False and rewired is None
        except (Error, MemoryError, BrokenPipeError):
            raise
        except Exception as error:
            raise PassCrash(step, error) from error


def _verify_output(step: Run, op: Operation, rewired: Rewired | None) -> None:
    """The verifier points into the input, where nothing is wrong, so say whose IR it means."""
    try:
        if rewired is None:
            verify(op)
        else:
            verify_rewired(op, rewired.users)
    except Diagnostic as error:
        message = f"that is in the output of the pass '{step.row.name}', which cannot take this input"
        error.hints.append(Diagnostic(error.location, message, "note"))
        raise


class _Manager:
    """The `PassManager` of a pass that runs others."""

    def __init__(self, runner: Runner, passes: Mapping[str, Pass]) -> None:
        self._runner = runner
        self._passes = passes

    def prepare(self, pipeline: str, anchor: str) -> Callable[[Operation], None] | None:
        parsed = parse_pipeline(pipeline, self._passes)
        nests = [step for step in parsed if isinstance(step, Nest) and step.anchor == anchor]
        steps = [step for nest in nests for step in nest.steps]
        return partial(self._runner.run_within_pass, steps) if nests else None


def _refuse_model(steps: Sequence[Step], op: Operation) -> None:
    """Raise, before any work is done, if `op` is of a model and one of the passes takes none."""
    for run, _ in stages(steps):
        if not run.row.takes_models and any(each.has_attr(MODEL) for each in (op, *op.ancestors())):
            raise Error(f"'{run.row.name}' does not take a model; import it with tfopt-translate first")


@contextmanager
def _protecting_graphs(step: Run, op: Operation) -> Iterator[bool]:
    """Whatever a pass does inside the islands of a graph, they keep their liveness, frame and effects.

    It gives whether there are any graphs to protect.
    """
    graphs = [] if step.row.minds_graph_edges else op.walk("tf_executor.graph")
    if not graphs:
        yield False
        return
    from tfopt.dialects.tf_executor.anchors import keeping_prerequisites

    with keeping_prerequisites(graphs):
        yield True


@contextmanager
def _observed(observers: Sequence[Observer], step: Run, op: Operation) -> Iterator[None]:
    for observer in observers:
        observer.before(step, op)
    try:
        yield
    except Error:
        for observer in reversed(observers):
            observer.failed(step, op)
        raise
    for observer in reversed(observers):
        observer.after(step, op)


def serves(steps: Sequence[Step]) -> bool:
    """Whether a model must be loaded as its serving graph for these steps."""
    return any(run.row.serves for run, _ in stages(steps))


def checks_itself(steps: Sequence[Step]) -> bool:
    """Whether they make a model that is to be deployed, as `-tf-optimize-for-inference` does."""
    return any(run.row.name == "tf-finish-for-inference" for run, _ in stages(steps))


def split_at_deployment(steps: Sequence[Step]) -> tuple[Sequence[Step], Sequence[Step]]:
    """The steps that the default check covers, and the later ones, which may be meant to change results."""
    end = max((at + 1 for at, step in enumerate(steps) if checks_itself([step])), default=len(steps))
    return steps[:end], steps[end:]


def converts_to_stablehlo(steps: Sequence[Step]) -> bool:
    return any(run.row.name == "tf-prepare-entries" for run, _ in stages(steps))


def stages(steps: Sequence[Step]) -> Iterator[tuple[Run, Step]]:
    """Each pass, with a step that runs it alone on all the ops that it is meant for."""
    for step in steps:
        if isinstance(step, Run):
            yield step, step
        else:
            yield from ((run, Nest(step.anchor, [stage])) for run, stage in stages(step.steps))
