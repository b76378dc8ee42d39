"""How calls, branches and loops run.

Where TensorFlow lowers one of them, only the parts of its functions run that something waits for.
`boundaries` explains that.
"""

from collections.abc import Sequence

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.interpreter.data import Datum, constant_array, dereferenced, dtype_of, handle_to
from tfopt.interpreter.planning import (
    EXECUTION,
    NOTHING,
    WHOLE,
    Action,
    Captured,
    Demand,
    Planner,
    repeating,
    truth_of,
)
from tfopt.interpreter.policy import Unsupported
from tfopt.ir import Operation
from tfopt.opdefs import require
from tfopt.opdefs.interfaces import callee_references

_LOWERED = "_lower_using_switch_merge"


def _bodies(op: Operation, planner: Planner, demand: Demand = WHOLE) -> list[Action]:
    if op.regions:
        return list(map(planner.region, op.regions))
    return [planner.function(op, name, demand) for name in callee_references(op)]


def _branches(op: Operation, planner: Planner) -> list[Action]:
    return _bodies(op, planner, planner.demand if op.flag(_LOWERED) else WHOLE)


@TF.on(EXECUTION, "If IfRegion")
def plan_if(op: Operation, planner: Planner) -> Action:
    then, otherwise = _branches(op, planner)
    return lambda operands, captured: (then if truth_of(operands[0]) else otherwise)(operands[1:], captured)


@TF.on(EXECUTION, "Case CaseRegion")
def plan_case(op: Operation, planner: Planner) -> Action:
    """An index out of range takes the last branch."""
    branches = _branches(op, planner)

    def run(operands: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
        index = dereferenced(operands[0])
        require(index.ndim == 0, f"requires a scalar branch index, but got shape {list(index.shape)}")
        return branches[int(index) if 0 <= index < len(branches) else -1](operands[1:], captured)

    return run


@TF.on(EXECUTION, "While WhileRegion")
def plan_while(op: Operation, planner: Planner) -> Action:
    return repeating(op, planner, *_bodies(op, planner))


@TF.on(EXECUTION, "PartitionedCall StatefulPartitionedCall")
def plan_partitioned_call(op: Operation, planner: Planner) -> Action:
    """A session never lowers a call in such a way that its control outputs are lost."""
    return planner.call(op, Demand(planner.demand.results) if is_in_model(op) else WHOLE)


@TF.on(EXECUTION, "BatchFunction")
def plan_batch(op: Operation, planner: Planner) -> Action:
    """A batch of one request."""
    return planner.function(op, op.attr("f"))


@TF.on(EXECUTION, "XlaCallModule")
def plan_xla_module(op: Operation, planner: Planner) -> Action:
    from tfopt.dialects.tf.xla_modules import main_of, platform_arguments

    main = main_of(op)
    body, parameters = planner.region(main.regions[0]), main.body.argument_types
    leading = [np.array(index, dtype_of(parameters[0].element)) for index in platform_arguments(op)]
    return lambda operands, _: body([*leading, *map(dereferenced, operands)], NOTHING)


@TF.on(EXECUTION, "Const")
def plan_constant(op: Operation, planner: Planner) -> Action:
    constant = [_constant_list(op) if op.result.type.is_tf("variant") else constant_array(op.attr("value"))]
    return lambda *_: constant


def _constant_list(op: Operation) -> Datum:
    from tfopt.dialects.tf.kernels.lists import TensorList
    from tfopt.protos.tensor_lists import list_elements

    found = list_elements(op.attributes["value"])
    if found is None:
        raise Unsupported("is not supported with a variant that is no full tensor list")
    element, items = found
    return handle_to(TensorList(element, None, tuple(map(constant_array, items))))
