"""Last edits before writing, so that the outputs are what they were, whatever the passes made of them.

The function must be one graph with one op in each island.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.edge_names import split_input
from tfopt.dialects.tf_executor import ISLAND, SINK, SOURCE, control_operands, data_operands, unwrapped
from tfopt.dialects.tf_executor.anchors import identity_island
from tfopt.dialects.tf_executor.prerequisites import edges_into
from tfopt.dialects.tf_executor.statefulness import Statefulness
from tfopt.ir import Operation, Value, functions
from tfopt.models.lossless.records import recorded_name, renamed
from tfopt.opdefs import Trait, has_trait
from tfopt.passes.executor.preconditions import only_graph

_Outputs = list[tuple[tuple[str, int], Value]]
"""The node and port under which each value is fetched."""


def settle_outputs(main: Operation) -> None:
    """Leave the nodes unconsumed that were so when the model was read, and no others."""
    graph = only_graph(main)
    fetch = graph.body.terminator
    listed = main.strings(model_marks.LEAVES)
    leaves = set(listed or ())
    _hand_over_controls(main, fetch)
    ports = [split_input(text) for text in functions.entry_names(main, "outputs")]
    values = data_operands(fetch)
    outputs = list(zip(ports, values, strict=True)) if len(ports) == len(values) else []
    names = {name for (name, _), _ in outputs}
    givers = {(name, value.op) for (name, _), value in outputs}
    _free_names(graph, lambda name, op: name not in names or (name, op) in givers)
    if listed is not None:
        _erase_new_leaves(graph, leaves)
    named_leaves = names & leaves
    given = Counter(op for _, op in givers)

    def is_shared(op: Operation) -> bool:
        """An op that gives two outputs is consumed by the identity that one of them becomes."""
        return given[op] > 1 or _is_consumed(op, fetch)

    _free_names(graph, lambda name, op: name not in named_leaves or not is_shared(op))
    _name_outputs(main, outputs, is_shared)


def _name_of(op: Operation | None) -> str | None:
    return recorded_name(unwrapped(op).where) if op else None


def _is_consumed(op: Operation, fetch: Operation) -> bool:
    return any(user is not fetch for user in op.users())


def _fetch_through_identity(fetch: Operation, index: int, name: str) -> Operation:
    identity = identity_island(fetch.operands[index], (), name)
    identity.move_before(fetch)
    fetch.set_operand(index, identity.results[0])
    return identity


def _hand_over_controls(main: Operation, fetch: Operation) -> None:
    """A GraphDef has no fetch, so the outputs must wait for the controls that are no outputs themselves."""
    targets = set(functions.entry_names(main, "control_outputs"))
    held = [control for control in control_operands(fetch) if _name_of(control.op) in targets]
    loose = [control for control in control_operands(fetch) if _name_of(control.op) not in targets]
    if not loose or len(held) < len(targets):  # a NoOp is made for the lost target, and takes them
        return
    inputs = set(functions.entry_names(main, "inputs"))
    names = dict(enumerate(functions.entry_names(main, "outputs")))
    waiting = [control.op for control in held]
    for index, value in enumerate(data_operands(fetch)):
        if split_input(names.get(index, ""))[0] in inputs or _waits_for(value.op, loose):
            continue
        is_free = value.op is not None and value.op.name == ISLAND and not _is_consumed(value.op, fetch)
        waiting.append(value.op if is_free else _fetch_through_identity(fetch, index, "result"))
    for op in filter(None, dict.fromkeys(waiting)):
        is_last = not _is_consumed(op, fetch)
        others = [control for control in loose if control.op is not op]
        op.add_operands([control for control in others if is_last or not _waits_for(control.op, op.results)])
    if waiting or data_operands(fetch):
        fetch.set_operands([*data_operands(fetch), *held])


def _waits_for(op: Operation | None, values: Sequence[Value]) -> bool:
    """Whether the op is, or comes after, the producer of each of the values."""
    pending = [op] if op else []
    seen = set(pending)
    for each in pending:
        behind = {edge.op for edge in edges_into(each) if edge.op} - seen
        seen |= behind
        pending += behind
    return all(value.op in seen for value in values)


def _erase_new_leaves(graph: Operation, leaves: set[str]) -> None:
    for op in reversed(graph.body.ops()[:-1]):
        if op.has_uses() or op.name in (SINK, SOURCE) or _name_of(op) in leaves:
            continue
        if not has_trait(unwrapped(op), Trait.IsFed):
            op.erase()


def _free_names(graph: Operation, keeps_name: Callable[[str, Operation], bool]) -> None:
    for op in graph.body:
        name = _name_of(op)
        if name is not None and op.name != SOURCE and op.results and not keeps_name(name, op):
            unwrapped(op).where = renamed(unwrapped(op).where, f"{name}/value")


def _name_outputs(main: Operation, outputs: _Outputs, is_shared: Callable[[Operation], bool]) -> None:
    """An op takes the name of the output that it alone gives. Other outputs get identities when written."""
    counts = Counter(name for (name, _), _ in outputs)
    taken = {*counts, *model_marks.referrers(main)}
    state = Statefulness(main)
    for (name, port), value in outputs:
        if value.op is None or _name_of(value.op) in taken or is_shared(value.op):
            continue
        op = unwrapped(value.op)
        is_bound_to_name = state.is_stateful(op) or has_trait(op, Trait.IsFed)
        if (counts[name], port, len(op.results)) == (1, 0, 1) and not is_bound_to_name:
            op.where = renamed(op.where, name)
