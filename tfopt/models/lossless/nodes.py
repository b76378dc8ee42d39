"""The ops of one function as nodes, under the names that they were read with."""

from collections.abc import Collection, Container, Iterable, Sequence

from tfopt.dialects import tf_executor
from tfopt.dialects.tf.boundaries import has_distinct_inputs
from tfopt.dialects.tf.edge_names import spell_control, spell_port
from tfopt.dialects.tf.model_marks import OPAQUE
from tfopt.dialects.tf.node_defs import node_op
from tfopt.dialects.tf.node_names import Names, name_in_location, outside_calls
from tfopt.dialects.tf_executor import SINK, SOURCE
from tfopt.ir import CONTROL, TOKEN, Operation, Value, functions
from tfopt.models.graph.functions import Definitions, port_names
from tfopt.models.graph.naming import base_name
from tfopt.models.lossless.node_attributes import readable_attributes, update_attributes, write_attributes
from tfopt.models.lossless.operations import op_name
from tfopt.models.lossless.records import Record, record_in
from tfopt.opdefs.type_rules import drop_ref
from tfopt.protos.attrs import text_for_proto
from tfopt.protos.dtypes import dtype_of
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError

_NEW = 1 << 62


class NodeWriter:
    """Writes a function that is one graph, with one op in each island. Call `name`, and then `write`."""

    def __init__(self, function: Operation, definitions: Definitions, functions: Container[str]) -> None:
        graph = tf_executor.graph_of(function)
        assert graph is not None
        *ops, fetch = graph.body
        self.names = Names()
        self.results = fetch.operands[: len(graph.results)]
        self.targets = fetch.operands[len(graph.results) :]
        self.tensors: dict[Value, str] = {}
        """How inputs spell each value. A control token has just its node's name."""
        self.written: list[tuple[int, Message]] = []
        self._definitions = definitions
        self._functions = functions
        self._ops = {outer: tf_executor.unwrapped(outer) for outer in ops if outer.name != SOURCE}
        self._records = _records(self._ops)
        self._templates = _templates(self._ops, self._records)
        self._in_function = False
        self._nodes: dict[Operation, Message] = {}

    def recorded_name(self, value: Value) -> str | None:
        record = self._records.get(_owner(value.op)) if value.op else None
        return record.name if record else None

    def name(self, reserved: Collection[str], in_function: bool) -> None:
        """Make the nodes, but for their inputs. No op gets a reserved name."""
        self._in_function = in_function
        for name in reserved:
            self.names.claim(name)
        kept = {
            outer: self.names.claim(record.name)
            for outer, record in self._records.items()
            if record.name not in self.names
        }
        for outer, op in self._ops.items():
            node = self._nodes[outer] = self._node(op, self._templates.get(outer))
            node.name = text_for_proto(kept.get(outer) or self.names.claim(base_name(op), "_"))
            ports = self._ports(node, self._templates.get(outer)) if in_function else None
            defining = tf_executor.source_of(outer) if outer.name == SINK else outer
            data = [value for value in defining.results if value.type not in (CONTROL, TOKEN)]
            if ports is not None and len(ports) < len(data):
                raise op.op_error(
                    "has results whose names are unknown, so it cannot be written in a function"
                )
            self.tensors |= {value: spell_port(node.name, value.index, ports) for value in data}
            self.tensors[defining.results[-1]] = node.name

    def write(self) -> list[Message]:
        """All nodes: in the order of the file that they came from, and then the new ones."""
        for outer, op in self._ops.items():
            node = self._nodes[outer]
            record = self._records.get(outer)
            operands = op.operands if op is outer else [*op.operands, *outer.operands]
            data = [each for each in operands if each.type not in (CONTROL, TOKEN)]
            controls = dict.fromkeys(self.tensors[each] for each in operands if each.type is CONTROL)
            inputs = [*(self.tensors[each] for each in data), *map(spell_control, controls)]
            if record is None or record.node is not node or record.inputs != inputs:
                if has_distinct_inputs(op):
                    inputs[1 : len(data)] = self._distinct(data[1:], f"{node.name}/input", set())
                node.input[:] = inputs
            self.written.append((record.position if record else _NEW, node))
        return [node for _, node in sorted(self.written, key=lambda pair: pair[0])]

    def add(self, name: str, op: str, inputs: Sequence[str] = ()) -> Message:
        self.written.append((_NEW, new("NodeDef", name=text_for_proto(name), op=op, input=inputs)))
        return self.written[-1][1]

    def write_results(self, definition: Message) -> None:
        """Bring a function's `ret` up to date. A new loop body may return an argument in its own place."""
        changed: dict[str, Value] = {}
        taken: set[Value] = set()
        for position, output in enumerate(definition.signature.output_arg):
            value, old = self.results[position], definition.ret.get(output.name)
            if self.tensors[value] not in (old, f"{old}:0"):
                changed[output.name] = value
            is_carried = old is None and value.index == position
            if output.name not in changed or (value.op is None and not is_carried):
                taken.add(value)
        spelled = self._distinct(changed.values(), "Identity", taken)
        definition.ret.update(dict(zip(changed, spelled, strict=True)))

    def _distinct(self, values: Iterable[Value], stem: str, taken: set[Value]) -> list[str]:
        """Spell the values, with a copy of each that is taken. `boundaries.py` has the reason."""
        spelled = []
        for value in values:
            spelled.append(self._copy(value, stem) if value in taken else self.tensors[value])
            taken.add(value)
        return spelled

    def _copy(self, value: Value, stem: str) -> str:
        """Add an identity of the value, and spell its result."""
        node = self.add(self.names.claim(stem, "_"), "Identity", [self.tensors[value]])
        node.attr["T"].type = dtype_of(drop_ref(value.type))
        return spell_port(node.name, 0, ["output:0"] if self._in_function else None)

    def _node(self, op: Operation, record: Record | None) -> Message:
        try:
            if record and self._is_same_op(op, record.node):
                node = record.node
                update_attributes(node, op, self._definitions.signature(node.op), self._functions)
            elif op.name == OPAQUE or op.regions or op.dialect not in ("tf", "tf_executor"):
                raise op.error(_why_unwritable(op))
            else:
                node = new("NodeDef", op=text_for_proto(node_op(op)))
                write_attributes(node, op, self._definitions.signature(node.op))
            node.device = text_for_proto(op.string("device", ""))
        except StatusError as error:
            raise op.op_error(f"cannot be written: {error}") from None
        return node

    def _is_same_op(self, op: Operation, node: Message) -> bool:
        if op.name == "tf.LegacyCall" or op.has_attr("is_stateless"):
            return bool(node_op(op) == node.op)
        return op.name in (OPAQUE, op_name(node.op, self._functions))

    def _ports(self, node: Message, record: Record | None) -> Sequence[str]:
        if record and record.node is node and record.ports:
            return record.ports
        signature = self._definitions.signature(node.op)
        try:
            return port_names(signature, signature.defaults | readable_attributes(node)) if signature else ()
        except StatusError:
            return ()


