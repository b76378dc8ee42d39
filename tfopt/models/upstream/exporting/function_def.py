"""Make FunctionDefs of exported nodes."""

from collections.abc import Mapping

from tfopt.dialects.tf.edge_names import spell_control
from tfopt.dialects.tf.node_defs import without_dialect
from tfopt.dialects.tf.node_names import Names
from tfopt.ir import CONTROL, IntegerAttr, Operation, Value, functions
from tfopt.models.graph.naming import normalize
from tfopt.models.upstream.exporting.nodes import BodyDraft, NodeDraft
from tfopt.protos.attrs import set_values, text_for_proto
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError

_NOT_ATTRIBUTES = ("tf.entry_function", "tf.gradient", "tf.signature.is_stateful")


class FunctionWriter:
    """Names a function's inputs and outputs at once, as callers need them, and writes the rest later."""

    def __init__(self, function: Operation, nodes: BodyDraft) -> None:
        self._function = function
        self._nodes = nodes
        scope = Names(first_suffix=0)
        self._names = {
            node: scope.claim(normalize(node.name), "_") for node in (*nodes.returns, *nodes.arguments)
        }
        self._names |= {node: scope.claim(node.name, "_") for node in nodes.body}
        self.output_names = [self._names[node] for node in nodes.returns]
        self._tensors = {node: [self._names[node]] for node in nodes.arguments}

    def write(self, writers: Mapping[str, "FunctionWriter"]) -> Message:
        """`writers` has the writer of each function that a node may have as its op."""
        proto = new("FunctionDef")
        self._write_signature(proto)
        self._write_attributes(proto)
        for node in self._nodes.body:
            self._write_node(proto.node_def.add(), node, writers)
        for node in self._nodes.returns:
            proto.ret[self._names[node]] = self._tensor(node.operands[0], writers)
        for node in self._nodes.targets:
            proto.control_ret[node.name] = self._names[node]
        return proto

    def _write_signature(self, proto: Message) -> None:
        signature, nodes = proto.signature, self._nodes
        signature.name = text_for_proto(functions.name_of(self._function))
        for args, boundary in ((signature.input_arg, nodes.arguments), (signature.output_arg, nodes.returns)):
            for node in boundary:
                args.add(name=self._names[node], type=node.proto.attr["T"].type)
        signature.is_stateful = self._function.has_attr("tf.signature.is_stateful")
        signature.control_output.extend(sorted(node.name for node in nodes.targets))

    def _write_attributes(self, proto: Message) -> None:
        attributes = self._function.attributes.without(*_NOT_ATTRIBUTES)
        set_values(
            proto.attr, without_dialect({name: value for name, value in attributes.items() if "." in name})
        )
        unique_ids = {}
        for index, node in enumerate(self._nodes.arguments):
            for name in node.proto.attr:
                if name.startswith("_"):
                    proto.arg_attr[index].attr[name].CopyFrom(node.proto.attr[name])
            if isinstance(unique_id := node.attributes.get("_resource_arg_unique_id"), IntegerAttr):
                unique_ids[index] = unique_id.value & 0xFFFFFFFF
        if unique_ids:
            proto.resource_arg_unique_id.update({0: unique_ids[max(unique_ids)]} | unique_ids)

    def _write_node(self, proto: Message, node: NodeDraft, writers: Mapping[str, "FunctionWriter"]) -> None:
        proto.CopyFrom(node.proto)
        proto.name = self._names[node]
        proto.input.extend(
            self._tensor(value, writers) for value in node.operands if value.type is not CONTROL
        )
        controls = [self._nodes.ports[value][0] for value in node.operands if value.type is CONTROL]
        proto.input.extend(
            spell_control(self._names[source]) for source in sorted(controls, key=lambda source: source.name)
        )
        for names in (
            proto.experimental_debug_info.original_node_names,
            proto.experimental_debug_info.original_func_names,
        ):
            names[:] = sorted(set(names))

    def _tensor(self, value: Value, writers: Mapping[str, "FunctionWriter"]) -> str:
        node, port = self._nodes.ports[value]
        if node not in self._tensors:
            callee = writers.get(node.proto.op)
            outputs = dict.fromkeys(callee.output_names, range(1)) if callee else node.output_ports()
            self._tensors[node] = [
                f"{self._names[node]}:{output}:{index}"
                for output, ports in outputs.items()
                for index in range(len(ports))
            ]
        if port >= len(self._tensors[node]):
            raise StatusError(f"Node '{node.name}' ({node.proto.op}) has no output {port}", "OUT_OF_RANGE")
        return self._tensors[node][port]
