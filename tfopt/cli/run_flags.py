"""The flags about running a program, which `tfopt`, `tfopt-run` and `tfopt-reduce` share."""

import math
import os
from typing import TYPE_CHECKING

import click

from tfopt.cli.command import Arguments, Flag, UsageError, whole_number

if TYPE_CHECKING:
    from tfopt.interpreter.machine import RunLimits
    from tfopt.programs.settings import CheckSettings


def _tolerance(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise click.BadParameter(f"it takes a number such as 1e-3, not '{text}'")


RUN_FLAGS = [
    Flag("seed", "Draw other random inputs and numbers (default: 0)", "N", type=whole_number),
    Flag(
        "max-iterations", "Stop after this many trips of all loops (default: 100000)", "N", type=whole_number
    ),
    Flag("max-tensor-bytes", "Refuse a larger tensor (default: 2 GiB)", "N", type=whole_number),
    Flag("assets", "Let the program read files in this folder (default: the model's)", "FOLDER"),
]
COMPARING_FLAGS = [
    Flag("check-inputs", "Check on the arrays in this .npz file, not on random ones", "FILE"),
    Flag(
        "check-tolerance",
        "How far a float may be off, relative to itself (default: 1e-3)",
        "X",
        type=_tolerance,
    ),
    *RUN_FLAGS,
]
CHECK_FLAGS = [
    Flag("check-results", "Run the input and the output, and fail if they compute different things"),
    *COMPARING_FLAGS,
]


def limits_of(arguments: Arguments) -> "RunLimits":
    from tfopt.interpreter.machine import RunLimits

    usual = RunLimits()
    return RunLimits(
        arguments.value("max-iterations", usual.max_iterations),
        arguments.value("max-tensor-bytes", usual.max_tensor_bytes),
    )


def assets_of(arguments: Arguments) -> str | None:
    folder = arguments.value("assets")
    if folder is not None and not os.path.isdir(folder):
        raise UsageError(f"bad value for -assets: '{folder}' is no folder")
    return None if folder is None else str(folder)


def wants_check(arguments: Arguments, by_default: bool = False) -> bool:
    """`-check-inputs` implies `-check-results`."""
    is_on = arguments.on("check-results", default=by_default or arguments.has("check-inputs"))
    for flag in () if is_on or arguments.has("check-results") else COMPARING_FLAGS:
        if arguments.has(flag.spelling):
            raise UsageError(f"-{flag.spelling} goes with -check-results")
    return is_on


def settings_of(arguments: Arguments) -> "CheckSettings":
    from tfopt.programs.archives import read_arrays
    from tfopt.programs.settings import CheckSettings

    limits, path = limits_of(arguments), arguments.value("check-inputs")
    inputs = None if path is None else read_arrays(path, limits.max_tensor_bytes)
    tolerance = arguments.value("check-tolerance", CheckSettings().tolerance)
    return CheckSettings(inputs, tolerance, arguments.value("seed", 0), limits)
