"""How the ops with regions run, and those on tuples and tokens, which no array holds."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.kernels import indexing, reductions
from tfopt.dialects.stablehlo.kernels.arrays import checked_shape
from tfopt.dialects.stablehlo.kernels.regions import ScalarFunction
from tfopt.dialects.stablehlo.refinement import assertion_message
from tfopt.dialects.stablehlo.settings import mnemonic_of, setting
from tfopt.interpreter.data import Datum, dtype_of
from tfopt.interpreter.planning import EXECUTION, Action, Captured, Planner, forwarding, repeating
from tfopt.interpreter.policy import Unsupported
from tfopt.ir import Operation
from tfopt.opdefs import OpView, require

_COMBINING: dict[str, Callable[..., Sequence[Any]]] = {
    "reduce": reductions.reduce,
    "reduce_window": reductions.reduce_window,
    "scatter": indexing.scatter,
}
_ANNOTATIONS = ("Sharding", "LayoutConstraint", "annotate_device_placement")
"""Custom calls that only tell the compiler something about their operand."""


def _typed(op: Operation, action: Action) -> Action:
    dtypes = [dtype_of(type.element) for type in op.result_types]
    return lambda operands, captured: list(map(np.asarray, action(operands, captured), dtypes))


@STABLEHLO.on(EXECUTION, *_COMBINING)
def plan_combining(op: Operation, planner: Planner) -> Action:
    kernel, view, body = _COMBINING[mnemonic_of(op)], OpView(op), ScalarFunction(op.regions[0], planner)

    def run(operands: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
        promoted = [*map(np.asarray, operands, body.argument_dtypes[: len(op.results)])]
        return kernel(view, [*promoted, *operands[len(promoted) :]], body.given(captured), body.ufunc)

    return _typed(op, run)


@STABLEHLO.on(EXECUTION, "select_and_scatter sort")
def plan_comparing(op: Operation, planner: Planner) -> Action:
    kernel: Callable[..., Sequence[Any]] = (
        reductions.sort if mnemonic_of(op) == "sort" else reductions.select_and_scatter
    )
    view, bodies = OpView(op), [ScalarFunction(region, planner) for region in op.regions]
    return _typed(
        op, lambda operands, captured: kernel(view, operands, *[body.given(captured) for body in bodies])
    )


@STABLEHLO.on(EXECUTION, "map")
def plan_map(op: Operation, planner: Planner) -> Action:
    body = ScalarFunction(op.regions[0], planner)

    def run(operands: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
        checked_shape(OpView(op), *operands)
        return body.given(captured)(operands)

    return run


@STABLEHLO.on(EXECUTION, "if")
def plan_if(op: Operation, planner: Planner) -> Action:
    then, otherwise = map(planner.region, op.regions)
    return lambda operands, captured: (then if operands[0] else otherwise)((), captured)


@STABLEHLO.on(EXECUTION, "case")
def plan_case(op: Operation, planner: Planner) -> Action:
    """An index out of range takes the last branch."""
    branches = list(map(planner.region, op.regions))
    return lambda operands, captured: branches[int(operands[0]) if 0 <= operands[0] < len(branches) else -1](
        (), captured
    )


@STABLEHLO.on(EXECUTION, "while")
def plan_while(op: Operation, planner: Planner) -> Action:
    return repeating(op, planner, *map(planner.region, op.regions))


@STABLEHLO.on(EXECUTION, "optimization_barrier")
def plan_barrier(op: Operation, planner: Planner) -> Action:
    return forwarding(op)


@STABLEHLO.on(EXECUTION, "tuple create_token after_all")
def plan_tuple(op: Operation, planner: Planner) -> Action:
    """A token holds nothing that anyone reads."""
    return lambda operands, _: [tuple(operands) if mnemonic_of(op) == "tuple" else ()]


@STABLEHLO.on(EXECUTION, "get_tuple_element")
def plan_tuple_element(op: Operation, planner: Planner) -> Action:
    index = setting(op, "index")
    return lambda operands, _: [operands[0][index]]


@STABLEHLO.on(EXECUTION, "custom_call")
def plan_custom_call(op: Operation, planner: Planner) -> Action:
    target = setting(op, "call_target_name")
    if target in _ANNOTATIONS and op.operand_types == op.result_types:
        return forwarding(op)
    if target != "shape_assertion" or not op.operands or op.results:
        raise Unsupported(f"calls '{target}', which has no kernel")

    def run(operands: Sequence[Datum], _: Captured) -> Sequence[Datum]:
        require(np.all(operands[0]), f"fails an assertion: {assertion_message(op, operands[1:])}")
        return ()

    return run
