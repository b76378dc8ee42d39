"""Import a TensorFlow 2 SavedModel by its object graph, which exports attribute paths and not signatures."""

from collections.abc import Collection

from tfopt.dialects.tf.cast_insertion import cast
from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.dialects.tf.variable_names import READ
from tfopt.dialects.tf_saved_model import (
    ASSET,
    BOUND_INPUT,
    EXPORTED_NAMES,
    GLOBAL_TENSOR,
    INDEX_PATH,
    SEMANTICS,
)
from tfopt.dialects.tf_saved_model.attributes import exported_names, type_in
from tfopt.errors import Error
from tfopt.ir import (
    STRING,
    UNIT,
    ArrayAttr,
    Attribute,
    Block,
    Builder,
    Operation,
    Region,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    TypeAttr,
    functions,
)
from tfopt.ir.symbols import SymbolTable, users_by_symbol
from tfopt.ir.term import to_bytes
from tfopt.models.graph.versions import check_versions, create_module
from tfopt.models.saved_model.folder import asset_files, main_file, read_debug_infos
from tfopt.models.saved_model.index_paths import index_paths
from tfopt.models.saved_model.objects import ObjectNames, SavedValues, object_at, unmet
from tfopt.models.upstream.importing.graph_def import read_graph
from tfopt.models.upstream.importing.importer import Importer
from tfopt.models.upstream.importing.library import Library
from tfopt.models.upstream.importing.locations import Locations
from tfopt.models.upstream.importing.options import ImportOptions
from tfopt.passes.saved_model.variable_values import handle_type, type_of_value
from tfopt.protos.dtypes import element_type, shape_of
from tfopt.protos.reading import read_message
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError

_LEFT_OUT = (
    "main",
    "__inference__traced_save_",
    "__inference__traced_restore_",
    "__inference_signature_wrapper_",
)


def import_object_graph(folder: str, wanted_names: Collection[str] = ()) -> Operation:
    """Export these paths, or all if there are none. The module is not verified."""
    try:
        meta_graph, values = _only_meta_graph(folder), SavedValues(folder)
    except StatusError as error:
        raise Error(f"Failed to load saved model '{folder}': {error.code}: {error}") from None
    try:
        return _ObjectImporter(folder, meta_graph, values, wanted_names).import_all()
    except StatusError as error:
        raise Error(f"SavedModel import failed: {error.code}: {error}") from None


def _only_meta_graph(folder: str) -> Message:
    meta_graphs = read_message(main_file(folder), new("SavedModel", "saved_model")).meta_graphs
    if len(meta_graphs) != 1:
        raise StatusError(
            f"SavedModelV2 should have exactly one MetaGraphDef but actually contains {len(meta_graphs)}"
        )
    return meta_graphs[0]


