"""Describe a sequence of passes, and run it."""

from collections.abc import Iterable

from tfopt.ir import Operation
from tfopt.ir.diagnostic import each_warning_once
from tfopt.ir.nesting import room_to_recurse
from tfopt.passes.definition import Pass
from tfopt.passes.families import builtin_passes
from tfopt.pipeline import plugins
from tfopt.pipeline.runner import Runner
from tfopt.pipeline.steps import UnknownPass, parse_pipeline


@room_to_recurse()
def run_pipeline(
    module: Operation, pipeline: str, *, passes: Iterable[Pass] = (), verify_each: bool = True
) -> None:
    """Run passes on `module`, in place. They are written as for `-pass-pipeline`: `a,b{option=1}`.

    Besides ours, they may be among `passes`, or those of installed plugins.
    """
    known = plugins.extend(builtin_passes(), passes)
    try:
        steps = parse_pipeline(pipeline, known)
    except UnknownPass:
        steps = parse_pipeline(pipeline, plugins.with_installed(known))
    with each_warning_once():
        Runner(verify_each).run(steps, module)
