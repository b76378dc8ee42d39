"""Replace the control outputs of `tf.While` bodies with dummy loop-carried values.

    %c = island wraps "tf.AssignVariableOp"(%v, %x)          %c0 = an identity of the new argument %chain
    fetch %v, %c                                       =>    %c1 = island(%c0) wraps "tf.AssignVariableOp"
                                                             fetch %v, a dummy value that waits for %c1

A control output makes each iteration wait for the whole of the one before. With one value for each chain of
ops that share resources, a chain waits only for its own previous iteration, and iterations can overlap.

Left alone: bodies that fetch no control, that may touch any resource, or that are also a loop's condition;
those with v1 control flow, whose ops may be dead; and those of a model, where TensorFlow would prune a chain
whose value nothing uses.
"""

from tfopt import quirks
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf_executor import ISLAND, control_operands, data_operands, has_control_flow, wrapped_op
from tfopt.dialects.tf_executor.islands import control_of, first_op, wrap
from tfopt.ir import I32, NO_ATTRIBUTES, Builder, DenseAttr, NameLoc, Operation, TensorType, Value, functions
from tfopt.ir.functions import functions_in
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.executor.preconditions import check_exportable, only_graph
from tfopt.passes.executor.resource_chains import composite_arguments, find_chains

_DUMMY = TensorType((), I32)


def run(module: Operation, *, composite_tpuexecute_side_effects: bool = False) -> bool:
    check_exportable(module)
    symbols, effects = SymbolTable(module), SideEffects(module)
    composites = composite_arguments(module) if composite_tpuexecute_side_effects else None
    changed = False
    for body, loops in _loops_by_body(module, symbols).items():
        chains = find_chains(body, effects, composites)
        if chains is None or not control_operands(only_graph(body).body.terminator):
            continue
        if is_in_model(body) or (has_control_flow(only_graph(body)) and not quirks.enabled()):
            continue
        changed = True
        _carry_chains(body, chains)
        for loop in loops:
            _extend_loop(loop, len(chains), NameLoc(f"chain_control_outputs@{functions.name_of(body)}"))
        for condition in filter(None, {symbols.function(loop.attr("cond")): None for loop in loops}):
            functions.add_arguments(condition, [_DUMMY] * len(chains))
    return changed


def _loops_by_body(module: Operation, symbols: SymbolTable) -> dict[Operation, list[Operation]]:
    loops = [loop for function in functions_in(module) for loop in function.walk("tf.While")]
    conditions = {symbols.function(loop.attr("cond")) for loop in loops}
    by_body: dict[Operation, list[Operation]] = {}
    for loop in loops:
        body = symbols.function(loop.attr("body"))
        if body is not None and body not in conditions:
            by_body.setdefault(body, []).append(loop)
    return by_body


def _carry_chains(body: Operation, chains: list[list[Operation]]) -> None:
    """Give each chain an argument that its ops wait for, and a result that waits for its last ops."""
    graph = only_graph(body)
    fetch = graph.body.terminator
    exposed = _drop_control_outputs(fetch)
    arguments = functions.add_arguments(body, [_DUMMY] * len(chains))

    def identity(argument: Value, before: Operation, controls: list[Value]) -> Operation:
        return wrap(Operation("tf.Identity", [argument], [_DUMMY], where=body.where), before, controls)

    first = first_op(graph)
    starts = [identity(argument, first, []) for argument in arguments]
    for argument, start, ops in zip(arguments, starts, chains, strict=True):
        islands = [op.parent for op in ops if op.parent]
        for island in islands:
            island.add_operands([control_of(start)])
        end = identity(argument, fetch, [control_of(island) for island in islands if island in exposed])
        fetch.add_operands(end.results[:1])
    graph.attributes = NO_ATTRIBUTES
    body.body.terminator.add_operands(graph.add_results([_DUMMY] * len(chains)))
    functions.update_type(body)


def _drop_control_outputs(fetch: Operation) -> set[Operation]:
    """Also erase the `tf.NoOp` islands that only gathered them. Returns the ops that were waited for."""
    pending = control_operands(fetch)
    fetch.set_operands(data_operands(fetch))
    exposed: set[Operation] = set()
    while pending:
        control = pending.pop()
        if (op := control.op) is None or op.block is None:
            continue
        exposed.add(op)
        if op.name == ISLAND and first_op(op).name == "tf.NoOp" and not control.has_uses():
            pending += op.operands
            op.erase()
    return exposed


def _extend_loop(loop: Operation, count: int, location: NameLoc) -> None:
    """Make a loop carry `count` more values, which start as a constant."""
    island = loop.parent
    old_count = len(loop.results)
    is_wrapped = island is not None and island.name == ISLAND and wrapped_op(island) is loop
    constant = Builder.before(loop, location).const(DenseAttr.of(_DUMMY, [1]))
    loop.add_operands([constant] * count)
    loop.add_results([_DUMMY] * count)
    if island is not None and is_wrapped:
        wrap(constant.op, before=island)
        new = wrap(loop, before=island, controls=island.operands)
        island.replace_with([*new.results[:old_count], control_of(new)])
