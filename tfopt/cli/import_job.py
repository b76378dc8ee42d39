"""`tfopt-translate` from a GraphDef or a SavedModel to MLIR."""

import os

from tfopt import files
from tfopt.cli import job, process
from tfopt.cli.command import Arguments
from tfopt.cli.model_flags import boundary_of
from tfopt.cli.printing_flags import style_of
from tfopt.cli.text_job import write_text
from tfopt.errors import Error
from tfopt.ir import Diagnostic, Failure, Operation
from tfopt.ir.diagnostic import reporting_errors, reporting_to
from tfopt.ir.locations import Source
from tfopt.models.graph.feeds import parse_names
from tfopt.models.upstream.importing.graph_def import import_graph_file
from tfopt.models.upstream.importing.options import ImportOptions
from tfopt.opdefs.verifier import verify
from tfopt.protos.formats import refuse_foreign_output
from tfopt.protos.reading import UnreadableProto
from tfopt.protos.status import StatusError
from tfopt.syntax import is_valid
from tfopt.syntax.printer import to_pieces

_LARGEST_QUOTED_FILE = 16 << 20


def run(arguments: Arguments, path: str, is_graph: bool) -> int:
    refuse_foreign_output(arguments.text("o"))
    style = style_of(arguments)
    try:
        with reporting_to(_show), reporting_errors():
            module = _import_graph(arguments, path) if is_graph else _import_model(arguments, path)
            if arguments.on("savedmodel-signaturedefs-to-mlir-lite") and not is_valid(module):
                module.warn("the imported module is not valid, so it is printed in generic form")
                style = style._replace(generic=True)
            else:
                verify(module)
    except StatusError as error:
        raise Error(f"Graph import failed: {error.code}: {error}") from None
    except Failure:
        return 1
    write_text(arguments.text("o", "-"), to_pieces(module, style))
    return 0


def _show(diagnostic: Diagnostic) -> None:
    """Show a diagnostic, with its line of the program that built the graph, if that file is at hand."""
    position = diagnostic.location.position()
    source = None
    if position and os.path.isfile(position.file) and os.access(position.file, os.R_OK):
        is_small = os.path.getsize(position.file) <= _LARGEST_QUOTED_FILE
        source = Source(position.file, files.read_bytes(os.path.abspath(position.file))) if is_small else None
    job.console(source)(diagnostic)


def _import_graph(arguments: Arguments, path: str) -> Operation:
    boundary = boundary_of(arguments)
    is_plain = arguments.on("graphdef-to-mlir")
    options = ImportOptions(
        prune=arguments.on("tf-prune-unused-nodes"),
        convert_legacy_fed_inputs=arguments.on("tf-convert-legacy-fed-inputs"),
        graph_as_function=arguments.on("tf-graph-as-function"),
        upgrade_legacy=arguments.on("tf-upgrade-legacy"),
        infer_shapes=arguments.on("tf-enable-shape-inference-on-import"),
        trust_output_shapes=arguments.on("tf-enable-unconditionally-use-set-output-shapes-on-import"),
        soft_placement=is_plain and arguments.on("tf-enable-soft-placement-on-import"),
        xla_device_type=arguments.text("tf-xla-compile-device-type"),
        keep_original_names=is_plain and arguments.on("tf-set-original-tf-func-name-on-import"),
    )
    try:
        return import_graph_file(path, boundary, options, arguments.text("tf-debug-info"))
    except UnreadableProto as error:
        process.show_error("tfopt-translate", f"Error parsing Protobuf: tensorflow.GraphDef: {error}")
        raise StatusError("Could not parse input proto") from None


def _import_model(arguments: Arguments, path: str) -> Operation:
    from tfopt.models.saved_model.loading import Selection, import_lite, import_with_values

    tags = parse_names(arguments.text("tf-savedmodel-tags", "serve"))
    names = parse_names(arguments.text("tf-savedmodel-exported-names"))
    if arguments.on("savedmodel-objectgraph-to-mlir"):
        from tfopt.models.saved_model.object_import import import_object_graph

        return import_object_graph(path, names)
    selection = Selection(path, tags, names, arguments.on("tf-upgrade-legacy"))
    if arguments.on("savedmodel-signaturedefs-to-mlir-lite"):
        return import_lite(selection)
    return import_with_values(
        selection,
        lift=arguments.on("tf-savedmodel-lift-variables", default=True),
        initializers_keep_variables=arguments.on("tf-savedmodel-include-variables-in-initializers"),
    )
