"""Work out what variables hold once a model is loaded, by following its restore op and then its init op."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from tfopt.dialects.tf.edge_names import split_input
from tfopt.interpreter.evaluation import evaluate
from tfopt.interpreter.folding import fold_known
from tfopt.ir import (
    STRING,
    Attribute,
    DenseStringAttr,
    ElementsAttr,
    Operation,
    StringAttr,
    TensorType,
    Value,
)
from tfopt.models.graph.edges import copy_graph
from tfopt.models.graph.feeds import Boundary, Feed
from tfopt.models.graph.nodes import Graph, Node
from tfopt.models.saved_model.checkpoint import Checkpoint
from tfopt.models.saved_model.folder import CHECKPOINT_PREFIX, VARIABLE_OPS, asset_files, init_op_name
from tfopt.models.upstream.importing.boundary import Outline, outline_boundary
from tfopt.models.upstream.importing.library import Library
from tfopt.models.upstream.importing.ordering import emission_order
from tfopt.opdefs.type_rules import is_ref
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError

_ASSIGNMENTS = ("Assign", "AssignVariableOp")
_FORWARDERS = ("Identity", "IdentityN", "RefIdentity")
_INSPECTORS = (
    "IsVariableInitialized",
    "VarIsInitializedOp",
    "VariableShape",
    "ResourceGather",
    "DisableCopyOnRead",
)
_DEEPEST_CALL = 40


class _Variable(NamedTuple):
    name: str


class _Saved(NamedTuple):
    """An entry of the checkpoint, which is read only if it is needed."""

    name: bytes
    part: bytes


class _Unknown(NamedTuple):
    """What only running this node could tell."""

    node: Node


_Tensor = Attribute | _Variable | _Saved | _Unknown


class VariableValues:
    def __init__(self, graph: Graph, library: Library, folder: str, prefix: str | None = None) -> None:
        """`prefix` is that of a checkpoint to restore in place of the folder's own."""
        self._graph = graph
        self._library = library
        self._folder = folder
        self._prefix = prefix or os.path.join(folder, CHECKPOINT_PREFIX)
        self._held: dict[str, _Tensor] = {}
        self._is_restoring = False
        self._depth = 0

    def load(self, meta_graph: Message) -> None:
        """Follow the ops in turn. Without a checkpoint, nothing is restored."""
        assets = {file.tensor_info.name: self._asset_path(file.filename) for file in asset_files(meta_graph)}
        restore_op = meta_graph.saver_def.restore_op_name
        init_op = init_op_name(meta_graph)
        self._is_restoring = True
        if restore_op and os.path.exists(f"{self._prefix}.index"):
            self._run_target(restore_op, assets)
        self._is_restoring = False
        if init_op:
            self._run_target(init_op, assets)

    def is_known(self, name: str) -> bool:
        return isinstance(self._held.get(name), Attribute | _Saved)

    def value_of(self, name: str) -> Attribute | None:
        """The value of the variable with this shared name, or None if it gets none."""
        held = self._held.get(name)
        if isinstance(held, _Unknown):
            raise StatusError(
                f"The value of variable '{name}' depends on running node '{held.node.name}' "
                f"({held.node.op}), which tfopt cannot do. The -lite import needs no values.",
                "UNIMPLEMENTED",
            )
        return self._constant(held)

    @cached_property
    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(self._prefix)

    def _constant(self, tensor: _Tensor | None) -> Attribute | None:
        if isinstance(tensor, _Saved):
            return self._checkpoint.read(tensor.name, tensor.part)
        return tensor if isinstance(tensor, Attribute) else None

    def _asset_path(self, filename: str) -> Attribute:
        path = os.path.join(self._folder, "assets", filename)
        return DenseStringAttr(TensorType((), STRING), [os.fsencode(path)])

    def _run_target(self, name: str, fed: Mapping[str, Attribute]) -> None:
        boundary = Boundary(list(map(Feed, fed)), targets=[split_input(name)[0]])
        self._run(outline_boundary(copy_graph(self._graph), boundary, prune=True), list(fed.values()))

    def _run(self, outline: Outline, arguments: Sequence[_Tensor]) -> list[_Tensor]:
        outputs = {node: [tensor] for node, tensor in zip(outline.arguments, arguments, strict=True)}
        for node in emission_order(outline.nodes, close_loose_ends=False):
            if node not in outputs:
                given = [
                    outputs[source][port] if source in outputs else _Unknown(source)
                    for source, port in node.inputs
                ]
                results = self._step(node, self._dereferenced(node, given))
                outputs[node] = (
                    results if len(results) == len(node.outputs) else [_Unknown(node)] * len(node.outputs)
                )
        return [outputs[node][port] for node, port in outline.results]

    def _dereferenced(self, node: Node, tensors: list[_Tensor]) -> list[_Tensor]:
        """A reference that is passed where a plain tensor is expected is read."""
        expected = [element for group in node.input_groups for element in group]
        return [
            self._read(tensor, node) if is_ref(source.outputs[port]) and not is_ref(element) else tensor
            for tensor, (source, port), element in zip(tensors, node.inputs, expected, strict=True)
        ]

    def _read(self, variable: _Tensor, reader: Node) -> _Tensor:
        return (
            self._held.get(variable.name, _Unknown(reader)) if isinstance(variable, _Variable) else variable
        )

    def _step(self, node: Node, inputs: list[_Tensor]) -> list[_Tensor]:
        """The node's outputs, or nothing if they are not known."""
        if node.op in VARIABLE_OPS:
            name = node.attributes.get("shared_name")
            return [_Variable(name.value if isinstance(name, StringAttr) and name.value else node.name)]
        if node.op == "Const" and "value" in node.attributes:
            return [node.attributes["value"]]
        if node.op in _FORWARDERS:
            return inputs
        if node.op in _ASSIGNMENTS and isinstance(inputs[0], _Variable):
            self._held[inputs[0].name] = inputs[1]
            return inputs[:1]
        if node.op == "ReadVariableOp":
            return [self._read(inputs[0], node)]
        if node.op == "RestoreV2" and self._is_restoring:
            return _restored(*inputs[1:])
        if (callee := self._callee(node)) and len(callee.arguments) == len(inputs):
            self._depth += 1
            results = self._run(callee, inputs)
            self._depth -= 1
            return results
        if node.op not in _INSPECTORS:
            self._held |= {tensor.name: _Unknown(node) for tensor in inputs if isinstance(tensor, _Variable)}
        return self._evaluate(node, inputs)

    def _callee(self, node: Node) -> Outline | None:
        name = node.callee()
        return (
            self._library.outline(name)
            if name in self._library.functions and self._depth < _DEEPEST_CALL
            else None
        )

    def _evaluate(self, node: Node, inputs: list[_Tensor]) -> list[_Tensor]:
        if not all(isinstance(tensor, Attribute | _Saved) for tensor in inputs):
            return []
        constants = [
            constant for constant in map(self._constant, inputs) if isinstance(constant, ElementsAttr)
        ]
        if len(constants) < len(inputs):
            return []
        types = [TensorType(None, element) for element in node.outputs]
        op = Operation(
            f"tf.{node.op}", [Value(constant.type) for constant in constants], types, node.attributes
        )
        folded = evaluate(op, constants) or fold_known(op, constants) or ()
        return [result for result in folded if isinstance(result, Attribute)]


def _restored(names: _Tensor, parts: _Tensor) -> list[_Tensor]:
    if isinstance(names, DenseStringAttr) and isinstance(parts, DenseStringAttr) and names.size == parts.size:
        return list(map(_Saved, names.values(), parts.values()))
    return []
