"""Graphs, islands, and the control flow ops between them."""

from typing import TYPE_CHECKING

from tfopt.dialects.tf_executor import (
    FETCH,
    GRAPH,
    ISLAND,
    SINK,
    SOURCE,
    TF_EXECUTOR,
    YIELD,
    data_operands,
    is_empty,
)
from tfopt.inference.hooks import REFINE
from tfopt.interpreter.folds import Folded
from tfopt.ir import CONTROL, Operation, TensorType, Type
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import OpView, Refusal, type_rules
from tfopt.opdefs.verifier.hooks import (
    ON_ENTRY,
)
from tfopt.opdefs.verifier.messages import unproven

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver


@TF_EXECUTOR.on(ON_ENTRY, "graph")
def verify_graph(op: Operation, symbols: SymbolTables) -> None:
    for child in op.body:
        if child.name == ISLAND:
            continue
        if child.dialect != "tf_executor":
            raise child.op_error("unallowed inside a tf_executor.graph region")
        if child.name == GRAPH:
            raise child.op_error("unallowed directly inside another tf_executor.graph")
    fetch = op.body.terminator
    if fetch.name != FETCH:
        raise fetch.op_error("invalid tf_executor.graph terminator, fetch expected")
    if len(fetch.operands) < len(op.results):
        raise fetch.op_error("does not have enough operands to cover the graph returned values")
    for index, type in enumerate(fetch.operand_types):
        if type is CONTROL:
            if index < len(op.results):
                raise fetch.op_error(f"operand #{index} is a control type, can't be bound to a graph result")
            break
        if index >= len(op.results):
            raise fetch.op_error(f"operand #{index} does not have a graph results to bind")
        if type is not (expected := op.results[index].type):
            raise fetch.op_error(f"operand #{index} type mismatch graph results ('{expected}' != '{type}')")


@TF_EXECUTOR.on(ON_ENTRY, "island")
def verify_island(op: Operation, symbols: SymbolTables) -> None:
    if op.body.arguments:
        raise op.op_error("expects body without any arguments")
    last = op.body.terminator
    if last.name != YIELD:
        raise last.op_error("invalid tf_executor.island terminator, yield expected")
    if len(last.operands) != len(op.results) - 1:
        raise last.op_error(f"has {len(last.operands)} operand, but island returns {len(op.results) - 1}")
    for operand, result in zip(last.operands, op.results, strict=False):
        if operand.type is not result.type:
            raise last.op_error(f"operand #{result.index} type mismatch island results")
    for index, operand in enumerate(last.operands):
        if operand.type is CONTROL:
            raise last.op_error(f"unexpected control type for operand #{index}")


def _check_forwarded(op: OpView, *result_names: str) -> None:
    for name, result in zip(result_names, op.results, strict=False):
        if not type_rules.broadcast_compatible(op.operands[0].type, result.type):
            raise unproven(op.operation, f"data operand must be broadcastable to {name}")


@TF_EXECUTOR.verifier("Switch")
def verify_switch(op: OpView) -> None:
    _check_forwarded(op, "true result", "false result")


@TF_EXECUTOR.verifier("Enter Exit")
def verify_frame_boundary(op: OpView) -> None:
    _check_forwarded(op, "result")


def _check_flow(op: OpView, operand: Type, output: Type, expectation: str) -> None:
    types = f"but got '{operand}' vs '{output}'"
    if type_rules.is_ref(output) and not type_rules.is_ref(operand):
        raise Refusal(f"expects same operand and output element type {types}")
    if not type_rules.can_flow(operand, output):
        raise Refusal(f"expects {expectation} {types}")


def _check_tensor(op: OpView, type: Type, what: str) -> None:
    if not isinstance(type, TensorType):
        raise Refusal(f"expects {what} to have tensor type but got '{type}'")


@TF_EXECUTOR.verifier("_SwitchN")
def verify_switch_n(op: OpView) -> None:
    data = op.operands[0].type
    outputs = op.result_types[:-1]
    if op.integer("num_outs") != len(outputs):
        raise Refusal(f"expect `num_outs` ({op.integer('num_outs')}) results but got {len(outputs)}")
    _check_tensor(op, data, "data operand")
    for output in outputs:
        _check_tensor(op, output, "outputs")
        _check_flow(op, data, output, "data operand to be broadcastable with all output types")


@TF_EXECUTOR.verifier("Merge")
def verify_merge(op: OpView) -> None:
    if not op.operands:
        raise Refusal("expects at least one operand")
    if op.operands[0].type is CONTROL:
        raise Refusal("expects a non-control input")
    for type in op.operand_types:
        if type is not CONTROL:
            _check_tensor(op, type, "data operands")
            _check_flow(op, type, op.results[0].type, "all operands to be broadcastable with output type")


@TF_EXECUTOR.on(ON_ENTRY, "NextIteration.Source")
def verify_source(op: Operation, symbols: SymbolTables) -> None:
    token = op.results[1]
    if not token.has_one_use():
        raise op.op_error("expects a single user for produced token")
    if token.users()[0].name != SINK:
        raise op.op_error("token should be consumed by a sink op")


@TF_EXECUTOR.on(ON_ENTRY, "NextIteration.Sink")
def verify_sink(op: Operation, symbols: SymbolTables) -> None:
    token, data = op.operands[:2]
    if token.op is None:
        raise op.op_error(f"expects a token directly produced by a {SOURCE} op: ")
    if token.op.name != SOURCE:
        raise op.op_error(f"expects a token produced by a {SOURCE} op: ")
    if data.type is not (expected := token.op.results[0].type):
        raise op.op_error(f"input type '{data.type}' mismatch the {SOURCE} output type: '{expected}'")


@TF_EXECUTOR.fold("island")
def island_that_passes_on_a_control(op: OpView) -> Folded:
    """An empty island with one control operand and no data results  =>  that operand"""
    return op.operands[0] if len(op.operands) == len(op.results) == 1 and is_empty(op.operation) else None


@TF_EXECUTOR.on(REFINE, "graph island")
def refine_like_terminator(solver: "Solver", op: Operation) -> bool:
    return solver.force_all(op, [value.type for value in data_operands(op.body.terminator)])


@TF_EXECUTOR.on(REFINE, "NextIteration.Sink")
def refine_next_iteration(solver: "Solver", op: Operation) -> bool:
    token, value, *_ = op.operands
    return token.op is not None and solver.merge(token.op.results[0], value.type)