class _ObjectImporter:
    def __init__(
        self, folder: str, meta_graph: Message, values: SavedValues, wanted: Collection[str]
    ) -> None:
        if not meta_graph.HasField("object_graph_def"):
            raise StatusError("SavedModel does not have an object graph. Please use TF2.")
        graph_def, options = meta_graph.graph_def, ImportOptions(infer_shapes=True)
        check_versions(graph_def)
        self._objects = meta_graph.object_graph_def
        self._assets = asset_files(meta_graph)
        self._values = values
        self._names = ObjectNames(self._objects, wanted)
        self._library = Library(graph_def.library)
        self._graph = read_graph(graph_def.node, self._library, options)
        importer = Importer(self._library, Locations(graph_def, read_debug_infos(folder)), options)
        for name in self._library.functions:
            if not name.startswith(_LEFT_OUT):
                importer.references.to(name)
        self._module = create_module(graph_def, importer.library_functions())
        self._module.set_attr(SEMANTICS, UNIT)
        self._symbols = SymbolTable(self._module)
        self._referenced = users_by_symbol(self._module)
        self._exported: list[Operation] = []

    def import_all(self) -> Operation:
        nodes = list(enumerate(self._objects.nodes))
        exported = {
            index for index, node in nodes if node.HasField("function") and self._names.exported(index)
        }
        for node_id in sorted(exported):
            self._require_one_trace(node_id)
        self._values.pair_with(self._objects)
        for node_id, node in nodes:
            if node_id in exported:
                self._export(node_id, node.function.concrete_functions[0])
            elif node.HasField("variable"):
                self._add_variable(node_id, node.variable)
            elif node.HasField("constant"):
                self._add_constant(node_id, node.constant.operation)
        for function in self._exported:
            self._retype_bound_arguments(function)
        for op in sorted(self._module.body, key=_place):
            self._module.body.append(op)
        return self._module

    def _require_one_trace(self, node_id: int) -> None:
        if len(self._objects.nodes[node_id].function.concrete_functions) != 1:
            names = ", ".join(f"'{name}'" for name in self._names.exported(node_id))
            raise StatusError(
                f"Exported function with exported name(s) {names} with multiple concrete functions. Add "
                "@tf.function(input_signature=[...]) on this function, or use a narrower list of exported "
                "names that excludes this function."
            )

    def _add_variable(self, node_id: int, variable: Message) -> None:
        type = TensorType(shape_of(variable.shape), element_type(variable.dtype))
        value = self._values.value_of(node_id, variable.name)
        self._add_global(node_id, {"is_mutable": UNIT, "type": TypeAttr(type), "value": value})

    def _add_constant(self, node_id: int, name: str) -> None:
        value = self._graph[name].attributes.get("value") if name in self._graph else None
        if value is None:
            raise unmet(f"Unable to find const node referenced in object graph: {name}")
        self._add_global(node_id, {"type": TypeAttr(type_of_value(value)), "value": value})

    def _add_global(self, node_id: int, attributes: dict[str, Attribute]) -> None:
        attributes["sym_name"] = StringAttr(self._names.symbol(node_id))
        attributes[EXPORTED_NAMES] = ArrayAttr.of_strings(self._names.exported(node_id))
        self._symbols.insert(Operation(GLOBAL_TENSOR, attributes=attributes))

    def _export(self, node_id: int, trace: str) -> None:
        names = self._names.exported(node_id)
        function = self._symbols.function(self._library.symbol(trace))
        if function is None or trace not in self._objects.concrete_functions:
            raise unmet(f"Could not find the concrete function '{trace}' of '{names[0]}'")
        if functions.name_of(function) in self._referenced or function.has_attr(EXPORTED_NAMES):
            function = self._wrap(function)
        try:
            self._describe_signature(function, trace)
        except StatusError as error:
            raise StatusError(
                f"While importing SavedModel function '{names[0]}': {error}", error.code
            ) from None
        function.set_attr(EXPORTED_NAMES, ArrayAttr.of_strings(names))
        function.remove_attr("sym_visibility")
        self._exported.append(function)

    def _wrap(self, function: Operation) -> Operation:
        """Nothing may refer to an exported function, so a caller is exported in its place."""
        name, type = functions.name_of(function), functions.type_of(function)
        builder = Builder(Block(type.inputs))
        attributes = call_attributes(SymbolRefAttr(name))
        call = builder.op("tf.StatefulPartitionedCall", builder.block.arguments, type.results, attributes)
        builder.op("func.return", call.results)
        attributes = function.attributes | {"sym_name": StringAttr(f"__sm_exported_{name}")}
        wrapper = Operation("func.func", attributes=attributes, regions=[Region([builder.block])])
        self._symbols.insert(wrapper)
        return wrapper

    def _describe_signature(self, function: Operation, trace: str) -> None:
        concrete = self._objects.concrete_functions[trace]
        arguments, results = functions.argument_attributes(function), functions.result_attributes(function)
        positional = next(iter(concrete.canonicalized_input_signature.tuple_value.values), None)
        inputs = index_paths(positional, "input signature") if positional is not None else []
        _require_count(trace, "Argument", "input", len(inputs), len(arguments) - len(concrete.bound_inputs))
        outputs = index_paths(concrete.output_signature, "output signature")
        _require_count(trace, "Result", "output", len(outputs), len(results))
        marks: list[dict[str, Attribute]] = [{INDEX_PATH: path} for path in inputs]
        marks += [{BOUND_INPUT: self._captured(node_id)} for node_id in concrete.bound_inputs]
        functions.set_argument_attributes(
            function, (old | mark for old, mark in zip(arguments, marks, strict=True))
        )
        functions.set_result_attributes(
            function, (old | {INDEX_PATH: path} for old, path in zip(results, outputs, strict=True))
        )

    def _captured(self, node_id: int) -> SymbolRefAttr:
        """The symbol of an object that a function captures. An asset gets its op only now."""
        node, name = object_at(self._objects, node_id), self._names.symbol(node_id)
        kind = node.WhichOneof("kind")
        if kind == "asset" and 0 <= (index := node.asset.asset_file_def_index) < len(self._assets):
            if name not in self._symbols:
                filename = StringAttr(f"assets/{self._assets[index].filename}")
                self._symbols.insert(
                    Operation(ASSET, attributes={"sym_name": StringAttr(name), "filename": filename})
                )
        elif kind not in ("variable", "constant"):
            raise StatusError(
                f"it captures a table or other {kind}, which this import cannot express. Leave the function "
                "out of the exported names, or use -savedmodel-signaturedefs-to-mlir.",
                "UNIMPLEMENTED",
            )
        return SymbolRefAttr(name)

    def _retype_bound_arguments(self, function: Operation) -> None:
        """Give each the type that its symbol demands, and its users a value of the type that they had."""
        builder = Builder.at_start(function.body)
        for argument, attributes in zip(
            function.body.arguments, functions.argument_attributes(function), strict=True
        ):
            if (symbol := self._symbols.lookup(attributes.get(BOUND_INPUT))) is None:
                continue
            old, uses, held = argument.type, argument.uses(), type_in(symbol, "type")
            argument.type = handle_type(held) if held else TensorType((), STRING)
            is_constant = held is not None and not symbol.has_attr("is_mutable")
            value = builder.value(READ, [argument], old) if is_constant else cast(builder, argument, old)
            for user, index in uses:
                user.set_operand(index, value)
        functions.update_input_types(function)


def _require_count(trace: str, subject: str, side: str, leaves: int, actual: int) -> None:
    if leaves != actual:
        raise StatusError(
            f"{subject} mismatch between concrete function {side} signature vs underlying FunctionDef for "
            f"concrete function '{trace}' ({leaves} vs {actual})"
        )


def _place(op: Operation) -> tuple[bool, bool, bytes]:
    """Tensors before functions, exported ones first, and by name. Other tensors keep their order."""
    is_function, names = op.name == "func.func", exported_names(op)
    return (
        is_function,
        not names,
        to_bytes(names[0] if names else functions.name_of(op) if is_function else ""),
    )
