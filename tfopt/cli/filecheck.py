"""The `tfopt-filecheck` command."""

import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from tfopt import files
from tfopt.cli import process
from tfopt.cli.command import Arguments, Command, Flag, UsageError, whole_number
from tfopt.errors import Error
from tfopt.testing.filecheck.options import FileCheckOptions
from tfopt.testing.filecheck.session import Reporting, Session

# Where one of these flags is given twice, the value that comes first here wins.
_DUMP_WHEN = ("help", "always", "fail", "never")
_DUMP_FILTERS = ("all", "annotation-full", "annotation", "error")

_GROUPS = {
    "Choosing the input and the checks": [
        Flag("input-file", "Check this file instead of stdin", "FILE"),
        Flag("check-prefix", "Read directives with this prefix (default: CHECK)", "PREFIX", multiple=True),
        Flag("check-prefixes", "The same, for several", "A,B", multiple=True),
        Flag("comment-prefixes", "Prefixes that turn a line off (default: COM,RUN)", "A,B", multiple=True),
        Flag("allow-empty", "Accept an empty input"),
        Flag("allow-unused-prefixes", "Accept a prefix that no line has"),
        Flag("strict", "Fail if there is a warning of a dead check"),
    ],
    "Matching": [
        Flag("D", "Define a variable: -DNAME=text or -D#NAME=number", "DEF", attached=True, multiple=True),
        Flag("implicit-check-not", "Forbid a pattern between all matches", "PATTERN", multiple=True),
        Flag("match-full-lines", "Make each positive check match a whole line"),
        Flag("strict-whitespace", "Tell spaces, tabs and runs of them apart"),
        Flag("ignore-case", "Match letters in either case"),
        Flag("enable-var-scope", "Forget variables at each label, except $GLOBALS"),
        Flag("allow-deprecated-dag-overlap", "Let the DAG checks of a group match the same text"),
    ],
    "Reporting": [
        Flag(
            "dump-input",
            "When to show the annotated input (default: fail)",
            choices=_DUMP_WHEN,
            multiple=True,
        ),
        Flag("dump-input-filter", "Which lines of it to show", choices=_DUMP_FILTERS, multiple=True),
        Flag(
            "dump-input-context",
            "How many lines to show around those (default: 5)",
            "N",
            type=whole_number,
            multiple=True,
        ),
        Flag("v", "Report good matches too"),
        Flag("vv", "Also report discarded matches and NOT checks that held"),
        Flag("color", "Use colour (default: on a terminal)"),
    ],
}
_USAGE = "CHECK-FILE [FLAG]... < INPUT"


def _expand(argv: Sequence[str]) -> list[str]:
    """Add the words of FILECHECK_OPTS and of each `@FILE`."""
    words = _split(os.environ.get("FILECHECK_OPTS", ""), "FILECHECK_OPTS")
    for word in argv:
        if word.startswith("@") and os.path.isfile(word[1:]):
            words += _split(files.decode(files.read_bytes(word[1:]), word[1:]), word)
        else:
            words.append(word)
    if "-D" in words:
        raise UsageError("-D needs its definition in the same word: -DNAME=VALUE")
    # The equal sign in -D=x belongs to the definition, which then lacks a name.
    return [f"-D={word[2:]}" if word.startswith("-D") else word for word in words]


@click.command(
    "tfopt-filecheck",
    cls=Command,
    usages=[_USAGE],
    groups=_GROUPS,
    expand=_expand,
    error_status=2,
    usage_status=1,
)
def command(arguments: Arguments) -> int:
    """Check that the input matches the directives in CHECK-FILE, as LLVM's FileCheck does. The exit status
    is 0 if it does, 1 if it does not, and 2 if the checks or the files are at fault. Flags are also
    read from the environment variable FILECHECK_OPTS.
    """
    sys.set_int_max_str_digits(0)  # numeric variables have no bounds
    if len(arguments.paths) > 1:
        raise UsageError(f"one check file is expected, not also '{arguments.paths[1]}'; see -input-file")
    reporting = _reporting(arguments)
    if reporting.dump == "help":
        from tfopt.testing.filecheck.dump import LEGEND

        print(LEGEND, end="")
        return 0
    if not any(arguments.paths):
        raise Error(f"no check file given; usage: {command.name} {_USAGE}")
    session = Session(_options(arguments), reporting, sys.stderr)
    check_path = arguments.paths[0]
    input_path = arguments.text("input-file", "-")
    script = session.read_checks(files.shown_name(check_path), files.read_bytes(check_path))
    if script is None:
        return session.status
    data = files.read_bytes(input_path)
    if not data and not arguments.on("allow-empty"):
        raise Error(f"'{files.shown_name(input_path)}' is empty; if it should be, pass -allow-empty")
    session.check(script, files.shown_name(input_path), data)
    return session.status


def _split(text: str, origin: str) -> list[str]:
    if not text:
        return []
    import shlex

    try:
        return shlex.split(text)
    except ValueError as error:
        raise UsageError(f"cannot split {origin} into words: {str(error).lower()}") from None


def _options(arguments: Arguments) -> FileCheckOptions:
    return FileCheckOptions(
        check_prefixes=arguments.all("check-prefix") + arguments.listed("check-prefixes"),
        comment_prefixes=arguments.listed("comment-prefixes"),
        defines=arguments.all("D"),
        implicit_check_not=arguments.all("implicit-check-not"),
        allow_deprecated_dag_overlap=arguments.on("allow-deprecated-dag-overlap"),
        allow_unused_prefixes=arguments.on("allow-unused-prefixes"),
        enable_var_scope=arguments.on("enable-var-scope"),
        ignore_case=arguments.on("ignore-case"),
        match_full_lines=arguments.on("match-full-lines"),
        strict_whitespace=arguments.on("strict-whitespace"),
        verbosity=2 if arguments.on("vv") else int(arguments.on("v")),
    )


def _reporting(arguments: Arguments) -> Reporting:
    dump = min(arguments.all("dump-input"), key=_DUMP_WHEN.index, default="fail")
    usual_filter = "all" if dump == "always" else "error"
    return Reporting(
        dump=dump,
        dump_filter=min(arguments.all("dump-input-filter"), key=_DUMP_FILTERS.index, default=usual_filter),
        dump_context=max(arguments.all("dump-input-context"), default=5),
        colour=arguments.on("color", process.use_colour(sys.stderr)),
        strict=arguments.on("strict"),
    )


def warm_up() -> None:
    """Load and compile what most runs need, in a process that goes on to fork many."""
    session = Session(FileCheckOptions(), Reporting(), io.StringIO())
    checks = b"// RUN: x\n// Text\n// CHECK: [[A:[^ ]+]] {{.*}}\n// CHECK-NEXT: [[A]] [[B:.]] [[B]]\n"
    if script := session.read_checks("", checks):
        session.check(script, "", b"a b\na c c\n")


def start() -> NoReturn:
    command.start()