def _why_unwritable(op: Operation) -> str:
    name = name_in_location(op)
    function = op.enclosing("func.func")
    place = f"node '{name}'" if name else "a node"
    if function and not functions.is_entry(function):
        place += f" of function '{functions.name_of(function)}'"
    if op.name == OPAQUE:
        return f"{place} cannot be written, since its definition was lost with the locations of its ops"
    return f"{place} cannot be written as '{op.name}', which has no form in a GraphDef"


def _owner(op: Operation) -> Operation:
    return tf_executor.sink_of(op) if op.name == SOURCE else op


def _records(ops: dict[Operation, Operation]) -> dict[Operation, Record]:
    """A rewrite gives all its ops the location of the one that they replace. The last stands for that."""
    last = {op.where: outer for outer, op in ops.items()}
    return {outer: record for where, outer in last.items() if (record := record_in(where))}


def _templates(ops: dict[Operation, Operation], records: dict[Operation, Record]) -> dict[Operation, Record]:
    """The records that nodes start from. An inlined op has that of the callee's node, but not its name."""
    last = {op.where: outer for outer, op in ops.items()}
    others = [outer for outer, op in ops.items() if op.name == OPAQUE or last[op.where] is outer]
    found = {outer: record_in(outside_calls(ops[outer].where)) for outer in others if outer not in records}
    return records | {outer: record for outer, record in found.items() if record}
