"""The inputs, the likely outputs and the signatures of a graph, with their types."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from tfopt.dialects.tf.edge_names import CONTROL_PORT, Endpoint, spell_port, split_input
from tfopt.errors import Error
from tfopt.ir import Shape, Type
from tfopt.models.graph.edges import needed_nodes
from tfopt.models.graph.functions import Definitions
from tfopt.models.graph.nodes import Node
from tfopt.models.graph.versions import LAST_VERSION_WITHOUT_SCALAR_PLACEHOLDERS
from tfopt.models.lossless.node_attributes import readable_attributes
from tfopt.models.lossless.recorded_shapes import inferred_shapes, recorded_shape
from tfopt.models.saved_model import folder
from tfopt.models.serving.interface import signature_names
from tfopt.models.serving.likely_outputs import likely_outputs
from tfopt.models.summary.facts import SignatureFacts, TensorFacts, tensor_facts
from tfopt.protos.dtypes import element_type, shape_of, signature_shape
from tfopt.protos.schema import Message, new

_SOURCES = re.compile(r"Placeholder(V2|WithDefault)?|IteratorGetNext(Sync)?|QueueDequeue(Many|UpTo)?(V2)?")
_OF_THE_SAVER = re.compile(r"(.*/)?save(_\d+)?/(Const|filename)")
_MOST_INFERRED_NODES = 10_000
_MOST_KEPT_ELEMENTS = 256


def signatures_of(meta_graph: Message, nodes: Mapping[str, Message]) -> dict[str, SignatureFacts]:
    def side(infos: Mapping[str, Message]) -> list[TensorFacts]:
        return [each for key in sorted(infos) for each in _described(key, infos[key], nodes)]

    chosen = {name: meta_graph.signature_def[name] for name in signature_names(meta_graph)}
    return {
        name: SignatureFacts(inputs=side(each.inputs), outputs=side(each.outputs))
        for name, each in sorted(chosen.items(), key=lambda item: item[0] != "serving_default")
    }


def _described(key: str, info: Message, nodes: Mapping[str, Message]) -> Iterator[TensorFacts]:
    """The parts of a sparse or ragged tensor have the names that freezing gives them."""
    if info.HasField("coo_sparse"):
        shape = shape_of(info.tensor_shape)
        rank, index = None if shape is None else len(shape), new("TensorProto", dtype="DT_INT64").dtype
        parts = (
            ("indices", index, (None, rank)),
            ("values", info.dtype, (None,)),
            ("dense_shape", index, (rank,)),
        )
        for part, dtype, sizes in parts:
            yield _facts(
                f"{key}_{part}", getattr(info.coo_sparse, f"{part}_tensor_name"), dtype, sizes, nodes
            )
    elif info.HasField("composite_tensor"):
        for number, component in enumerate(info.composite_tensor.components):
            yield from _described(f"{key}_{number}", component, nodes)
    else:
        shape = signature_shape(info)
        yield _facts(key, info.name, info.dtype, shape, nodes)


def _facts(key: str, tensor: str, dtype: int, shape: Shape, nodes: Mapping[str, Message]) -> TensorFacts:
    node = nodes.get(split_input(tensor)[0])
    return tensor_facts(key, tensor, node.op if node else None, element_or_none(dtype), shape)


def element_or_none(dtype: int) -> Type | None:
    with suppress(Error):
        return element_type(dtype)
    return None


class GraphEnds:
    """Those of a graph that no signature describes."""

    def __init__(self, graph: Message, meta_graph: Message, nodes: Mapping[str, Message]) -> None:
        self._graph, self._meta_graph, self._nodes = graph, meta_graph, nodes
        signatures = (each.signature for each in graph.library.function)
        self._definitions = Definitions(signatures, meta_graph.meta_info_def.stripped_op_list.op)

    def inputs(self) -> list[TensorFacts]:
        """Placeholders but those that loading feeds, and the ends of input pipelines."""
        fed = [self._meta_graph.saver_def.filename_tensor_name]
        fed += [each.tensor_info.name for each in folder.asset_files(self._meta_graph)]
        skipped = {split_input(each)[0] for each in fed}
        return self._tensors(
            [
                (name, port)
                for name, node in self._nodes.items()
                if _SOURCES.fullmatch(node.op) and name not in skipped and not _OF_THE_SAVER.fullmatch(name)
                for port in range(len(self._elements(node)) or 1)
            ]
        )

    def outputs(self, chosen: Sequence[str] = ()) -> list[TensorFacts]:
        tensors = map(split_input, chosen or likely_outputs(self._graph))
        return self._tensors([each for each in tensors if each[0] in self._nodes and each[1] != CONTROL_PORT])

    def _tensors(self, tensors: Sequence[Endpoint]) -> list[TensorFacts]:
        shapes = {(name, port): self._recorded_shape(self._nodes[name], port) for name, port in tensors}
        vague = [
            (name, port)
            for (name, port), shape in shapes.items()
            if shape is None and self._nodes[name].op != "Placeholder"
        ]
        shapes.update(self._inferred(vague))
        facts = []
        for (name, port), shape in shapes.items():
            elements = self._elements(node := self._nodes[name])
            element = elements[port] if port < len(elements) else None
            facts.append(tensor_facts(spell_port(name, port), f"{name}:{port}", node.op, element, shape))
        return facts

    def _recorded_shape(self, node: Message, port: int) -> Shape:
        if node.op.startswith("Placeholder") and "shape" in node.attr:
            shape = shape_of(node.attr["shape"].shape)
            is_old = self._graph.versions.producer <= LAST_VERSION_WITHOUT_SCALAR_PLACEHOLDERS
            return None if shape == () and is_old else shape
        return recorded_shape(node, port)

    def _elements(self, node: Message) -> Sequence[Type]:
        """Empty if the node is malformed, or its op unknown."""
        with suppress(Error):
            if signature := self._definitions.signature(node.op):
                return Node(node.name, node.op, signature, readable_attributes(node)).outputs
        return ()

    def _inferred(self, tensors: Sequence[Endpoint]) -> dict[Endpoint, Shape]:
        """Infer on a copy that has placeholders for weights, and of no more nodes than is quick."""
        needed = needed_nodes(self._nodes, [name for name, _ in tensors])
        if not 0 < len(needed) <= _MOST_INFERRED_NODES:
            return {}
        light = new("GraphDef", library=self._graph.library, versions=self._graph.versions)
        light.node.extend(_without_weights(node) for name, node in self._nodes.items() if name in needed)
        return dict(zip(tensors, inferred_shapes(light, tensors), strict=True))


def _without_weights(node: Message) -> Message:
    if node.op != "Const" or "value" not in node.attr:
        return node
    tensor = node.attr["value"].tensor
    if math.prod(float(dim.size) for dim in tensor.tensor_shape.dim) <= _MOST_KEPT_ELEMENTS:
        return node
    placeholder = new("NodeDef", name=node.name, op="Placeholder")
    placeholder.attr["dtype"].type = tensor.dtype
    placeholder.attr["shape"].shape.CopyFrom(tensor.tensor_shape)
    return placeholder
