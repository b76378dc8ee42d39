"""The types and the outputs of a model's custom op, which without an OpDef were guessed from its users."""

from collections.abc import Sequence

from tfopt.dialects import tf_executor
from tfopt.dialects.tf.edge_names import split_input
from tfopt.dialects.tf.model_marks import NAMED_OUTPUTS, OPAQUE, is_in_model
from tfopt.dialects.tf.node_records import guessed_ports, recorded_op
from tfopt.dialects.tf.registry import find_op
from tfopt.dialects.tfr import NAME
from tfopt.ir import VARIANT, DictAttr, Operation, StringAttr, TensorType, Type, Value, functions
from tfopt.opdefs import lookup
from tfopt.opdefs.type_rules import cast_compatible, drop_ref
from tfopt.passes.composition import calls
from tfopt.passes.composition.fitting import keyed_operands
from tfopt.passes.composition.parameters import counted


def graph_name(op: Operation) -> str:
    """`tf.Name`, even for an opaque op."""
    return f"tf.{recorded_op(op.where)}" if op.name == OPAQUE else op.name


def is_custom(op: Operation) -> bool:
    if op.dialect != "tf" or (op.name != OPAQUE and lookup(op.name)):
        return False
    return find_op(graph_name(op).removeprefix("tf.")) is None


def _producer(value: Value) -> Value:
    """The same value inside its island."""
    island = value.defined_by(tf_executor.ISLAND)
    return island.body.terminator.operands[value.index] if island else value


def is_untyped(value: Value) -> bool:
    """A model's custom op is read as giving a variant where no user says otherwise."""
    op = _producer(value).op
    return value.type.element is VARIANT and op is not None and is_custom(op) and is_in_model(op)


def retype(value: Value, type: Type) -> None:
    """Also retype the results of the islands, the graph and the function that pass it on."""
    value.type = type
    for user, index in value.uses():
        if user.parent is not None and user.name in (tf_executor.YIELD, tf_executor.FETCH):
            retype(user.parent.results[index], type)
        elif user.parent is not None and user.name == "func.return":
            functions.update_type(user.parent)


def settle_operand_types(op: Operation, composition: Operation) -> None:
    """What another custom op gives has the type that this one's attributes state."""
    for index, (operand, _, stated) in enumerate(keyed_operands(op, composition)):
        if not is_untyped(operand):
            continue
        if stated is None:
            advice = "give its argument the key of an attribute that has the type, as in !tfr.tensor<T>"
            reason = f"operand #{index} comes from a custom op that stays, so its type is unknown; {advice}"
            raise calls.misfit(composition, op, reason)
        retype(_producer(operand), TensorType(None, stated))


def result_positions(op: Operation, composition: Operation, groups: Sequence[Sequence[Value]]) -> list[int]:
    """For each result that the op shows, its place among the tensors that the composition gives."""
    tensors = [tensor for group in groups for tensor in group]
    if ports := guessed_ports(op.where):
        positions = [_position_of(port, ports, op, composition, groups) for port in ports[: len(op.results)]]
    elif len(op.results) == len(tensors) or (len(op.results) < len(tensors) and is_in_model(op)):
        positions = list(range(len(op.results)))
    else:
        has = counted(len(op.results), "result")
        raise calls.misfit(
            composition, op, f"it gives {counted(len(tensors), 'tensor')}, but the op has {has}"
        )
    for result, position in zip(op.results, positions, strict=True):
        given = drop_ref(tensors[position].type)
        if not is_untyped(result) and not cast_compatible(given, result.type):
            reason = f"it gives a '{given}' for result #{position}, which must be a '{result.type}'"
            raise calls.misfit(composition, op, reason)
    return positions


def _position_of(
    port: str, ports: Sequence[str], op: Operation, composition: Operation, groups: Sequence[Sequence[Value]]
) -> int:
    """Inside a function, users name an output as `name:index`."""
    name, _, index = port.rpartition(":")
    names = [marks.get(NAME) for marks in functions.result_attributes(composition)]
    if names == [None] and all(each.startswith(f"{name}:") for each in ports):
        names = [StringAttr(name)]
    if StringAttr(name) not in names:
        advice = f'mark that result with {{tfr.name = "{name}"}}'
        raise calls.misfit(composition, op, f"a function uses the op's output '{name}'; {advice}")
    group = names.index(StringAttr(name))
    if not index.isdecimal() or int(index) >= len(groups[group]):
        has = counted(len(groups[group]), "tensor")
        raise calls.misfit(composition, op, f"a function uses the op's output '{port}', but that has {has}")
    return sum(map(len, groups[:group])) + int(index)


def fetch_new_outputs(graph: Operation, islands: dict[str, Operation]) -> None:
    """A node that is an output of the model is so with all its tensors, which only now are known."""
    main = graph.parent
    listed = main.attr(functions.ENTRY_FUNCTION, DictAttr) if main else None
    if main is None or listed is None or not is_in_model(main) or tf_executor.graph_of(main) is None:
        return
    outputs, targets = (functions.entry_names(main, key) for key in ("outputs", "control_outputs"))
    fetched = set(map(split_input, outputs))
    entries = {*targets, *(name for name, _ in fetched)}
    added = {
        f"{name}:{value.index}": value
        for name, island in islands.items()
        for value in island.results[:-1]
        if name in entries and (name, value.index) not in fetched
    }
    if not added:
        return
    fetch, givers = graph.body.terminator, {value.op for value in added.values()}
    controls = [control for control in tf_executor.control_operands(fetch) if control.op not in givers]
    fetch.set_operands([*tf_executor.data_operands(fetch), *added.values(), *controls])
    main.body.terminator.add_operands(graph.add_results(value.type for value in added.values()))
    result_attributes = functions.result_attributes(main)
    functions.update_type(main)
    functions.set_result_attributes(main, [*result_attributes, *[DictAttr()] * len(added)])
    targets = [name for name in targets if islands.get(name) not in givers]
    functions.set_entry_names(main, outputs=[*outputs, *added], control_outputs=targets)
    _order_outputs(main, graph)


def _order_outputs(main: Operation, graph: Operation) -> None:
    """As the user named them. A node's further tensors go where it is first named."""
    named = list(map(split_input, main.strings(NAMED_OUTPUTS) or ()))
    exact = {each: rank for rank, each in enumerate(named)}
    by_node = {name: rank for (name, _), rank in reversed(exact.items())}
    outputs, end, fetch = functions.entry_names(main, "outputs"), main.body.terminator, graph.body.terminator
    ranks = [exact.get(each, by_node.get(each[0], len(named))) for each in map(split_input, outputs)]
    order = sorted(range(len(outputs)), key=ranks.__getitem__)
    if order == sorted(order) or list(end.operands) != list(graph.results):
        return
    fetched, attributes = tf_executor.data_operands(fetch), functions.result_attributes(main)
    fetch.set_operands([*(fetched[index] for index in order), *tf_executor.control_operands(fetch)])
    end.set_operands(graph.add_results([graph.results[index].type for index in order]))
    graph.erase_results(range(len(order)))
    functions.update_type(main)
    functions.set_result_attributes(main, [attributes[index] for index in order])
    functions.set_entry_names(main, outputs=[outputs[index] for index in order])
