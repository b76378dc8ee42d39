"""`tfopt` with a GraphDef or a SavedModel as its input or its output."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial

from tfopt import files
from tfopt.cli import text_job
from tfopt.cli.command import UsageError
from tfopt.cli.job import Job, console
from tfopt.cli.model_flags import feeds_of, names_graph, outputs_of
from tfopt.diagnostics import Console
from tfopt.errors import Error
from tfopt.ir import Diagnostic, Operation
from tfopt.ir.diagnostic import reporting_errors, reporting_to
from tfopt.ir.locations import UNKNOWN_LOC, Source
from tfopt.models.graph.edges import split_input
from tfopt.models.graph.feeds import parse_names
from tfopt.models.lossless import overrides
from tfopt.models.lossless.reading import Demands, read_graph
from tfopt.models.lossless.writing import write_graph
from tfopt.models.saved_model import copying, folder
from tfopt.models.saved_model.references import needed_names
from tfopt.models.saved_model.refitting import refit_signatures
from tfopt.models.upstream.importing.graph_def import check_versions
from tfopt.opdefs.verifier import verify
from tfopt.protos.reading import is_saved_model, parse_message, read_message
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError
from tfopt.protos.text import has_unknown_fields, to_text


def run_on_text(job: Job, source: Source) -> int:
    """MLIR in, and a GraphDef out."""
    with _session(job, source):
        module = job.parse(source)
        job.transform(module)
        _write(job, module)
    return 0


def run_on_file(job: Job, path: str, data: bytes) -> int:
    if os.path.basename(path) in folder.MAIN_FILES and is_saved_model(data):
        return run_on_folder(job, os.path.dirname(path) or ".", named_file=path)
    output = job.arguments.text("o", "-")
    if "-" not in (path, output) and os.path.exists(output) and os.path.samefile(path, output):
        raise Error(f"cannot write '{output}': that would change the input")
    with _session(job):
        graph = parse_message(data, new("GraphDef"), files.shown_name(path))
        if not graph.ListFields():
            raise Error(f"'{path}' is empty")
        _write(job, _transformed(job, graph, Demands(_cut(job, graph))))
    return 0


def run_on_folder(job: Job, path: str, named_file: str | None = None) -> int:
    """A folder may have both `saved_model.pb` and `saved_model.pbtxt`. `named_file` chooses one."""
    output = job.arguments.text("o", "-")
    is_file = output in ("-", os.devnull) or output.lower().endswith(".mlir") or names_graph(output)
    with _session(job):
        main_file = named_file or folder.main_file(path)
        if not is_file:
            copying.check_target(path, output)
        elif output != "-" and os.path.realpath(output).startswith(os.path.join(os.path.realpath(path), "")):
            raise Error(f"cannot write '{output}': that would change the input '{path}'")
        model = read_message(main_file, new("SavedModel", "saved_model"))
        chosen = _chosen_graphs(job, model)
        has_variables = folder.has_variables(model)
        if is_file:
            _write_one_graph(job, chosen, has_variables)
            return 0
        before = model.SerializeToString(deterministic=True)
        for meta_graph in chosen:
            module = _transformed_meta_graph(job, meta_graph)
            meta_graph.graph_def.CopyFrom(write_graph(module, meta_graph.meta_info_def.stripped_op_list.op))
        data = model.SerializeToString(deterministic=True)
        name = os.path.basename(main_file)
        written = _as_text(model) if name.endswith(".pbtxt") else data
        is_changed = data != before or name != os.path.basename(folder.main_file(path))
        copying.write_folder(path, output, name, written, is_changed)
    return 0


@contextmanager
def _session(job: Job, source: Source | None = None) -> Iterator[None]:
    for flag in text_job.FLAGS:
        if job.arguments.has(flag.spelling):
            raise UsageError(f"-{flag.spelling} is for MLIR text, not for models")
    try:
        with job.instruments.running(), reporting_to(partial(_show, console(source))), reporting_errors():
            yield
    except StatusError as error:
        raise Error(str(error)) from None


def _show(show: Console, diagnostic: Diagnostic) -> None:
    """A function, or an op that a pass has made, has no place in a model. Name the function at least."""
    if diagnostic.location is UNKNOWN_LOC and diagnostic.function:
        diagnostic.message += f" (in function '{diagnostic.function}')"
    show(diagnostic)


def _chosen_graphs(job: Job, model: Message) -> list[Message]:
    if job.arguments.has("tf-savedmodel-tags"):
        return [folder.with_tags(model, parse_names(job.arguments.text("tf-savedmodel-tags")))]
    if not model.meta_graphs:
        raise Error("the SavedModel has no graph")
    return list(model.meta_graphs)


def _write_one_graph(job: Job, chosen: list[Message], has_variables: bool) -> None:
    if len(chosen) > 1:
        raise UsageError("the SavedModel has several graphs; choose one with -tf-savedmodel-tags")
    if has_variables and names_graph(job.arguments.text("o")):
        raise UsageError("a GraphDef would lose the values of the model's variables; write a folder")
    _write(job, _transformed_meta_graph(job, chosen[0]))


def _transformed_meta_graph(job: Job, meta_graph: Message) -> Operation:
    outputs = _cut(job, meta_graph.graph_def, meta_graph)
    declared = meta_graph.meta_info_def.stripped_op_list.op
    demands = Demands(outputs, needed_names(meta_graph), meta_graph.HasField("object_graph_def"), declared)
    return _transformed(job, meta_graph.graph_def, demands)


def _cut(job: Job, graph: Message, meta_graph: Message | None = None) -> list[str]:
    """Give the graph the inputs and the outputs that flags ask for. Return the names of those outputs."""
    arguments = job.arguments
    fetches, targets = outputs_of(arguments)
    outputs = [*fetches, *targets]
    check_versions(graph)
    if feeds := feeds_of(arguments):
        needed = {*(split_input(each)[0] for each in outputs), *_needed_in_graph(meta_graph)}
        declared = meta_graph.meta_info_def.stripped_op_list.op if meta_graph else ()
        cut = overrides.feed(graph, feeds, arguments.has("tf-input-shapes"), needed, declared)
        outputs += [
            cut.placeholders[each].name for each in map(split_input, fetches) if each in cut.placeholders
        ]
        if meta_graph:
            refit_signatures(meta_graph, cut.placeholders, cut.reshaped)
    if arguments.on("tf-prune-unused-nodes"):
        if not outputs:
            raise UsageError("-tf-prune-unused-nodes needs -tf-output-arrays")
        overrides.prune(graph, [*outputs, *_needed_in_graph(meta_graph)])
    return outputs


def _needed_in_graph(meta_graph: Message | None) -> Collection[str]:
    return needed_names(meta_graph)[""] if meta_graph else ()


def _transformed(job: Job, graph: Message, demands: Demands) -> Operation:
    with job.instruments.phase("Parser"):
        module = read_graph(graph, demands)
        verify(module)
    job.transform(module)
    return module


def _write(job: Job, module: Operation) -> None:
    output = job.arguments.text("o", "-")
    if not names_graph(output):
        if output.endswith(os.sep) or os.path.isdir(output):
            raise UsageError("a GraphDef is written as a file: end -o in .pb, .pbtxt or .mlir")
        text_job.write_text(output, job.print(module))
        return
    with job.instruments.phase("Output"):
        graph = write_graph(module)
        is_text = output.lower().endswith(".pbtxt")
        data = _as_text(graph) if is_text else graph.SerializeToString(deterministic=True)
        files.write_bytes(output, [data])


def _as_text(message: Message) -> bytes:
    if has_unknown_fields(message):
        raise Error("the model has fields that tfopt does not know, which text would lose; write a .pb file")
    return to_text(message).encode()
