"""A GraphDef as a module: `@main` for the graph, and a function for each of the library's."""

import re
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.assignments import unproven_assignments
from tfopt.dialects.tf.edge_names import split_input
from tfopt.dialects.tf.identities import GRADIENT
from tfopt.dialects.tf.node_names import partner_in
from tfopt.dialects.tf.registry import find_op
from tfopt.dialects.tf.signatures import OpSignature, Parameter
from tfopt.dialects.tf_executor.carried_effects import mark_carriers
from tfopt.ir import (
    NO_ATTRIBUTES,
    UNIT,
    ArrayAttr,
    Attribute,
    Block,
    DictAttr,
    FuncAttr,
    FunctionType,
    IntegerAttr,
    NameLoc,
    Operation,
    Region,
    ShapeAttr,
    StringAttr,
    TensorType,
    Type,
    functions,
)
from tfopt.models.graph.emitter import emit_body
from tfopt.models.graph.functions import Definitions, control_outputs, returned_input
from tfopt.models.graph.nodes import Node, Port
from tfopt.models.graph.versions import LAST_VERSION_WITHOUT_SCALAR_PLACEHOLDERS, create_module
from tfopt.models.lossless import FORMAT_VERSION
from tfopt.models.lossless.bodies import Body
from tfopt.models.lossless.node_attributes import readable_attributes
from tfopt.models.lossless.operations import LosslessRoute
from tfopt.models.lossless.records import packed, strings_in
from tfopt.nearest import nearest_hint
from tfopt.opdefs.type_rules import is_ref
from tfopt.protos.dtypes import element_type
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError

_RESULT_NODE = re.compile(r"(?:Input 0 of )?[Nn]ode '?_result>(\d+)'?")


class Demands(NamedTuple):
    """What users or the rest of a SavedModel want of a graph."""

    outputs: Sequence[str] = ()
    """Tensors or nodes. By default, the nodes that nothing consumes."""
    needed: Mapping[str, Mapping[str, str]] = {}
    """For each function, or "" for the graph, the names that must stay, each with its referrer."""
    calls_any_function: bool = False
    declared_ops: Sequence[Message] = ()

    def needed_in(self, function: str, present: Container[str]) -> dict[str, str]:
        return {name: who for name, who in self.needed.get(function, {}).items() if name in present}


def read_graph(graph: Message, demands: Demands) -> Operation:
    library = graph.library
    definitions = Definitions((each.signature for each in library.function), demands.declared_ops)
    plain = {
        each.signature.name: position for position, each in enumerate(library.function) if _is_plain(each)
    }
    rest = _without(graph, "node")
    for position in plain.values():
        rest.library.function[position].Clear()
        rest.library.function[position].signature.name = library.function[position].signature.name
    stored_gradients = dict.fromkeys(each.registered_op_type for each in library.registered_gradients)
    main = _main(graph, Body(graph.node, definitions), plain, demands, stored_gradients)
    module = create_module(graph, [main])
    mentions = _kept_whole(library, plain)
    for name, position in plain.items():
        try:
            function = _library_function(library.function[position], definitions, plain, stored_gradients)
        except StatusError as error:
            message = _with_result_names(str(error), library.function[position].signature)
            raise StatusError(f"{message} (in function '{name}')", error.code) from None
        if not demands.calls_any_function and name.encode() not in mentions:
            function.set_attr("sym_visibility", StringAttr("private"))
        present = {node.name for node in library.function[position].node_def}
        _mark_needed(function, demands.needed_in(name, present))
        module.body.append(function)
    stored = {
        "version": IntegerAttr(FORMAT_VERSION),
        "entry": StringAttr(functions.name_of(main)),
        "rest": packed(rest),
        "functions": ArrayAttr.of_integers(plain.values()),
    }
    module.set_attr(model_marks.MODEL, DictAttr(stored))
    if gradients := [*stored_gradients, *(each.function_name for each in library.gradient)]:
        module.set_attr(model_marks.STORED_GRADIENTS, ArrayAttr.of_strings(gradients))
    mark_carriers(module)
    if unproven_assignments(module):
        module.set_attr(model_marks.UNPROVEN_ASSIGNMENTS, UNIT)
    return module


