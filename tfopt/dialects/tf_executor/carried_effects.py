"""Functions through whose data edges a caller orders its effects.

    read(^Identity(call(x)))     where x comes after a write

Once TensorFlow has lowered the call, the read follows the write only if the function's result still depends
on its argument. A fold may end that, and only an island of its own gets a control edge instead. So such a
function must not become one island, unless its caller is put in one order, which needs no edges.
"""

from collections.abc import Iterator

from tfopt.dialects.tf.boundaries import is_lowered
from tfopt.dialects.tf.model_marks import CARRIES_EFFECTS
from tfopt.dialects.tf_executor import FETCH, ISLAND, graph_of, unwrapped
from tfopt.dialects.tf_executor.one_order import obstacle_to_one_order
from tfopt.dialects.tf_executor.prerequisites import edges_into
from tfopt.dialects.tf_executor.statefulness import Statefulness
from tfopt.ir import UNIT, Operation
from tfopt.ir.functions import functions_in
from tfopt.opdefs.interfaces import functions_of
from tfopt.opdefs.type_rules import is_resource

_NOTHING, _READS, _EFFECTS = range(3)
"""The most that lies behind an op. A branch or a frame counts as an effect."""


def mark_carriers(module: Operation) -> None:
    """For a model as it is read: each function is a graph with one op in each island."""
    pending = functions_in(module)
    if len(pending) < 2:
        return
    state = Statefulness(module)
    while pending:
        function = pending.pop()
        graph = graph_of(function)
        assert graph is not None
        carriers = {
            callee: None
            for op in _carrying(graph, state, function.has_attr(CARRIES_EFFECTS))
            for callee in functions_of(op, state.symbols)
            if callee is not None and not callee.has_attr(CARRIES_EFFECTS)
        }
        if carriers and obstacle_to_one_order(graph):
            for callee in carriers:
                callee.set_attr(CARRIES_EFFECTS, UNIT)
            pending += carriers


def _carrying(graph: Operation, state: Statefulness, from_arguments: bool) -> Iterator[Operation]:
    """The lowered ops that take a value from after an effect, or from between a read and an effect."""
    ops = graph.body.ops()
    if not any(is_lowered(unwrapped(outer)) for outer in ops):
        return
    before_effects: set[Operation | None] = set()
    for outer in reversed(ops):
        if outer in before_effects or state.is_observable(unwrapped(outer)):
            before_effects.update(edge.op for edge in edges_into(outer))
    behind: dict[Operation | None, int] = {None: _EFFECTS if from_arguments else _NOTHING}
    for outer in ops:
        op = unwrapped(outer)
        passed = max((behind.get(each.op, _NOTHING) for each in op.operands), default=_NOTHING)
        if is_lowered(op) and (passed == _EFFECTS or (passed == _READS and outer in before_effects)):
            yield op
        behind[outer] = max(
            [_own(outer, state), *(behind.get(edge.op, _NOTHING) for edge in edges_into(outer))]
        )


def _own(outer: Operation, state: Statefulness) -> int:
    op = unwrapped(outer)
    if not op.operands and any(map(is_resource, op.result_types)):  # it only finds a handle
        return _NOTHING
    if outer.name not in (ISLAND, FETCH) or state.is_observable(op):
        return _EFFECTS
    return _READS if state.is_stateful(op) else _NOTHING
