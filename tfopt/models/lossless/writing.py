"""A module as a GraphDef."""

from collections.abc import Container, Iterable, Sequence

from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects import tf_executor
from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.edge_names import spell_control, split_input
from tfopt.dialects.tf.node_names import Names
from tfopt.dialects.tf.signatures import CURRENT_PRODUCER
from tfopt.ir import NO_ATTRIBUTES, ArrayAttr, DictAttr, IntegerAttr, Operation, StringAttr, Value, functions
from tfopt.models.graph.functions import Definitions
from tfopt.models.graph.naming import legalize
from tfopt.models.lossless import FORMAT_VERSION
from tfopt.models.lossless.node_attributes import keep_partners
from tfopt.models.lossless.nodes import NodeWriter
from tfopt.models.lossless.outputs import settle_outputs
from tfopt.models.lossless.records import record_in, unpacked
from tfopt.models.lossless.substitutes import substitute_tf_ops
from tfopt.passes.executor import functional_to_executor
from tfopt.passes.executor.exact_splitting import split_exactly
from tfopt.passes.executor.preconditions import only_graph
from tfopt.pipeline import run_pipeline
from tfopt.protos.dtypes import dtype_of, set_shape
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError

_MOST_UNUSED_PORTS = 1024


def write_graph(module: Operation, declared_ops: Sequence[Message] = ()) -> Message:
    """The module is brought into executor form on the way."""
    stored = module.attr(model_marks.MODEL, DictAttr) or NO_ATTRIBUTES
    version, entry = stored.get("version"), stored.get("entry")
    if stored and version is not IntegerAttr(FORMAT_VERSION):
        raise StatusError(f"This file has the format version {version}, which needs a later tfopt")
    if module.has_attr(model_marks.STRIPPED):
        raise StatusError("-strip-debuginfo removed the names of the model's nodes, so it can only be MLIR")
    _flatten(module)
    library = {functions.name_of(op): op for op in module.body if op.name == "func.func"}
    main = library.pop(entry.value if isinstance(entry, StringAttr) else "main", None)
    if main is None:
        raise StatusError(
            "A GraphDef is made from the function @main, which this module lacks; "
            "-tf-export-entry-function names another"
        )

    graph = unpacked(stored.get("rest"), "GraphDef")
    if not stored:
        producer = (module.attr("tf.versions", DictAttr) or NO_ATTRIBUTES).get("producer")
        graph.versions.producer = producer.value if isinstance(producer, IntegerAttr) else CURRENT_PRODUCER
    definitions = _place_functions(graph, library, stored)
    known = Definitions((each.signature for each in graph.library.function), declared_ops)
    for name, function in library.items():
        _write_function(function, definitions[name], NodeWriter(function, known, library))
    settle_outputs(main)
    graph.node.extend(_write_main(main, NodeWriter(main, known, library)))
    return graph


def _is_flat(function: Operation) -> bool:
    return tf_executor.graph_of(function) is not None and tf_executor.obstacle_to_export(function) is None


def _flatten(module: Operation) -> None:
    """Give each op an island of its own. Functions that have that form already are not touched."""
    run_pipeline(module, "tf-region-control-flow-to-functional", verify_each=False)
    substitute_tf_ops(module)
    unfinished = [op for op in module.body if op.name == "func.func" and not _is_flat(op)]
    for function in unfinished:
        functional_to_executor.convert(function, for_executor=True)
    if unfinished:
        effects = SideEffects(module)
        for function in unfinished:
            if not functions.is_declaration(function):
                split_exactly(only_graph(function), effects)
    for function in unfinished:
        if not _is_flat(function):
            raise function.op_error("must be one block with at most one graph to be written as a GraphDef")


# The library


def _place_functions(graph: Message, library: dict[str, Operation], stored: DictAttr) -> dict[str, Message]:
    """Give each function a FunctionDef with its signature: in its old place, or else at the end."""
    listed = stored.get("functions")
    numbers = listed if isinstance(listed, ArrayAttr) else ()
    places = {each.value for each in numbers if isinstance(each, IntegerAttr)}
    entries = graph.library.function
    placed = {}
    for position in reversed(range(len(entries))):
        if position in places and entries[position].signature.name not in library:
            del entries[position]
        elif position in places:
            placed[entries[position].signature.name] = entries[position]
    for name, function in library.items():
        if name not in placed:
            placed[name] = entries.add()
        placed[name].CopyFrom(_header(function))
    return placed


def _header(function: Operation) -> Message:
    header = unpacked(function.attr(model_marks.LIBRARY_FUNCTION), "FunctionDef")
    type = functions.type_of(function)
    signature = header.signature
    signature.name = functions.name_of(function)
    if not function.has_attr(model_marks.LIBRARY_FUNCTION):
        signature.is_stateful = True
    for arguments, types, stem in (
        (signature.input_arg, type.inputs, "arg"),
        (signature.output_arg, type.results, "out"),
    ):
        if [each.type for each in arguments] != list(map(dtype_of, types)):
            del arguments[:]
            for index, each in enumerate(types):
                arguments.add(name=f"{stem}{index}", type=dtype_of(each))
            for field in ("arg_attr", "resource_arg_unique_id") if stem == "arg" else ("ret",):
                header.ClearField(field)
            header.attr.pop("_input_shapes", None)
    return header


