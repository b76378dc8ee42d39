"""Export a module as a GraphDef: `@main` as the graph, and the other functions as its library."""

from collections.abc import Iterable, Mapping

from tfopt.dialects.tf.edge_names import spell_control, spell_port
from tfopt.dialects.tf.hashes import fingerprint
from tfopt.dialects.tf.signatures import CURRENT_PRODUCER
from tfopt.ir import CONTROL, I32, NO_ATTRIBUTES, ArrayAttr, DictAttr, IntegerAttr, Operation, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.ir.traversal import post_order
from tfopt.models.upstream.exporting.function_def import FunctionWriter
from tfopt.models.upstream.exporting.hashing import table_order
from tfopt.models.upstream.exporting.nodes import BodyDraft, check_exportable, export_nodes
from tfopt.protos.attrs import text_for_proto
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError


def export_graph_def(
    module: Operation,
    *,
    entry_name: str = "main",
    entry_to_library: bool = False,
    original_names: bool = False,
) -> Message:
    """Convert a valid module, which is left as it is."""
    defined = {functions.name_of(op): op for op in module.body if op.name == "func.func"}
    for function in defined.values():
        check_exportable(function)
    entry = None if entry_to_library else defined.pop(entry_name, None)
    if entry is None and not entry_to_library:
        raise StatusError(f"entry function `{entry_name}` must be present", "FAILED_PRECONDITION")
    graph_def = new("GraphDef", library={}, versions={"producer": CURRENT_PRODUCER})
    if entry is not None:
        _set_versions(graph_def.versions, module)
    symbols = SymbolTable(module)
    salt = I32.wrap(fingerprint(graph_def.SerializeToString()))
    writers = {name: FunctionWriter(op, export_nodes(op, symbols, salt)) for name, op in defined.items()}
    library = {name: writers[name].write(writers) for name in _callees_first(defined)}
    if entry is not None:
        _write_graph(graph_def, export_nodes(entry, symbols, salt))
    renamed = _original_names(defined) if original_names else {}
    _write_library(graph_def.library, library, _gradients(defined), renamed)
    if renamed:
        _follow_renaming(graph_def, renamed)
    return graph_def


def _set_versions(proto: Message, module: Operation) -> None:
    versions = module.attr("tf.versions", DictAttr) or NO_ATTRIBUTES
    if not isinstance(versions.get("producer"), IntegerAttr):
        return
    for key in ("producer", "min_consumer"):
        if isinstance(number := versions.get(key), IntegerAttr):
            setattr(proto, key, I32.wrap(number.value))
    if isinstance(numbers := versions.get("bad_consumers"), ArrayAttr):
        proto.bad_consumers.extend(
            I32.wrap(number.value) for number in numbers if isinstance(number, IntegerAttr)
        )


def _write_graph(graph_def: Message, nodes: BodyDraft) -> None:
    for node in (*nodes.arguments, *nodes.body, *nodes.returns):
        tensors = [nodes.ports[value] for value in node.operands if value.type is not CONTROL]
        controls = [nodes.ports[value][0] for value in node.operands if value.type is CONTROL]
        node.proto.input.extend(spell_port(source.name, port) for source, port in tensors)
        node.proto.input.extend(sorted(spell_control(source.name) for source in controls))
        graph_def.node.append(node.proto)


def _gradients(defined: Mapping[str, Operation]) -> dict[str, str]:
    gradients = {name: gradient for name, op in defined.items() if (gradient := op.symbol("tf.gradient"))}
    for name, gradient in gradients.items():
        if gradient not in defined:
            raise StatusError(
                f"The gradient '{gradient}' of function '{name}' is not in the library", "NOT_FOUND"
            )
    return gradients


def _callees_first(defined: Mapping[str, Operation]) -> list[str]:
    """Module order, but with each function after its legacy callees and its gradient."""

    def needs(name: str) -> list[str]:
        callees = [call.symbol("f") for call in defined[name].walk("tf.LegacyCall")]
        return [need for need in (*callees, defined[name].symbol("tf.gradient")) if need and need in defined]

    return post_order(defined, needs)


def _original_names(defined: Mapping[str, Operation]) -> dict[str, str]:
    """A name that another function has, or has got back first, is not given out again."""
    wishes = {name: wish for name, op in defined.items() if (wish := op.string("tf._original_func_name"))}
    owners = {name: name for name in defined if name not in wishes}
    for name, wish in wishes.items():
        owners.setdefault(text_for_proto(wish), name)
    return {name: wish for wish, name in owners.items() if name != wish}


def _write_library(
    proto: Message, library: Mapping[str, Message], gradients: Mapping[str, str], renamed: Mapping[str, str]
) -> None:
    symbols = {renamed.get(name, name): name for name in library}
    for name in table_order(symbols):
        library[symbols[name]].signature.name = name
        proto.function.append(library[symbols[name]])
    for name in table_order(name for name, symbol in symbols.items() if symbol in gradients):
        gradient = gradients[symbols[name]]
        proto.gradient.add(function_name=name, gradient_func=renamed.get(gradient, gradient))


def _follow_renaming(graph_def: Message, renamed: Mapping[str, str]) -> None:
    for nodes in (graph_def.node, *(function.node_def for function in graph_def.library.function)):
        for node in nodes:
            node.op = renamed.get(node.op, node.op)
            _rename_in_values(node.attr.values(), renamed)


def _rename_in_values(values: Iterable[Message], renamed: Mapping[str, str]) -> None:
    for value in values:
        for func in [value.func] if value.HasField("func") else value.list.func:
            func.name = renamed.get(func.name, func.name)
            _rename_in_values(func.attr.values(), renamed)
