"""Import the signatures, assets and initializers of a MetaGraphDef, in the `tf_saved_model` dialect."""

from collections.abc import Iterable, Mapping, Sequence

from tfopt.dialects.tf.edge_names import split_input
from tfopt.dialects.tf.hashes import fingerprint
from tfopt.dialects.tf_saved_model import (
    ASSET,
    BOUND_INPUT,
    EXPORTED_NAMES,
    INDEX_PATH,
    INITIALIZER_TYPE,
    SEMANTICS,
    SESSION_INITIALIZER,
)
from tfopt.ir import (
    STRING,
    UNIT,
    ArrayAttr,
    Attribute,
    DictAttr,
    Operation,
    StringAttr,
    SymbolRefAttr,
    functions,
)
from tfopt.ir.functions import ENTRY_FUNCTION
from tfopt.ir.symbols import SymbolTable
from tfopt.ir.term import to_bytes
from tfopt.models.graph.edges import copy_graph
from tfopt.models.graph.feeds import Boundary, Feed
from tfopt.models.graph.versions import create_module
from tfopt.models.saved_model.folder import CHECKPOINT_PREFIX, INIT_SIGNATURE, asset_files, init_op_name
from tfopt.models.upstream.importing import legacy
from tfopt.models.upstream.importing.boundary import outline_boundary
from tfopt.models.upstream.importing.graph_def import describe_boundary, read_graph
from tfopt.models.upstream.importing.importer import Importer
from tfopt.models.upstream.importing.library import Library
from tfopt.models.upstream.importing.locations import Locations
from tfopt.models.upstream.importing.options import ImportOptions
from tfopt.nearest import nearest_hint
from tfopt.protos.dtypes import element_type, signature_shape
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError


