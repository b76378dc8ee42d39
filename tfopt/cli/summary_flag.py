"""`tfopt -summary`."""

import os
import sys
from typing import TYPE_CHECKING

from tfopt.cli import process
from tfopt.cli.command import Arguments, Flag, UsageError

if TYPE_CHECKING:
    from tfopt.models.summary.report import ModelSummary

FLAG = Flag(
    "summary",
    "Print the inputs, outputs, signatures, parameters and ops, after any passes",
    choices=["text", "json"],
    implied="text",
)


def is_wanted(arguments: Arguments) -> bool:
    """Raises if `-o` seems to be meant for the summary."""
    output = arguments.text("o")
    if arguments.has(FLAG.spelling) and output.lower().endswith((".json", ".txt")):
        raise UsageError(f"-o names the model to write; to keep the summary, use > {output}")
    return arguments.has(FLAG.spelling)


def show(arguments: Arguments, summary: "ModelSummary") -> None:
    if arguments.text(FLAG.spelling) == "json":
        import json

        print(json.dumps(summary, indent=2))
    else:
        width = os.get_terminal_size(sys.stdout.fileno()).columns if sys.stdout.isatty() else 0
        print(summary.text(width or 100, process.use_colour(sys.stdout)))
