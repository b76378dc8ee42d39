"""The flags that name passes, which `tfopt` and `tfopt-reduce` share."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from tfopt import quirks
from tfopt.cli.command import Arguments, Command, Flag, UsageError, unknown_flag
from tfopt.passes.definition import Pass
from tfopt.passes.families import builtin_passes, pass_families
from tfopt.pipeline import plugins
from tfopt.pipeline.steps import Step, UnknownPass, merge, parse_pipeline, refuse_missing, steps_for

_PIPELINE = "pass-pipeline"
_WITHOUT_MEANING = {
    "it reads and writes no bytecode": ("emit-bytecode", "elide-resource-data-from-bytecode"),
    "a dialect comes from a Python plugin": ("irdl-file",),
    "its passes keep no statistics, but -print-op-stats counts ops": ("mlir-pass-statistics",),
    "it has no optimization remarks, but -diff shows what passes did": ("remark-", "remarks-"),
    "it has no actions, but -diff shows what passes did": (
        *("log-actions-to", "log-mlir-actions-filter"),
        *("mlir-debug-counter", "mlir-print-debug-counter", "mlir-enable-debugger-hook"),
    ),
}

FLAGS = [
    Flag(
        _PIPELINE,
        "Run passes written as builtin.module(a,func.func(b{x=1}))",
        "TEXT",
        aliases=["p"],
        ordered=True,
    ),
    Flag(
        "load-pass-plugin",
        "Take passes and dialects from this Python file or package",
        "PATH",
        aliases=["load-dialect-plugin"],
        multiple=True,
    ),
    Flag("verify-each", "Verify after each pass (on; turn off with =false)"),
    Flag(quirks.FLAG, "Also make the wrong rewrites that TensorFlow's own tests demand"),
]
ALLOW_UNREGISTERED = Flag(
    "allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"
)


class CommandLine(NamedTuple):
    arguments: Arguments
    passes: Mapping[str, Pass]
    steps: list[Step]


def read(arguments: Arguments) -> CommandLine:
    """Find the passes that are named. Installed plugins are looked for only if some name is unknown."""
    passes = builtin_passes()
    for path in dict.fromkeys(arguments.all("load-pass-plugin")):
        passes = plugins.extend(passes, plugins.load_file(path))
    if all(name in passes or name == _PIPELINE for name, _ in arguments.ordered):
        with suppress(UnknownPass):
            return CommandLine(arguments, passes, _steps(arguments, passes))
    passes = plugins.with_installed(passes)
    return CommandLine(arguments, passes, _steps(arguments, passes))


def _steps(arguments: Arguments, passes: Mapping[str, Pass]) -> list[Step]:
    steps: list[Step] = []
    for name, value in arguments.ordered:
        if name == _PIPELINE:
            steps += parse_pipeline(value, passes)
        elif name in passes:
            steps += steps_for(passes[name], value, passes)
        else:
            refuse_missing(name)
            _refuse_without_meaning(name)
            assert isinstance(arguments.command, Command)
            raise unknown_flag(name, [*passes, *arguments.command.flags])
    return merge(steps)


def _refuse_without_meaning(name: str) -> None:
    for reason, prefixes in _WITHOUT_MEANING.items():
        if name.startswith(prefixes):
            raise UsageError(f"-{name} is a flag of mlir-opt that tfopt does not take: {reason}")


def list_passes(line: CommandLine) -> str:
    from tfopt.cli.help_pages import pass_list

    added = [row for name, row in plugins.with_installed(line.passes).items() if name not in builtin_passes()]
    return pass_list({**{family.title: family.passes for family in pass_families()}, "Plugins": added})


def explain_passes(line: CommandLine) -> str:
    """A page for each pass that a flag names, or else the help of the command."""
    from tfopt.cli.help_pages import pass_page

    names = dict.fromkeys(name for name, _ in line.arguments.ordered if name != _PIPELINE)
    return "\n\n".join(pass_page(line.passes[name]) for name in names) or line.arguments.get_help()
