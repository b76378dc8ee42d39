"""For tests of passes: that they keep what a program computes."""

from collections.abc import Iterable, Mapping
from typing import Any

from tfopt.ir import Operation
from tfopt.models.model import Model
from tfopt.passes.definition import Pass
from tfopt.pipeline import steps_of
from tfopt.pipeline.runner import Runner
from tfopt.programs.settings import CheckSettings, InterfaceChange
from tfopt.syntax import parse


def assert_keeps_results(
    program: str | Operation | Model,
    pipeline: str,
    *,
    inputs: Mapping[str, Any] | None = None,
    passes: Iterable[Pass] = (),
    tolerance: float = CheckSettings().tolerance,
    seed: int = 0,
    **change: Any,
) -> Operation:
    """Run passes under `-check-results`, and return the module that they make.

    Raises `ResultsChanged`, or another `Error` if the program cannot be run. `change` has the fields of
    `InterfaceChange`.
    """
    module = parse(program) if isinstance(program, str) else program
    model = module if isinstance(module, Model) else Model(module)
    steps = steps_of(pipeline, passes)
    settings = CheckSettings(inputs, tolerance, seed, change=InterfaceChange(**change))
    with model.checking_results(model.module, steps, settings, model.folder):
        Runner().run(steps, model.module)
    return model.module
