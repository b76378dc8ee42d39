"""`tfopt` with a GraphDef or a SavedModel as its input or its output."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from tfopt.cli import inference_report, model_flags, summary_flag, text_job
from tfopt.cli.command import Arguments, UsageError
from tfopt.cli.job import Job
from tfopt.cli.model_flags import ENTRY_FUNCTION, boundary_of, pairs_of
from tfopt.diagnostics import Console
from tfopt.errors import printable
from tfopt.ir import Diagnostic
from tfopt.ir.diagnostic import reporting_errors, reporting_to
from tfopt.ir.locations import UNKNOWN_LOC, Source
from tfopt.models.cutting import Cut
from tfopt.models.entry_function import make_main
from tfopt.models.graph.feeds import parse_names
from tfopt.models.model import Model, OutputFormat
from tfopt.pipeline.runner import checks_itself, serves
from tfopt.protos.formats import InputFile

if TYPE_CHECKING:
    from tfopt.models.summary.report import ModelSummary

_TAGS = "tf-savedmodel-tags"


def run_on_text(job: Job, source: Source) -> int:
    """MLIR in, and a GraphDef or a summary out."""
    with _session(job, source):
        module = job.parse(source)
        if job.arguments.has(ENTRY_FUNCTION.spelling):
            make_main(module, job.arguments.text(ENTRY_FUNCTION.spelling))
        summary = _transform_and_write(job, Model(module))
    return _finish(job, summary)


def run_on_model(job: Job, source: str | InputFile) -> int:
    with _session(job):
        summary = _summary_as_stored(job, source)
        if summary is None:
            with job.instruments.phase("Parser"):
                model = load_model(job.arguments, source, **_serving_arguments(job))
            summary = _transform_and_write(job, model)
    return _finish(job, summary)


def _summary_as_stored(job: Job, source: str | InputFile) -> "ModelSummary | None":
    """If a summary is all that is asked for, no IR is needed."""
    flags = {"o", *(each.spelling for each in (*model_flags.FLAGS, *model_flags.SERVING_FLAGS))} - {_TAGS}
    if not summary_flag.is_wanted(job.arguments) or job.steps or any(map(job.arguments.has, flags)):
        return None
    with job.instruments.phase("Parser"):
        return Model.summary_of(source, tags=_tags(job.arguments))


def _finish(job: Job, summary: "ModelSummary | None") -> int:
    if summary:
        summary_flag.show(job.arguments, summary)
    return 0


def _tags(arguments: Arguments) -> list[str] | None:
    return parse_names(arguments.text(_TAGS)) if arguments.has(_TAGS) else None


def load_model(
    arguments: Arguments, source: str | InputFile, must_prune: bool = False, **serving: Any
) -> Model:
    prunes = must_prune or arguments.on("tf-prune-unused-nodes")
    cut = Cut(boundary_of(arguments), arguments.has("tf-input-shapes"), prunes)
    return Model.load(source, tags=_tags(arguments), cut=cut, **serving)


def _serving_arguments(job: Job) -> dict[str, Any]:
    return {
        "signature": job.arguments.value("tf-signature"),
        "checkpoint": job.arguments.value("tf-checkpoint"),
        "input_values": pairs_of(job.arguments, "tf-input-values"),
        "rename": pairs_of(job.arguments, "tf-rename"),
        "for_serving": serves(job.steps),
    }


def _transform_and_write(job: Job, model: Model) -> "ModelSummary | None":
    output = job.arguments.text("o", "-")
    model.prepare_for(job.steps)
    output_format = model.output_format(output)
    for module in model.modules:
        job.transform(module, model)
    interface = inference_report.interface_lines(model) if checks_itself(job.steps) else None
    summary = model.summary() if summary_flag.is_wanted(job.arguments) else None
    if output_format is not OutputFormat.MLIR:
        with job.instruments.phase("Output"):
            model.save(output, in_place=True)
    elif output != "-" or not summary:
        text_job.write_text(output, job.print(model.module))
    _, unchecked = job.split_at_check(job.steps)
    for line in inference_report.closing_lines(model, interface, unchecked) if interface else ():
        print(printable(line), file=sys.stderr)
    return summary


@contextmanager
def _session(job: Job, source: Source | None = None) -> Iterator[None]:
    for flag in text_job.FLAGS:
        if job.arguments.has(flag.spelling):
            raise UsageError(f"-{flag.spelling} is for MLIR text, not for models")
    console = job.console(source)
    console.speaker = "tfopt"
    with job.instruments.running(), reporting_to(partial(_show, console)), reporting_errors():
        yield


def _show(show: Console, diagnostic: Diagnostic) -> None:
    """A function, or an op that a pass has made, has no place in a model. Name the function at least."""
    if diagnostic.location is UNKNOWN_LOC and diagnostic.function:
        diagnostic.message += f" (in function '{diagnostic.function}')"
    show(diagnostic)
