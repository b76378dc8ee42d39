"""While a program runs, a shape is a vector of sizes. A constraint that does not hold fails on the spot."""

import numpy as np

from tfopt.dialects.shape import SHAPE_DIALECT
from tfopt.dialects.shape.extents import COMPUTATIONS
from tfopt.interpreter.planning import EXECUTION, Action, Planner
from tfopt.ir import Operation
from tfopt.opdefs.view import integers_of


@SHAPE_DIALECT.on(EXECUTION, *COMPUTATIONS)
def plan_computation(op: Operation, planner: Planner) -> Action:
    compute = COMPUTATIONS[op.name.removeprefix("shape.")]
    return lambda operands, _: [np.array(each, np.int64) for each in compute(*[x.tolist() for x in operands])]


@SHAPE_DIALECT.on(EXECUTION, "shape_of")
def plan_shape_of(op: Operation, planner: Planner) -> Action:
    return lambda operands, _: [np.array(operands[0].shape, np.int64)]


@SHAPE_DIALECT.on(EXECUTION, "const_shape const_witness")
def plan_constant(op: Operation, planner: Planner) -> Action:
    value = integers_of(op.attr("shape")) if op.name == "shape.const_shape" else op.flag("passing")
    return lambda *_: [np.array(value, np.int64)]