def _without(message: Message, *fields: str) -> Message:
    copy = new(message.DESCRIPTOR.name)
    copy.CopyFrom(message)
    for field in fields:
        copy.ClearField(field)
    return copy


def _is_plain(function: Message) -> bool:
    """Whether it is no template. Those have no form in MLIR, and are carried along as they are."""
    arguments = [*function.signature.input_arg, *function.signature.output_arg]
    return not function.signature.attr and all(each.type and not each.is_ref for each in arguments)


def _kept_whole(library: Message, plain: Container[str]) -> bytes:
    """The parts of the library that may name functions without the IR showing it."""
    templates = [each for each in library.function if each.signature.name not in plain]
    parts = [*templates, *library.gradient, *library.registered_gradients]
    return b"".join(each.SerializeToString() for each in parts)


def _mark_needed(function: Operation, needed: Mapping[str, str]) -> None:
    if needed:
        reasons = DictAttr({name: StringAttr(referrer) for name, referrer in needed.items()})
        function.set_attr(model_marks.NEEDED_NAMES, reasons)


def _overridden(body: Body, gradients: Container[str]) -> set[Node]:
    """The nodes that no rewrite may look into, since the model stores another gradient for them.

    Passes know of the gradients of identities and calls.
    """
    return {
        node
        for node in body.protos
        if isinstance(name := node.attributes.get(GRADIENT), StringAttr)
        and name.value in gradients
        and node.op not in ("Identity", "IdentityN")
        and not isinstance(node.attributes.get("f"), FuncAttr)
    }


def _function(name: str, block: Block, body: Body) -> Operation:
    type = FunctionType(block.argument_types, block.terminator.operand_types)
    function = functions.create(name, type, Region([block]))
    entries = (entry for node in body.nodes for entry in strings_in(node.attributes.get("_class")) or ())
    if strays := sorted(set(map(partner_in, entries)) - body.graph.keys()):
        function.set_attr(model_marks.STRAY_PARTNERS, ArrayAttr.of_strings(strays))
    return function


# The graph


def _main(
    graph: Message, body: Body, plain: Collection[str], demands: Demands, gradients: Container[str]
) -> Operation:
    needed = demands.needed_in("", body.graph)
    entries = _entries(body, demands.outputs)
    waited_for = {source for node in body.nodes for source in node.controls}
    inputs = [node for node in body.protos if _can_be_argument(node) and node not in waited_for]
    entries = list(dict.fromkeys([*entries, *(body.graph[name] for name in needed)]))
    results = [Port(node, number) for node in entries for number in range(len(node.outputs))]
    targets = [node for node in entries if not node.outputs]

    has_several_outputs = len(set(entries) - set(inputs)) > 1
    is_separate = has_several_outputs and (bool(targets) or any(map(_has_effect_or_branches, body.nodes)))
    # Passes would dissolve a NoOp, and then nothing would say what each of several had waited for.
    groups = {node for node in targets if is_separate and node.op == "NoOp"}

    block = Block()
    route = LosslessRoute(body, plain, fixed=groups | _overridden(body, gradients))
    arguments = {
        node: block.add_argument(_input_type(node, graph), route.location(node, NO_ATTRIBUTES))
        for node in inputs
    }
    nodes = [node for node in body.nodes if node not in arguments]
    emit_body(route, block, arguments, nodes, results, targets)
    name = "main"
    while name in plain:
        name += "_"
    main = _function(name, block, body)
    functions.set_entry_names(
        main,
        inputs=[node.name for node in inputs],
        outputs=[f"{node.name}:{number}" for node, number in results],
        control_outputs=[node.name for node in targets],
    )
    functions.set_argument_attributes(
        main, ({"tf.device": StringAttr(n.device)} if n.device else {} for n in inputs)
    )
    _mark_needed(main, needed)
    main.set_attr(model_marks.LEAVES, ArrayAttr.of_strings(node.name for node in body.protos if node.is_leaf))
    if is_separate:
        main.set_attr(model_marks.FETCHED_SEPARATELY, UNIT)
    return main


