"""`tfopt-translate` from MLIR to a GraphDef."""

from tfopt import files
from tfopt.cli import job, process
from tfopt.cli.command import Arguments, UsageError
from tfopt.cli.model_flags import ENTRY_FUNCTION
from tfopt.cli.text_job import chunks
from tfopt.ir import Failure
from tfopt.ir.diagnostic import reporting_errors, reporting_to
from tfopt.ir.locations import Source
from tfopt.models.entry_function import find_entry
from tfopt.models.upstream.exporting.graph_def import export_graph_def
from tfopt.opdefs.verifier import verify
from tfopt.protos.formats import refuse_foreign_output
from tfopt.protos.status import StatusError
from tfopt.protos.writing import serialize
from tfopt.syntax import SPLIT_MARKER, read_source
from tfopt.syntax.parser import Parser


def run(arguments: Arguments, path: str) -> int:
    """Chunks that went well are printed to stdout even if others failed, but a file is then left alone."""
    if arguments.on("split-input-file") and arguments.on("tf-export-binary"):
        raise UsageError("-tf-export-binary writes one graph, so it cannot go with -split-input-file")
    refuse_foreign_output(arguments.text("o"))
    source = read_source(path)
    output = arguments.text("o", "-")
    pieces: list[bytes] = []
    succeeded = True
    with reporting_to(job.console(source)):
        for begin, limit in chunks(source.text, SPLIT_MARKER if arguments.on("split-input-file") else ""):
            if begin:
                pieces.append(f"{SPLIT_MARKER}\n".encode())
            graph = _export_chunk(arguments, source, begin, limit)
            succeeded &= graph is not None
            pieces.append(graph or b"")
    if succeeded or output == "-":
        files.write_bytes(output, pieces)
    return 0 if succeeded else 1


def _export_chunk(arguments: Arguments, source: Source, begin: int, limit: int) -> bytes | None:
    """The GraphDef's bytes, or None once the reason has been shown."""
    try:
        with reporting_errors():
            module = Parser(source, arguments.on("allow-unregistered-dialect")).parse(begin, limit)
            verify(module)
            if arguments.has(ENTRY_FUNCTION.spelling):
                find_entry(module, arguments.text(ENTRY_FUNCTION.spelling))
            graph_def = export_graph_def(
                module,
                entry_name=arguments.text(ENTRY_FUNCTION.spelling, "main"),
                entry_to_library=arguments.on("tf-export-entry-func-to-flib"),
                original_names=arguments.on("tf-export-original-func-name"),
            )
    except StatusError as error:
        process.show_error("tfopt-translate", f"Export to Graph failed: {error.code}: {error}")
        return None
    except Failure:
        return None
    return serialize(graph_def, as_text=not arguments.on("tf-export-binary"))
