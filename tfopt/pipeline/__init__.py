"""Describe a sequence of passes, and run it."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from tfopt.ir import Operation
from tfopt.ir.diagnostic import each_warning_once
from tfopt.ir.nesting import room_to_recurse
from tfopt.passes.definition import Pass
from tfopt.passes.families import builtin_passes
from tfopt.pipeline import plugins
from tfopt.pipeline.runner import Runner
from tfopt.pipeline.steps import Step, UnknownPass, parse_pipeline

if TYPE_CHECKING:
    from tfopt.programs.settings import CheckSettings


@room_to_recurse()
def run_pipeline(
    module: Operation,
    pipeline: str,
    *,
    passes: Iterable[Pass] = (),
    verify_each: bool = True,
    check_results: "bool | CheckSettings" = False,
) -> None:
    """Run passes on `module`, in place. They are written as for `-pass-pipeline`: `a,b{option=1}`.

    Besides ours, they may be among `passes`, or those of installed plugins. With `check_results`, it is an
    error if a function no longer computes the same, and the module is then left as the passes made it.
    """
    steps = steps_of(pipeline, passes)
    checking: AbstractContextManager[None] = nullcontext()
    if check_results is not False:
        from tfopt.pipeline.checking import checking_results
        from tfopt.programs.settings import CheckSettings

        checking = checking_results(
            module, steps, CheckSettings() if check_results is True else check_results
        )
    with each_warning_once(), checking:
        Runner(verify_each).run(steps, module)


def steps_of(pipeline: str, passes: Iterable[Pass] = ()) -> list[Step]:
    known = plugins.extend(builtin_passes(), passes)
    try:
        return parse_pipeline(pipeline, known)
    except UnknownPass:
        return parse_pipeline(pipeline, plugins.with_installed(known))