def _entries(body: Body, outputs: Sequence[str]) -> list[Node]:
    names = [split_input(text)[0] for text in outputs]
    for name in names:
        if name not in body.graph:
            hint = nearest_hint(name, body.graph)
            raise StatusError(f"The graph has no node '{name}' to use as an output{hint}")
    return [body.graph[name] for name in names] or [node for node in body.protos if node.is_leaf]


def _can_be_argument(node: Node) -> bool:
    """A malformed placeholder may have inputs, or any number of outputs."""
    return node.op == "Placeholder" and len(node.outputs) == 1 and not (node.inputs or node.controls)


def _input_type(node: Node, graph: Message) -> Type:
    shape = node.attributes.get("shape")
    sizes = shape.shape if isinstance(shape, ShapeAttr) else None
    is_ambiguous = sizes == () and graph.versions.producer <= LAST_VERSION_WITHOUT_SCALAR_PLACEHOLDERS
    return TensorType(None if is_ambiguous else sizes, node.outputs[0])


def _has_effect_or_branches(node: Node) -> bool:
    definition = find_op(node.op)
    if definition is None or definition.is_stateful:
        return True
    return node.op.endswith(("Switch", "SwitchN", "Enter")) or any(map(is_ref, node.outputs))


# The library


def _boundary_node(name: str, takes: Iterable[int], gives: Iterable[int]) -> Node:
    inputs, outputs = (
        [Parameter("", element_type(dtype), "", "", "", False) for dtype in dtypes]
        for dtypes in (takes, gives)
    )
    return Node(name, "", OpSignature(inputs, outputs, (), NO_ATTRIBUTES), NO_ATTRIBUTES)


def _with_result_names(message: str, signature: Message) -> str:
    """The nodes that stand for results are not in the user's model."""
    names = {str(index): f"Result '{each.name}'" for index, each in enumerate(signature.output_arg)}
    return _RESULT_NODE.sub(lambda match: names.get(match[1], match[0]), message)


def _library_function(
    definition: Message, definitions: Definitions, plain: Container[str], gradients: Container[str]
) -> Operation:
    signature = definition.signature
    inputs = [_boundary_node(each.name, (), [each.type]) for each in signature.input_arg]
    returns = []
    for index, each in enumerate(signature.output_arg):
        returns.append(_boundary_node(f"_result>{index}", [each.type], ()))
        returns[-1].references = [returned_input(definition, each.name)]
    body = Body(definition.node_def, definitions, [*inputs, *returns])
    targets = control_outputs(definition, body.graph)

    block = Block()
    arguments = {
        node: block.add_argument(TensorType(None, node.outputs[0]), NameLoc(node.name)) for node in inputs
    }
    results = [node.inputs[0] for node in returns]
    route = LosslessRoute(body, plain, fixed=_overridden(body, gradients))
    emit_body(route, block, arguments, body.nodes, results, targets)
    function = _function(signature.name, block, body)
    attributes: dict[str, Attribute] = {
        f"tf.{key}": value for key, value in readable_attributes(definition).items() if key.startswith("_")
    }
    attributes[model_marks.LIBRARY_FUNCTION] = packed(_without(definition, "node_def"))
    function.attributes |= attributes | ({"tf.signature.is_stateful": UNIT} if signature.is_stateful else {})
    aliases = definition.resource_arg_unique_id
    functions.set_argument_attributes(
        function,
        (
            {"tf._resource_arg_unique_id": IntegerAttr(aliases[index])} if index in aliases else {}
            for index in range(len(inputs))
        ),
    )
    return function
