"""The `tfopt-translate` command: GraphDefs and SavedModels to MLIR or StableHLO, and MLIR to GraphDefs."""

import gc
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from tfopt.cli import model_flags, pass_flags, printing_flags, response_files
from tfopt.cli.command import Arguments, Command, Flag, UsageError
from tfopt.ir.nesting import room_to_recurse

_TRANSLATIONS = [
    Flag("graphdef-to-mlir", "Import a GraphDef"),
    Flag("graphdef-to-splatted-mlir", "The same; constants keep their values"),
    Flag("mlir-to-graphdef", "Export executor graphs as a GraphDef"),
    Flag("mlir-to-graph", "The same"),
    Flag("mlir-tf-mlir-to-str-attr", "Print a module, with its locations, as one quoted string"),
    Flag("mlir-tf-str-attr-to-mlir", "Print the module that a quoted string holds"),
    Flag("savedmodel-signaturedefs-to-mlir", "Import a SavedModel's signatures and variable values"),
    Flag("savedmodel-signaturedefs-to-mlir-lite", "Import a SavedModel's signatures as executor graphs"),
    Flag(
        "savedmodel-objectgraph-to-mlir",
        "Import a TensorFlow 2 SavedModel's functions and variables by their paths",
    ),
    Flag("tf-to-stablehlo", "Convert a model or MLIR text to StableHLO, as tf-to-stablehlo-translate does"),
]

_GROUPS = {
    "Translations": _TRANSLATIONS,
    "Reading and printing": [
        Flag("o", "Write here instead of stdout; replaced only on success", "FILE"),
        pass_flags.ALLOW_UNREGISTERED,
        *printing_flags.FLAGS,
    ],
    "Importing a GraphDef": [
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
        Flag("tf-upgrade-legacy", "Fill in shared names, and turn v1 control flow into If and While"),
        Flag("tf-enable-shape-inference-on-import", "Infer the shape of every result"),
        Flag("tf-enable-unconditionally-use-set-output-shapes-on-import", "Trust _output_shapes attributes"),
        Flag("tf-set-original-tf-func-name-on-import", "Record each function's name from before renaming"),
        Flag("tf-debug-info", "Take stack traces for locations from this GraphDebugInfo", "FILE"),
    ],
    "Importing a SavedModel": [
        Flag("tf-savedmodel-tags", "The tags of the graph to import (default: serve)", "LIST"),
        Flag("tf-savedmodel-exported-names", "The signatures or paths to import (default: all)", "LIST"),
        Flag("tf-savedmodel-lift-variables", "Make variables global tensors (on; turn off with =false)"),
        Flag("tf-savedmodel-include-variables-in-initializers", "Keep an initializer's ops on variables"),
    ],
    "Exporting a GraphDef": [
        model_flags.ENTRY_FUNCTION,
        Flag("tf-export-entry-func-to-flib", "Export @main into the library"),
        Flag("tf-export-original-func-name", "Export functions under their recorded names"),
        Flag("tf-export-binary", "Write the GraphDef in binary form, not as text"),
        Flag("split-input-file", "Export the parts between '// -----' lines separately"),
    ],
    "Converting to StableHLO": [
        Flag("input-arg-shapes", "A shape for each input, as in 1,2::3; the second is a scalar", "SHAPES"),
        Flag("exported-model-signatures", "The signature to convert (default: serving_default)", "NAME"),
        Flag("tags", "The tags of the graph to convert", "LIST"),
        Flag("e", "Leave out the values of large constants"),
    ],
    "Accepted for TensorFlow's tests": [
        Flag("tf-inference-type", "Ignored", "TEXT"),
        Flag("tf-input-min-values", "Ignored", "TEXT"),
        Flag("tf-input-max-values", "Ignored", "TEXT"),
        Flag("print-after-all", "Ignored"),
    ],
}


@click.command(
    "tfopt-translate",
    cls=Command,
    usages=["-TRANSLATION [FILE | FOLDER] [FLAG]..."],
    groups=_GROUPS,
    expand=response_files.expand,
)
@room_to_recurse()
def command(arguments: Arguments) -> int:
    """Convert between TensorFlow's file formats and MLIR, as tf-mlir-translate does. The input is stdin by
    default. A GraphDef may be binary or text. Lists are separated by commas.
    """
    translation = _translation(arguments)
    path = arguments.only_path()
    if "str-attr" in translation:
        from tfopt.cli import string_job

        return string_job.run(arguments, path, is_to_string=translation.endswith("str-attr"))
    if translation == "tf-to-stablehlo":
        from tfopt.cli import stablehlo_job

        return stablehlo_job.run(arguments, path)
    if translation.startswith("mlir-to"):
        from tfopt.cli import export_job

        return export_job.run(arguments, path)
    from tfopt.cli import import_job

    return import_job.run(arguments, path, is_graph=translation.startswith("graphdef"))


def _translation(arguments: Arguments) -> str:
    chosen = [flag.spelling for flag in _TRANSLATIONS if arguments.on(flag.spelling)]
    if not chosen:
        raise UsageError("need to specify one translation to perform; -help lists them")
    if len(chosen) > 1:
        raise UsageError("cannot specify more than one translation to perform")
    return chosen[0]


def warm_up() -> None:
    """Load what nearly every run needs, for a process that will fork many runs."""
    for module in ("tfopt.cli.import_job", "tfopt.cli.export_job", "google.protobuf.text_format"):
        import_module(module)


def main(argv: Sequence[str]) -> int:
    return command.run(argv)


def start() -> NoReturn:
    gc.disable()  # the IR is all that there is to collect, and it lives until the end
    command.start()