class SignatureImporter:
    """Builds `module`, one exported function at a time."""

    def __init__(
        self, meta_graph: Message, upgrade_legacy: bool, debug_infos: Sequence[Message] = ()
    ) -> None:
        graph_def = meta_graph.graph_def
        self._meta_graph = meta_graph
        self._options = ImportOptions(upgrade_legacy=upgrade_legacy)
        self._locations = Locations(graph_def, debug_infos)
        self.library = Library(graph_def.library, upgrade_legacy)
        self.graph = read_graph(graph_def.node, self.library, self._options)
        self._module = create_module(graph_def, ())
        self._module.set_attr(SEMANTICS, UNIT)
        self._symbols = SymbolTable(self._module)

    def import_all(self, exported_names: Sequence[str], with_restore: bool) -> Operation:
        """Import the signatures so named, or all if there are no names, and then the initializers."""
        signatures = self._meta_graph.signature_def
        known = sorted(key for key in signatures if key != INIT_SIGNATURE)
        if missing := [name for name in exported_names if name not in signatures]:
            hint = nearest_hint(missing[0], known) or f"; it has: {', '.join(known)}"
            raise StatusError(f"The model has no signature '{missing[0]}'{hint}", "NOT_FOUND")
        for key in known:
            if key in exported_names or not exported_names:
                self._import_signature(key, signatures[key])
        assets = [
            (
                file.tensor_info.name,
                self._add_asset(f"__tf_saved_model_asset{index}_{file.filename}", f"assets/{file.filename}"),
            )
            for index, file in enumerate(asset_files(self._meta_graph))
        ]
        initializers = []
        if with_restore and self._meta_graph.HasField("saver_def"):
            saver = self._meta_graph.saver_def
            checkpoint = (
                saver.filename_tensor_name,
                self._add_asset("__tf_saved_model_variables", CHECKPOINT_PREFIX),
            )
            initializers.append(
                self._import_initializer(saver.restore_op_name, "restore_op", [checkpoint, *assets])
            )
        if init_op := init_op_name(self._meta_graph):
            initializers.append(self._import_initializer(init_op, "init_op", assets))
        if self._options.upgrade_legacy:
            legacy.functionalize(self._module)
        _sort(self._module)
        initializer = Operation(SESSION_INITIALIZER, attributes={"initializers": ArrayAttr(initializers)})
        self._module.body.insert(initializer, before=self._module.body.first)
        return self._module

    def _import_signature(self, key: str, signature: Message) -> None:
        inputs = _ordered(signature.inputs)
        outputs = _ordered(signature.outputs)
        feeds = [_feed(signature.inputs[name]) for name in inputs]
        boundary = Boundary(feeds, [_tensor_name(signature.outputs[name]) for name in outputs])
        function = self._import(key, boundary, self._options._replace(keep_original_names=True))
        function.attributes |= {
            ENTRY_FUNCTION: describe_boundary(boundary),
            EXPORTED_NAMES: ArrayAttr.of_strings([key]),
        }
        functions.set_argument_attributes(
            function, _with_index_paths(functions.argument_attributes(function), inputs)
        )
        functions.set_result_attributes(
            function, _with_index_paths(functions.result_attributes(function), outputs)
        )

    def _import_initializer(
        self, node: str, kind: str, bound: Sequence[tuple[str, SymbolRefAttr]]
    ) -> SymbolRefAttr:
        """`bound` has the tensors to feed, each with its asset."""
        boundary = Boundary([Feed(tensor, (), STRING) for tensor, _ in bound], targets=[split_input(node)[0]])
        function = self._import(node, boundary, self._options)
        exported = ArrayAttr.of_strings([f"__tf_saved_model_session_initializer_{node}"])
        function.attributes |= {EXPORTED_NAMES: exported, INITIALIZER_TYPE: StringAttr(kind)}
        functions.set_argument_attributes(function, [{BOUND_INPUT: asset} for _, asset in bound])
        return SymbolRefAttr(functions.name_of(function))

    def _import(self, name: str, boundary: Boundary, options: ImportOptions) -> Operation:
        outline = outline_boundary(copy_graph(self.graph), boundary, prune=True)
        importer = Importer(self.library, self._locations, options)
        function = importer.entry_function(outline, name, self._meta_graph.graph_def.versions.producer)
        for each in (function, *importer.library_functions()):
            self._symbols.insert(each)
        return function

    def _add_asset(self, name: str, filename: str) -> SymbolRefAttr:
        attributes = {"sym_name": StringAttr(name), "filename": StringAttr(filename)}
        return SymbolRefAttr(self._symbols.insert(Operation(ASSET, attributes=attributes)))


def _ordered(tensors: Mapping[str, Message]) -> list[str]:
    return sorted(tensors, key=lambda key: fingerprint(key.encode()))


def _tensor_name(info: Message) -> str:
    encoding = info.WhichOneof("encoding")
    if encoding != "name":
        case = info.DESCRIPTOR.fields_by_name[encoding].number if encoding else 0
        raise StatusError(f"Only dense tensor is supported, but got encoding case {case}", "UNIMPLEMENTED")
    return str(info.name)


def _feed(info: Message) -> Feed:
    shape = signature_shape(info)
    return Feed(_tensor_name(info), shape, element_type(info.dtype) if info.dtype else None)


def _with_index_paths(attributes: Iterable[DictAttr], keys: Iterable[str]) -> list[DictAttr]:
    paths: list[dict[str, Attribute]] = [{INDEX_PATH: ArrayAttr.of_strings([key])} for key in keys]
    return [each | path for each, path in zip(attributes, paths, strict=True)]


def _sort(module: Operation) -> None:
    """Assets by descending name, exported functions by exported name, then the others by name."""

    def by_name(op: Operation) -> bytes:
        return to_bytes((op.strings(EXPORTED_NAMES) or [functions.name_of(op)])[0])

    ops = sorted(module.body, key=by_name)
    assets = [op for op in reversed(ops) if op.name != "func.func"]
    defined = sorted(
        (op for op in ops if op.name == "func.func"), key=lambda op: not op.has_attr(EXPORTED_NAMES)
    )
    for op in (*assets, *defined):
        module.body.append(op)
