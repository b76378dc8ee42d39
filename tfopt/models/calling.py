"""One call of a program, as `tfopt-run` and `Model.run` make it."""

from collections.abc import Mapping
from typing import NamedTuple

from tfopt.errors import Error
from tfopt.interpreter.machine import ProgramFailure
from tfopt.interpreter.surroundings import Draws
from tfopt.models.graph.feeds import Boundary
from tfopt.models.session import GraphProgram
from tfopt.programs.functions import FunctionProgram
from tfopt.programs.program import Arrays, Entry, Program
from tfopt.programs.sampling import InputKind, draw_inputs, fallbacks


class Call(NamedTuple):
    function: str | None = None
    """Or a signature."""
    boundary: Boundary = Boundary()
    with_shapes: bool = False
    """Whether the shapes of the boundary's feeds count."""


def run_call(program: Program, call: Call, inputs: Mapping[str, object] | None, seed: int = 0) -> Arrays:
    """Without `inputs`, it runs on the first seeded random ones that it does not fail on."""
    entry = _entry(program, call, inputs or {})
    if inputs is not None:
        return entry.run(entry.accept(inputs), draws=Draws(seed)).outputs
    required = [each for each in entry.inputs.values() if each.is_required]
    failures = []
    for kind in fallbacks(InputKind(size=1), required):
        arrays = draw_inputs(required, kind, seed, program.machine.limits.max_tensor_bytes)
        try:
            return entry.run(arrays, draws=Draws(seed)).outputs
        except ProgramFailure as failure:
            failures.append(failure)
        if not required:
            break
    raise failures[0]


def _entry(program: Program, call: Call, inputs: Mapping[str, object]) -> Entry:
    if isinstance(program, GraphProgram):
        return program.entry(call.function, call.boundary, call.with_shapes, inputs.keys())
    assert isinstance(program, FunctionProgram)
    if any(call.boundary):
        raise Error("only the nodes of a model can be named as inputs or outputs, and this is MLIR text")
    return program.entry(call.function)