def _write_function(function: Operation, definition: Message, nodes: NodeWriter) -> None:
    signature = definition.signature
    inputs = [each.name for each in signature.input_arg]
    nodes.tensors |= dict(zip(function.body.arguments, inputs, strict=True))
    nodes.name(inputs, in_function=True)
    nodes.write_results(definition)
    targets = dict.fromkeys(nodes.tensors[token] for token in nodes.targets)
    if targets.keys() != set(definition.control_ret.values()) - set(inputs):
        definition.control_ret.clear()
        definition.control_ret.update({name: name for name in targets})
        signature.control_output[:] = list(targets)
    written = nodes.write()
    names = {*inputs, *(node.name for node in written)}
    for name, referrer in model_marks.referrers(function).items():
        if name not in names:
            raise StatusError(f"the passes removed '{name}' from '{signature.name}', but {referrer} needs it")
    definition.node_def.extend(_without_lost_partners(function, written, names))


def _without_lost_partners(
    function: Operation, nodes: list[Message], names: Container[str]
) -> Iterable[Message]:
    """Passes may have removed or inlined the nodes that others are colocated with."""
    strays = set(function.strings(model_marks.STRAY_PARTNERS) or ())
    for node in nodes:
        keep_partners(node, lambda name: name in names or name in strays)
        yield node


# The graph


def _write_main(main: Operation, nodes: NodeWriter) -> Iterable[Message]:
    inputs = _write_inputs(main, nodes)
    outputs = _outputs(main, nodes)
    targets = dict.fromkeys(functions.entry_names(main, "control_outputs"))
    loose = [token for token in nodes.targets if nodes.recorded_name(token) not in targets]
    lost = [name for name, ports in outputs.items() if not _still_gives(name, ports, inputs, nodes)]
    held = {nodes.recorded_name(token) for token in nodes.targets}
    lost_targets = [name for name in targets if name not in held]
    if lost_targets and main.has_attr(model_marks.FETCHED_SEPARATELY):
        raise main.error(f"the passes removed the output '{lost_targets[0]}'")
    nodes.name([*inputs.values(), *lost, *lost_targets], in_function=False)
    controls = [spell_control(nodes.tensors[token]) for token in loose]
    for name in lost:
        if name in inputs.values():
            raise main.error(f"'{name}' names both an input and another output")
        _write_output(nodes, name, outputs[name])
    for name in lost_targets:
        nodes.add(name, "NoOp", controls)
    written = nodes.write()
    return _without_lost_partners(main, written, {node.name for node in written})


def _write_inputs(main: Operation, nodes: NodeWriter) -> dict[Value, str]:
    listed = functions.entry_names(main, "inputs")
    taken = Names()
    names: dict[Value, str] = {}
    for argument in main.body.arguments:
        index = argument.index
        record = record_in(argument.where)
        wanted = (
            split_input(listed[index])[0] if len(listed) == len(main.body.arguments) else f"input_{index}"
        )
        names[argument] = nodes.tensors[argument] = taken.claim(
            record.name if record else legalize(wanted), "_"
        )
        if record:
            record.node.name = names[argument]
            nodes.written.append((record.position, record.node))
        else:
            node = nodes.add(names[argument], "Placeholder")
            node.attr["dtype"].type = dtype_of(argument.type)
            set_shape(node.attr["shape"].shape, argument.type.shape)
    return names


def _outputs(main: Operation, nodes: NodeWriter) -> dict[str, dict[int, Value]]:
    """For each node that gives results, the value at each of its ports."""
    listed = functions.entry_names(main, "outputs")
    if len(listed) != len(nodes.results):
        listed = [f"output_{index}" for index in range(len(nodes.results))]
    outputs: dict[str, dict[int, Value]] = {}
    for (name, port), value in zip(map(split_input, listed), nodes.results, strict=True):
        outputs.setdefault(name, {})[port] = value
    return outputs


def _still_gives(name: str, ports: dict[int, Value], inputs: dict[Value, str], nodes: NodeWriter) -> bool:
    """Whether the op that was read under this name is still what gives these results."""
    return all(
        inputs[value] == name
        if value in inputs
        else (nodes.recorded_name(value), value.index) == (name, port)
        for port, value in ports.items()
    )


def _write_output(nodes: NodeWriter, name: str, ports: dict[int, Value]) -> None:
    """An identity gives the values their name back."""
    if min(ports) < 0:
        raise StatusError(f"The output '{name}' is a control edge, not a tensor")
    if max(ports) >= len(nodes.results) + _MOST_UNUSED_PORTS:
        raise StatusError(
            f"The output '{name}' leaves more ports unused than the limit of {_MOST_UNUSED_PORTS:,}"
        )
    values = [ports.get(port, ports[max(ports)]) for port in range(max(ports) + 1)]
    inputs = [nodes.tensors[value] for value in values]
    if len(values) == 1:
        nodes.add(name, "Identity", inputs).attr["T"].type = dtype_of(values[0].type)
    else:
        nodes.add(name, "IdentityN", inputs).attr["T"].list.type.extend(
            dtype_of(each.type) for each in values
        )
