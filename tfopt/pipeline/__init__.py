"""Describe a sequence of passes, and run it."""

from tfopt.ir import Operation
from tfopt.pipeline.runner import Runner
from tfopt.pipeline.steps import parse_pipeline


def run_pipeline(module: Operation, pipeline: str, *, verify_each: bool = True) -> None:
    """Run passes on `module`, in place. They are written as for `-pass-pipeline`: `a,b{option=1}`."""
    Runner(verify_each).run(parse_pipeline(pipeline), module)
