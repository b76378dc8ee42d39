"""Identities, calls, branches and loops."""

from collections.abc import Sequence

from tfopt.ir import I1, Region, SymbolRefAttr, TensorType, Value
from tfopt.ir.functions import name_of, type_of
from tfopt.ir.symbols import MODULE
from tfopt.opdefs import OpView, Refusal, require
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.operands import ranked_shape, require_numbers
from tfopt.passes.legalize.tables import NATIVE, PORTABLE


@NATIVE.on("tf.Identity", "tf.IdentityN", "tf.StopGradient", "tf.PreventGradient", takes_any_type=True)
@NATIVE.on("tf._EagerConst", "tf.CheckNumerics")
@PORTABLE.on("tf.Snapshot", "tf.PlaceholderWithDefault")
def identity(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """identity(x)  =>  x. HLO cannot fail, so no check is kept."""
    require(len(op.operands) == len(op.results), "requires a result for each operand")
    return op.operands


@NATIVE.on("tf.Assert", takes_any_type=True)
@PORTABLE.on("tf.NoOp")
def nothing(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """assert(condition)  =>  nothing"""
    return ()


@NATIVE.on("tf.PartitionedCall", "tf.StatefulPartitionedCall", "tf.LegacyCall", takes_any_type=True)
def call(op: OpView, hlo: TargetBuilder) -> Sequence[Value] | None:
    """call(f, arguments)  =>  func.call, when the arguments have the types of f's"""
    callee = hlo.symbols.function(op.operation, op.find("f"))
    if callee is None:
        return None
    require(callee.parent is op.operation.enclosing(MODULE), "calls a function of another module")
    type = type_of(callee)
    fits = type.inputs == op.operand_types and len(type.results) == len(op.results)
    require(fits, f"has other types than its callee, which is of type '{type}'")
    attributes = {"callee": SymbolRefAttr(name_of(callee))}
    return hlo.builder.op("func.call", op.operands, type.results, attributes).results


def _moved_regions(op: OpView) -> list[Region]:
    return [Region(region.take_blocks()) for region in op.operation.regions]


def _require_carried(*values: Value) -> None:
    require_numbers(*values)
    for value in values:
        ranked_shape(value)


@NATIVE.on("tf.IfRegion", "tf.CaseRegion")
def branch(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """if_region(c) {a} {b}  =>  if(c) {a} {b}; likewise case, where any bad index takes the last branch"""
    _require_carried(*op.results)
    for region in op.operation.regions:
        _require_carried(*region.entry.terminator.operands)
    selector = hlo.cast(op.operands[0], TensorType((), op.element(0)))
    name = "if" if op.name == "tf.IfRegion" else "case"
    return hlo.op(name, selector, types=op.result_types, regions=_moved_regions(op)).results


@NATIVE.on("tf.WhileRegion")
def loop(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """while_region(variables) {condition} {body}  =>  while(variables) {condition} {body}"""
    condition, body = (region.entry for region in op.operation.regions)
    verdict, *passed_on = condition.terminator.operands
    _require_carried(*body.arguments, *body.terminator.operands)
    require(condition.argument_types == body.argument_types, "has regions whose argument types differ")
    require(verdict.type.element is I1 and not verdict.type.rank, "requires a scalar boolean condition")
    require(not passed_on or passed_on == list(condition.arguments), "has a condition that changes variables")
    variables = list(map(hlo.cast, op.operands, body.argument_types))
    return hlo.op("while", *variables, types=body.argument_types, regions=_moved_regions(op)).results


@NATIVE.on("tf.Yield", takes_any_type=True)
def yield_(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """yield(values)  =>  return(values), once the op around it is lowered"""
    parent = op.operation.parent
    if parent is None or parent.dialect != hlo.dialect.name:
        raise Refusal("ends a region of an op that is not lowered")
    is_condition = parent.name.endswith(".while") and op.operation.block is parent.regions[0].entry
    types = [TensorType((), I1)] if is_condition else parent.result_types
    hlo.op("return", *map(hlo.cast, op.operands, types), types=())
    return ()
