"""What is special about a model: its outputs may be guessed, and may be fetched one by one."""

from collections.abc import Container, Iterable, Iterator
from itertools import accumulate

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.edge_names import split_input
from tfopt.dialects.tf.node_names import name_in_location
from tfopt.dialects.tf_executor import SOURCE, data_operands, graph_of, sink_of, unwrapped
from tfopt.dialects.tf_executor.islands import producers
from tfopt.dialects.tf_executor.prerequisites import SWITCHES
from tfopt.dialects.tf_executor.statefulness import Statefulness
from tfopt.ir import ArrayAttr, DictAttr, Operation, StringAttr, Value, functions
from tfopt.ir.traversal import post_order
from tfopt.opdefs import is_constant
from tfopt.passes.executor.graph_pruning import prune
from tfopt.passes.variables.functionalize.frames import (
    EXIT,
    LoopFrame,
    find_frames,
    frames_of_results,
    refusal,
)
from tfopt.passes.variables.functionalize.guards import GuardedFrame, GuardedNode

_STATE_OF_ONE_RUN = ("tf.Stack", "tf.TensorArray")


def drop_leftovers(graph: Operation) -> None:
    """A model's outputs are by default all nodes that nothing consumes. Drop those that can be no output.

    These are the nodes inside loops and conditionals, which TensorFlow does not let users fetch. In a
    SavedModel, whose signatures say what is wanted, so is any other value that may be dead. Its records of
    the conditionals and loops end here, and so hold no node any longer.
    """
    main = graph.parent
    if main is None or not main.has_attr(model_marks.LEAVES) or graph_of(main) is not graph:
        return
    fetch = graph.body.terminator
    referrers = model_marks.referrers(main)
    needed = {name: StringAttr(who) for name, who in referrers.items() if who != model_marks.CONTEXT}
    leaves = set(main.strings(model_marks.LEAVES) or ())
    listed = [*functions.entry_names(main, "outputs"), *functions.entry_names(main, "control_outputs")]
    are_guessed = leaves <= {split_input(name)[0] for name in listed}
    guessed = leaves - needed.keys() if are_guessed else set()
    if in_contexts := referrers.keys() - needed.keys():
        main.set_attr(model_marks.NEEDED_NAMES, DictAttr(needed))
        _drop(main, graph, fetch.operands, in_contexts - guessed)
    root = LoopFrame()
    frames = frames_of_results(graph, root)
    _drop(main, graph, [each for each in fetch.operands if frames.get(each.op, root) is not root], guessed)
    guards = GuardedFrame(find_frames(graph))
    scopes = {_name_of(node.outputs[0]).rpartition("/")[0] for node in guards.nodes if node.joins}
    guarded = [value for value in data_operands(fetch) if guards.guard_of(value) != {}]
    _drop(main, graph, [each for each in guarded if referrers or _is_leftover(each, guards, scopes)], guessed)


def _name_of(value: Value) -> str:
    return name_in_location(unwrapped(value.op)) if value.op else ""


def _is_leftover(value: Value, guards: GuardedFrame, scopes: Container[str]) -> bool:
    """For a value that may be dead. `scopes` are the name scopes of conditionals."""
    guard, origin = guards.guard_of(value), guards.origin(value)
    if guard is None or value.op is None or value.op.name in SWITCHES or is_constant(unwrapped(value.op)):
        return True
    is_pivot = any(predicate.origin is origin for predicate in guard)
    outer_scopes = accumulate(_name_of(value).split("/")[:-1], lambda outer, inner: f"{outer}/{inner}")
    return is_pivot or any(scope in scopes for scope in outer_scopes)


