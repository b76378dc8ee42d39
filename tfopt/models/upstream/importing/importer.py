"""Make functions of graphs: one `tf_executor.graph` each, with an island for each node."""

from collections.abc import Iterator, Sequence

from tfopt.dialects.tf.signatures import CURRENT_PRODUCER
from tfopt.ir import (
    UNIT,
    Attribute,
    Block,
    FunctionType,
    Location,
    Operation,
    Region,
    StringAttr,
    Type,
    Value,
    functions,
)
from tfopt.models.graph.emitter import OpPlan, Route, emit_body
from tfopt.models.graph.nodes import NEXT_ITERATIONS, Node
from tfopt.models.graph.op_names import dialect_name
from tfopt.models.upstream.importing.boundary import Outline
from tfopt.models.upstream.importing.library import Library, References
from tfopt.models.upstream.importing.locations import Locations
from tfopt.models.upstream.importing.operations import boundary_attributes, op_attributes
from tfopt.models.upstream.importing.options import ImportOptions
from tfopt.models.upstream.importing.ordering import emission_order
from tfopt.models.upstream.importing.result_types import Known, ResultTypes
from tfopt.protos.attrs import to_attributes
from tfopt.protos.status import StatusError

_DEEPEST_INFERRED_CALL = 40


class Importer:
    """Imports an entry function, and then the library functions that it turned out to need."""

    def __init__(self, library: Library, locations: Locations, options: ImportOptions) -> None:
        self.library = library
        self.locations = locations
        self.options = options
        self.references = References(library)
        self._call_results: dict[tuple[str, tuple[Known, ...]], Sequence[Type] | None] = {}
        self._call_depth = 0

    def entry_function(self, outline: Outline, name: str, producer: int) -> Operation:
        """`producer` is the version of the graph."""
        return self._function(outline, name, _UpstreamRoute(self, self.references, "", producer))

    def library_functions(self) -> Iterator[Operation]:
        while self.references.pending:
            yield self._library_function(self.references.pending.popleft())

    def _library_function(self, name: str) -> Operation:
        definition = self.library.functions[name]
        written = to_attributes(definition.attr)
        attributes: dict[str, Attribute] = {
            f"tf.{key}": self.references.link_lists(written[key]) for key in written
        }
        attributes["sym_visibility"] = StringAttr("private")
        if definition.signature.is_stateful:
            attributes["tf.signature.is_stateful"] = UNIT
        if gradient := self.library.gradients.get(name):
            attributes["tf.gradient"] = self.references.to(gradient)
        if self.options.keep_original_names:
            attributes["tf._original_func_name"] = StringAttr(name)
        route = _UpstreamRoute(self, self.references, name)
        function = self._function(self.library.outline(name), self.library.symbol(name), route)
        function.attributes |= attributes
        return function

    def _function(self, outline: Outline, name: str, route: "_UpstreamRoute") -> Operation:
        types = [type or route.types.of_argument(node) for node, type in outline.arguments.items()]
        body = route.emit(outline, list(map(Known, types)))
        function = functions.create(name, FunctionType(types, body.terminator.operand_types), Region([body]))
        functions.set_argument_attributes(
            function, boundary_attributes(list(outline.arguments), self.references)
        )
        functions.set_result_attributes(function, boundary_attributes(outline.returns, self.references))
        return function

    def call_results(self, name: str, arguments: tuple[Known, ...]) -> Sequence[Type] | None:
        """What a function returns for these arguments, by a trial import; None if it calls too deep."""
        key = (name, arguments)
        if key not in self._call_results and self._call_depth < _DEEPEST_INFERRED_CALL:
            self._call_results[key] = None
            self._call_depth += 1
            trial = _UpstreamRoute(self, None, name).emit(self.library.outline(name), arguments)
            self._call_depth -= 1
            self._call_results[key] = trial.terminator.operand_types
        return self._call_results.get(key)


class _UpstreamRoute(Route):
    """Builds the body of one function. Without `references`, it is a trial: only its types are of use."""

    def __init__(
        self,
        importer: Importer,
        references: References | None,
        function: str,
        producer: int = CURRENT_PRODUCER,
    ) -> None:
        self._importer = importer
        self._references = references
        self._function = function
        self.types = ResultTypes(importer.options, producer, is_trial=references is None)

    def emit(self, outline: Outline, arguments: Sequence[Known]) -> Block:
        body = Block(known.type for known in arguments)
        for value, known in zip(body.arguments, arguments, strict=True):
            self.types.assume(value, known)
        values = dict(zip(outline.arguments, body.arguments, strict=True))
        boundary = {*outline.arguments, *outline.returns}
        order = emission_order(outline.nodes, close_loose_ends=self._importer.options.infer_shapes)
        nodes = [node for node in order if node not in boundary]
        emit_body(self, body, values, nodes, outline.results, outline.targets)
        return body

    def is_wired_again(self, merge: Node) -> bool:
        return any(merge.is_back_edge(port.node) for port in merge.inputs)

    def plan(self, node: Node, operands: Sequence[Value]) -> OpPlan:
        name = dialect_name(node.op, self._importer.library.functions)
        location = self._importer.locations.of(node, self._function)
        types = self._result_types(node, operands, location)
        if node.op in NEXT_ITERATIONS:
            types = [operands[0].type]
        try:
            attributes = op_attributes(node, name, self._references) if self._references else node.attributes
        except StatusError as error:
            function = f" of function '{self._function}'" if self._function else ""
            raise StatusError(f"{error} (in node '{node.name}'{function})", error.code) from None
        return OpPlan(name, types, attributes, location)

    def _result_types(self, node: Node, operands: Sequence[Value], location: Location) -> Sequence[Type]:
        """With inference, a call has the types that its function returns for these operands."""
        importer = self._importer
        callee = node.callee()
        if (
            importer.options.infer_shapes
            and callee in importer.library.functions
            and not node.flag("_disable_call_shape_inference")
            and len(operands) == len(importer.library.outline(callee).arguments)
        ):
            types = importer.call_results(callee, tuple(map(self.types.known_of, operands)))
            if types is not None and len(types) == len(node.outputs):
                return self.types.with_recorded_shapes(node, types)
        return self.types.of(node, operands, location)
