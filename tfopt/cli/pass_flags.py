"""The flags that name passes, which `tfopt` and `tfopt-reduce` share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tfopt import quirks
from tfopt.cli.flags import Arguments, Flag, UnknownFlag, describe
from tfopt.passes.definition import Pass
from tfopt.passes.registry import FAMILIES, PASSES
from tfopt.pipeline import plugins
from tfopt.pipeline.steps import Step, UnknownPass, merge, parse_pipeline, refuse_missing, steps_for

FLAGS = [
    Flag("pass-pipeline", "Run passes written as builtin.module(a,func.func(b{x=1}))", "TEXT", aliases=["p"]),
    Flag("load-pass-plugin", "Make the PASSES of this Python file available", "FILE"),
    Flag("verify-each", "Verify after each pass (on; turn off with =false)"),
    Flag(quirks.FLAG, "Also make the wrong rewrites that TensorFlow's own tests demand"),
    Flag("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"),
]


class CommandLine(NamedTuple):
    arguments: Arguments
    passes: Mapping[str, Pass]
    steps: list[Step]


def read(argv: Sequence[str], flags: Sequence[Flag]) -> CommandLine:
    """Parse `flags` and passes. Installed plugins are looked for only if some name is unknown."""
    passes = PASSES
    for path in dict.fromkeys(_plugin_paths(argv)):
        passes = plugins.extend(passes, plugins.load_file(path))
    try:
        return _read(argv, flags, passes)
    except (UnknownFlag, UnknownPass):
        passes = plugins.with_installed(passes)
    try:
        return _read(argv, flags, passes)
    except UnknownFlag as error:
        refuse_missing(error.name)
        raise


def _plugin_paths(argv: Sequence[str]) -> Iterator[str]:
    """Find these first, as the other flags may come before them and depend on them."""
    for word, following in zip(argv, [*argv[1:], None], strict=False):
        name, equals, value = word.partition("=")
        if name in ("-load-pass-plugin", "--load-pass-plugin") and (equals or following):
            yield value if equals else following or ""


def _read(argv: Sequence[str], flags: Sequence[Flag], passes: Mapping[str, Pass]) -> CommandLine:
    of_passes = [Flag(row.name, row.help, "OPTIONS", optional=True) for row in passes.values()]
    arguments = Arguments(argv, [*of_passes, *flags])
    own = {flag.name for flag in flags}
    steps: list[Step] = []
    for name, value in arguments.given:
        if name == "pass-pipeline":
            steps += parse_pipeline(value, passes)
        elif name in passes and name not in own:
            steps += steps_for(passes[name], value, passes=passes)
    return CommandLine(arguments, passes, merge(steps))


def list_passes(passes: Mapping[str, Pass]) -> str:
    families = {**FAMILIES, "Plugins": [row for name, row in passes.items() if name not in PASSES]}
    sections = []
    for title, rows in families.items():
        lines = [f"{title}:"]
        for row in rows:
            lines.append(describe([Flag(row.name, row.help)]))
            lines += [f"      {option.usage():31} {option.help}" for option in row.options]
        if rows:
            sections.append("\n".join(lines))
    return "\n\n".join(sections)