def _drop(main: Operation, graph: Operation, candidates: Iterable[Value], unwanted: Container[str]) -> None:
    """Fetch no more those with unwanted names, and erase what a session would then not run."""
    values = {value for value in candidates if _name_of(value) in unwanted}
    fetch, count = graph.body.terminator, len(graph.results)
    outputs, targets = (functions.entry_names(main, key) for key in ("outputs", "control_outputs"))
    if len(values) in (0, len(fetch.operands)) or len(outputs) != count:
        return
    names = set(map(_name_of, values))
    indices = {index for index in range(count) if fetch.operands[index] in values}
    functions.set_entry_names(
        main,
        outputs=[name for index, name in enumerate(outputs) if index not in indices],
        control_outputs=[name for name in targets if split_input(name)[0] not in names],
    )
    functions.erase_results(main, indices)
    graph.erase_results(indices)
    fetch.set_operands([value for value in fetch.operands if value not in values])
    prune(graph)
    if len({value.op for value in fetch.operands if value.op is not None}) < 2:
        main.remove_attr(model_marks.FETCHED_SEPARATELY)
    # A node that only the leftovers consumed is gone too, so no other becomes a leaf.
    leaves = [name for name in main.strings(model_marks.LEAVES) or () if name not in names]
    main.set_attr(model_marks.LEAVES, ArrayAttr.of_strings(leaves))


def keep_apart(graph: Operation, root: GuardedFrame) -> None:
    """Note which outputs need each node, so that fetching one runs no more than it did.

    A conditional is split by that. A loop cannot be, so it must not bring an effect to another output.
    """
    if graph.parent is None or not graph.parent.has_attr(model_marks.LEAVES):
        return
    fetched = [value for value in graph.body.terminator.operands if value.op is not None]
    bits = {value: 1 << index for index, value in enumerate(fetched)}
    for value, bit in bits.items():
        source = root.source(value)
        for node in (
            *root.waits_of([value]),
            *([root.producers[source]] if source in root.producers else ()),
        ):
            node.needed_by |= bit
    for node in reversed(root.nodes):
        for dependency in root.dependencies(node):
            dependency.needed_by |= node.needed_by
    # The unused Exits that TensorFlow leaves beside a loop do not count as outputs.
    counted = {value: bit for value, bit in bits.items() if not value.defined_by(EXIT)}
    _check_effects(root, _outputs_needing(counted), sum(counted.values()), Statefulness(graph))


def _outputs_needing(bits: dict[Value, int]) -> dict[Operation, int]:
    """For each op of the old graph, the bits of the outputs that a session runs it for."""

    def needs(op: Operation) -> list[Operation]:
        return [sink_of(op)] if op.name == SOURCE else producers(op)

    needed_by: dict[Operation, int] = {}
    for value, bit in bits.items():
        assert value.op is not None
        needed_by[value.op] = needed_by.get(value.op, 0) | bit
    edges = {op: needs(op) for op in reversed(post_order(needed_by, needs))}
    is_settled = False
    while not is_settled:  # once more for each back edge on a path
        is_settled = True
        for op, sources in edges.items():
            for source in sources:
                if needed_by.get(op, 0) & ~needed_by.get(source, 0):
                    needed_by[source] = needed_by.get(source, 0) | needed_by[op]
                    is_settled = False
    return needed_by


def _check_effects(
    root: GuardedFrame, before: dict[Operation, int], counted: int, state: Statefulness
) -> None:
    for node in root.nodes:
        for island in _ops_of(node):
            op = unwrapped(island)
            is_run_more = node.needed_by & counted & ~before.get(island, 0)
            if is_run_more and not op.name.startswith(_STATE_OF_ONE_RUN) and _is_noticed(op, state):
                raise refusal(
                    island,
                    "its effect is needed by only some results of a loop, which must run as a whole; "
                    "choose the outputs with -tf-output-arrays and -tf-prune-unused-nodes",
                )


def _is_noticed(op: Operation, state: Statefulness) -> bool:
    """Finding a variable or a table changes nothing."""
    return bool(op.operands) and state.is_observable(op)


def _ops_of(node: GuardedNode) -> Iterator[Operation]:
    if node.loop is None:
        yield node.op
    else:
        for member in node.loop.nodes:
            yield from _ops_of(member)
