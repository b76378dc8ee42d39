"""The `tfopt-translate` command: GraphDefs and SavedModels to MLIR, and MLIR to GraphDefs."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from tfopt import files
from tfopt.cli import job, process
from tfopt.cli.flags import Arguments, Flag, UsageError, answer_question
from tfopt.cli.text_job import chunks, write_text
from tfopt.diagnostics import Console
from tfopt.dialects.verifier import verify
from tfopt.errors import Error, printable
from tfopt.ir import Diagnostic, Failure, Operation, report
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.locations import Source
from tfopt.protos.status import StatusError
from tfopt.syntax import SPLIT_MARKER, read_source
from tfopt.syntax.parser import Parser
from tfopt.syntax.printer import Style, to_pieces

_COMMAND = "tfopt-translate"
_ABOUT = """
Usage: tfopt-translate -TRANSLATION [FILE | FOLDER] [FLAG]...

Convert between TensorFlow's file formats and MLIR, as tf-mlir-translate does. The input is stdin by default.
A GraphDef may be binary or text. Lists are separated by commas.
"""
_ELIDE = "mlir-elide-elementsattrs-if-larger"
_LARGEST_QUOTED_FILE = 16 << 20

_TRANSLATIONS = [
    Flag("graphdef-to-mlir", "Import a GraphDef"),
    Flag("graphdef-to-splatted-mlir", "The same"),
    Flag("mlir-to-graphdef", "Export executor graphs as a GraphDef"),
    Flag("mlir-to-graph", "The same"),
    Flag("savedmodel-signaturedefs-to-mlir", "Import a SavedModel's signatures and variable values"),
    Flag("savedmodel-signaturedefs-to-mlir-lite", "Import a SavedModel's signatures as executor graphs"),
    Flag("savedmodel-objectgraph-to-mlir", "Not supported yet"),
]

FLAGS = [
    *_TRANSLATIONS,
    Flag("o", "Write here instead of stdout; replaced only on success", "FILE"),
    Flag("tf-input-arrays", "Tensors to feed, as node or node:port", "LIST"),
    Flag("tf-input-data-types", "A type for each, such as DT_FLOAT; empty keeps the graph's", "LIST"),
    Flag("tf-input-shapes", "A shape for each, as in 1,?,3:*: (default: all scalars)", "SHAPES"),
    Flag("tf-output-arrays", "Tensors to return", "LIST"),
    Flag("tf-control-output-arrays", "Nodes that must run", "LIST"),
    Flag("tf-prune-unused-nodes", "Keep only what those tensors and nodes need"),
    Flag("tf-convert-legacy-fed-inputs", "Treat LegacyFedInput nodes that are fed as placeholders"),
    Flag("tf-graph-as-function", "Take _Arg and _Retval nodes as arguments and results"),
    Flag("tf-enable-soft-placement-on-import", "With that, set allow_soft_placement"),
    Flag("tf-xla-compile-device-type", "With that, set _xla_compile_device_type", "TYPE"),
    Flag("tf-upgrade-legacy", "Fill in shared names; v1 control flow is refused"),
    Flag("tf-enable-shape-inference-on-import", "Infer the shape of every result"),
    Flag("tf-enable-unconditionally-use-set-output-shapes-on-import", "Trust _output_shapes attributes"),
    Flag("tf-set-original-tf-func-name-on-import", "Record each function's name from before renaming"),
    Flag("tf-debug-info", "Take stack traces for locations from this GraphDebugInfo", "FILE"),
    Flag("tf-savedmodel-tags", "The tags of the graph to import (default: serve)", "LIST"),
    Flag("tf-savedmodel-exported-names", "The signatures to import (default: all)", "LIST"),
    Flag("tf-savedmodel-lift-variables", "Make variables global tensors (on; turn off with =false)"),
    Flag("tf-savedmodel-include-variables-in-initializers", "Keep an initializer's ops on variables"),
    Flag("tf-export-entry-func-to-flib", "Export @main into the library"),
    Flag("tf-export-original-func-name", "Export functions under their recorded names"),
    Flag("tf-export-binary", "Write the GraphDef in binary form, not as text"),
    Flag("split-input-file", "Export the parts between '// -----' lines separately"),
    Flag("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"),
    *(flag for flag in job.FLAGS if flag.name.startswith(("mlir-print", _ELIDE, "mlir-disable"))),
    *(
        Flag(name, "Ignored", "TEXT")
        for name in ("tf-inference-type", "tf-input-min-values", "tf-input-max-values")
    ),
    Flag("print-after-all", "Ignored"),
]


def main(argv: Sequence[str]) -> int:
    arguments = Arguments(argv, FLAGS)
    if answer_question(arguments, _COMMAND, _ABOUT, FLAGS):
        return 0
    translation, path = _translation(arguments), arguments.only_path(also=arguments.rest)
    try:
        if translation.startswith("mlir-to"):
            return _export(arguments, path)
        with reporting_to(_show):
            module = (
                _import_graph(arguments, path)
                if translation.startswith("graphdef")
                else _import_model(arguments, path)
            )
            verify(module)
    except StatusError as error:
        raise Error(f"Graph import failed: {error.code}: {error}") from None
    except Diagnostic as error:
        _show(error)
        return 1
    except Failure:
        return 1
    write_text(arguments.text("o", "-"), to_pieces(module, _style(arguments)))
    return 0


def _translation(arguments: Arguments) -> str:
    chosen = [flag.name for flag in _TRANSLATIONS if arguments.on(flag.name)]
    if not chosen:
        raise UsageError("need to specify one translation to perform; -help lists them")
    if len(chosen) > 1:
        raise UsageError("cannot specify more than one translation to perform")
    if "objectgraph" in chosen[0]:
        raise UsageError(
            f"-{chosen[0]} is not supported yet; -savedmodel-signaturedefs-to-mlir reads the same models"
        )
    return chosen[0]


def _style(arguments: Arguments) -> Style:
    switches = (arguments.on(f"mlir-print-{name}") for name in ("op-generic", "debuginfo", "local-scope"))
    generic, debug_info, local_scope = switches
    return Style(
        generic, debug_info, local_scope, arguments.count(_ELIDE, 0) if arguments.has(_ELIDE) else None
    )


def _show(diagnostic: Diagnostic) -> None:
    """Show a diagnostic, with its line of the program that built the graph, if that file is at hand."""
    position, source = diagnostic.location.position(), None
    if position and os.path.isfile(position.file) and os.access(position.file, os.R_OK):
        is_small = os.path.getsize(position.file) <= _LARGEST_QUOTED_FILE
        source = Source(position.file, files.read_bytes(os.path.abspath(position.file))) if is_small else None
    Console(source, process.use_colour(sys.stderr))(diagnostic)


def _import_graph(arguments: Arguments, path: str) -> Operation:
    from tfopt.models.importing.feeds import parse_feeds, parse_names
    from tfopt.models.importing.graph_def import import_graph_def
    from tfopt.models.importing.options import Boundary, Options
    from tfopt.protos.reading import UnreadableProto, read_message
    from tfopt.protos.schema import new

    feeds = parse_feeds(*(arguments.text(f"tf-input-{name}") for name in ("arrays", "data-types", "shapes")))
    fetches, targets = (
        parse_names(arguments.text(f"tf-{name}-arrays")) for name in ("output", "control-output")
    )
    is_plain = arguments.on("graphdef-to-mlir")
    options = Options(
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
    if os.path.isdir(path):
        raise Error(f"'{path}' is a folder; a SavedModel is imported with -savedmodel-signaturedefs-to-mlir")
    try:
        graph_def = read_message(path, new("GraphDef"))
    except UnreadableProto as error:
        print(
            printable(f"{_COMMAND}: error: Error parsing Protobuf: tensorflow.GraphDef: {error}"),
            file=sys.stderr,
        )
        raise StatusError("Could not parse input proto") from None
    debug_infos = [
        read_message(each, new("GraphDebugInfo")) for each in [arguments.text("tf-debug-info")] if each
    ]
    return import_graph_def(graph_def, Boundary(feeds, fetches, targets), options, debug_infos)


def _import_model(arguments: Arguments, path: str) -> Operation:
    from tfopt.models.importing.feeds import parse_names
    from tfopt.models.saved_model.loading import Selection, import_lite, import_with_values

    tags = parse_names(arguments.text("tf-savedmodel-tags", "serve"))
    names = parse_names(arguments.text("tf-savedmodel-exported-names"))
    selection = Selection(path, tags, names, arguments.on("tf-upgrade-legacy"))
    if arguments.on("savedmodel-signaturedefs-to-mlir-lite"):
        return import_lite(selection)
    return import_with_values(
        selection,
        lift=arguments.on("tf-savedmodel-lift-variables", default=True),
        initializers_keep_variables=arguments.on("tf-savedmodel-include-variables-in-initializers"),
    )


def _export(arguments: Arguments, path: str) -> int:
    """Chunks that went well are printed to stdout even if others failed, but a file is then left alone."""
    if arguments.on("split-input-file") and arguments.on("tf-export-binary"):
        raise UsageError("-tf-export-binary writes one graph, so it cannot go with -split-input-file")
    source, output = read_source(path), arguments.text("o", "-")
    console = Console(source, process.use_colour(sys.stderr))
    pieces: list[bytes] = []
    succeeded = True
    with reporting_to(console):
        for begin, limit in chunks(source.text, SPLIT_MARKER if arguments.on("split-input-file") else ""):
            pieces += [f"{SPLIT_MARKER}\n".encode()] if begin else []
            graph = _export_chunk(arguments, source, begin, limit)
            succeeded &= graph is not None
            pieces.append(graph or b"")
    if succeeded or output == "-":
        files.write_bytes(output, pieces)
    return 0 if succeeded else 1


def _export_chunk(arguments: Arguments, source: Source, begin: int, limit: int) -> bytes | None:
    """The GraphDef's bytes, or None once the reason has been shown."""
    from tfopt.models.exporting.graph_def import export_graph_def
    from tfopt.protos.text import to_text

    try:
        module = Parser(source, arguments.on("allow-unregistered-dialect")).parse(begin, limit)
        verify(module)
        graph_def = export_graph_def(
            module,
            entry_to_library=arguments.on("tf-export-entry-func-to-flib"),
            original_names=arguments.on("tf-export-original-func-name"),
        )
    except StatusError as error:
        print(printable(f"{_COMMAND}: error: Export to Graph failed: {error.code}: {error}"), file=sys.stderr)
        return None
    except Diagnostic as error:
        report(error)
        return None
    except Failure:
        return None
    return (
        graph_def.SerializeToString(deterministic=True)
        if arguments.on("tf-export-binary")
        else to_text(graph_def).encode()
    )


def warm_up() -> None:
    """Load what nearly every run needs, for a process that will fork many runs."""
    for module in (
        "tfopt.models.importing.graph_def",
        "tfopt.models.exporting.graph_def",
        "google.protobuf.text_format",
    ):
        import_module(module)


def start() -> NoReturn:
    gc.disable()  # the IR is all that there is to collect, and it lives until the end
    process.run(_COMMAND, main)
