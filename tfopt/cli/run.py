"""The `tfopt-run` command."""

import gc
import os
from typing import TYPE_CHECKING, NoReturn

import click

from tfopt.cli import job, library_flag, model_flags, pass_flags, run_flags
from tfopt.cli.command import Arguments, Command, Flag, UsageError
from tfopt.cli.spinner import Spinner
from tfopt.errors import printable
from tfopt.ir import Diagnostic, Failure
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.locations import Source
from tfopt.ir.nesting import room_to_recurse
from tfopt.opdefs.verifier import verify
from tfopt.pipeline import plugins
from tfopt.protos.formats import InputFile
from tfopt.syntax import open_source
from tfopt.syntax.parser import Parser

if TYPE_CHECKING:
    from tfopt.models.model import Model
    from tfopt.programs.program import Arrays

_GROUPS = {
    "Inputs and outputs": [
        Flag("inputs", "An .npz file with an array for each input (default: seeded random ones)", "FILE"),
        Flag("o", "Write the results to this .npz file (default: print a table)", "FILE"),
        Flag("function", "The function, or the signature of a SavedModel", "NAME", aliases=["signature"]),
    ],
    "Choosing a part of a model": [
        flag for flag in model_flags.FLAGS if flag.spelling != "tf-prune-unused-nodes"
    ],
    "Running": [
        *run_flags.RUN_FLAGS,
        Flag("load-pass-plugin", "Use the dialects and kernels of this Python file", "FILE", multiple=True),
        library_flag.FLAG,
        pass_flags.ALLOW_UNREGISTERED,
    ],
}


@click.command(
    "tfopt-run", cls=Command, usages=["FILE [--inputs IN.npz] [-o OUT.npz] [FLAG]..."], groups=_GROUPS
)
@room_to_recurse()
def command(arguments: Arguments) -> int:
    """Run a GraphDef, a signature of a SavedModel, or a function of an MLIR file, on numpy. Arrays are named
    by node, by signature key or by argument.
    """
    from tfopt.programs.archives import write_arrays

    path, output = arguments.only_path(), arguments.value("o")
    if (
        output not in (None, "-")
        and os.path.exists(output)
        and os.path.exists(path)
        and os.path.samefile(path, output)
    ):
        raise UsageError(f"cannot write '{output}': that would change the input")
    for plugin in dict.fromkeys(arguments.all("load-pass-plugin")):
        plugins.load_file(plugin)
    file = None if path != "-" and os.path.isdir(path) else InputFile.read(path)
    source = open_source(file.name, file.data) if file and not file.holds_model else None
    library = library_flag.sources_of(arguments)
    show = job.console(source, others=library)
    try:
        with reporting_to(show), library_flag.in_force(library), Spinner().showing():
            model = _load(arguments, source or file or path)
            del file
            results = _results(arguments, model, path)
    except Diagnostic as error:
        show(error)
        return 1
    except Failure:
        return 1
    if output is None:
        print(_table(results))
    else:
        write_arrays(output, results)
    return 0


def _load(arguments: Arguments, source: Source | InputFile | str) -> "Model":
    from tfopt.models.graph.feeds import parse_names
    from tfopt.models.model import Model

    if isinstance(source, Source):
        module = Parser(source, arguments.on("allow-unregistered-dialect")).parse()
        verify(module)
        return Model(module)
    tags = arguments.value("tf-savedmodel-tags")
    return Model.load(source, tags=None if tags is None else parse_names(tags))


def _results(arguments: Arguments, model: "Model", path: str) -> "Arrays":
    from tfopt.models.calling import Call, run_call
    from tfopt.programs.archives import read_arrays

    limits, folder = run_flags.limits_of(arguments), run_flags.assets_of(arguments)
    inputs = (
        read_arrays(arguments.text("inputs"), limits.max_tensor_bytes) if arguments.has("inputs") else None
    )
    boundary = model_flags.boundary_of(arguments)
    program = model.restored([*boundary.fetches, *boundary.targets]).program(
        limits, folder or model.folder or os.path.dirname(path) or os.curdir, is_as_read=True
    )
    call = Call(arguments.value("function"), boundary, arguments.has("tf-input-shapes"))
    return run_call(program, call, inputs, arguments.value("seed", 0))


def _table(results: "Arrays") -> str:
    from tfopt.programs.differences import type_text, values_text

    rows = [(printable(name), type_text(array), values_text(array)) for name, array in results.items()]
    names, types = (max((len(row[column]) for row in rows), default=0) for column in (0, 1))
    return (
        "\n".join(f"{name:{names}}  {type:{types}}  {values}" for name, type, values in rows) or "no results"
    )


def start() -> NoReturn:
    gc.disable()  # arrays are freed by their reference counts, and the IR lives until the end
    command.start()
