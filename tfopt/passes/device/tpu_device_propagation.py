"""Push TPU devices forward through an executor graph.

    %a = island wraps "tf.Abs"(%x) {device = "/device:TPU:0"}
    %b = island wraps "tf.Identity"(%a)         =>      ... "tf.Identity"(%a) {device = "/device:TPU:0"}

An op without a device inherits one if it only forwards or inspects its operands, and all of them are on the
same TPU. Function results get the device of what they return. Islands of several ops are skipped.
"""

from tfopt.dialects.tf.locality import has_type
from tfopt.dialects.tf_executor import ISLAND, SINK, SOURCE, graph_of, sink_of, source_of, wrapped_op
from tfopt.ir import CONTROL, TOKEN, Attribute, Operation, StringAttr, Value, functions

_FLOW = ("tf_executor.Enter", "tf_executor.Exit", "tf_executor.Merge", "tf_executor.Switch")
_INHERITING = (*_FLOW, SINK, "tf.Identity", "tf.IdentityN", "tf.Shape")


def run(function: Operation) -> bool:
    graph = graph_of(function)
    if graph is None:
        return False
    placement = _Placement()
    for argument in function.body.arguments:
        if device := _tpu(functions.argument_attr(function, argument.index, "tf.device")):
            placement.place(argument, device)
    for node in graph.body:
        if op := _participant(node):
            placement.add(op, node)
    placement.spread()

    attributes = functions.result_attributes(function)
    for index, fetched in enumerate(graph.body.terminator.operands[: len(attributes)]):
        declared = attributes[index].get("tf.device")
        if fetched in placement.devices and not (isinstance(declared, StringAttr) and declared.value):
            attributes[index] |= {"tf.device": placement.devices[fetched]}
    if any(attributes):
        functions.set_result_attributes(function, attributes)
    return True


def _tpu(device: Attribute | None) -> StringAttr | None:
    return device if isinstance(device, StringAttr) and has_type(device.value, "TPU") else None


def _participant(node: Operation) -> Operation | None:
    """The op that has the device and the operands for a node of the graph, if the node takes part."""
    if node.name == ISLAND:
        return wrapped_op(node)
    if node.name in (SOURCE, SINK):
        source = node if node.name == SOURCE else source_of(node)
        return node if source.string("device") == sink_of(source).string("device") else None
    return node if node.name in _FLOW else None


def _deciding_operands(op: Operation) -> list[Value]:
    data = [operand for operand in op.operands if operand.type not in (CONTROL, TOKEN)]
    is_switch = op.name == "tf_executor.Switch"
    return [value for value in data if not (is_switch and value.defined_by("tf_executor.LoopCond"))]


class _Placement:
    """A worklist: an op is looked at once, when the last of its operands has been placed."""

    def __init__(self) -> None:
        self.devices: dict[Value, StringAttr] = {}
        self._placed: list[Value] = []
        self._waiting: dict[Value, list[tuple[Operation, Operation]]] = {}
        self._unplaced: dict[Operation, int] = {}

    def place(self, value: Value, device: StringAttr) -> None:
        if value not in self.devices and value.type not in (CONTROL, TOKEN):
            self.devices[value] = device
            self._placed.append(value)

    def add(self, op: Operation, node: Operation) -> None:
        if device := _tpu(op.attr("device")):
            self._place_results(node, device)
        elif not op.string("device") and op.name in _INHERITING:
            operands = _deciding_operands(op)
            self._unplaced[op] = len(operands)
            for operand in operands:
                self._waiting.setdefault(operand, []).append((op, node))

    def spread(self) -> None:
        while self._placed:
            for op, node in self._waiting.pop(self._placed.pop(), []):
                self._unplaced[op] -= 1
                if not self._unplaced[op]:
                    self._inherit(op, node)

    def _inherit(self, op: Operation, node: Operation) -> None:
        device, *others = {self.devices[operand] for operand in _deciding_operands(op)}
        if not others:
            op.set_attr("device", device)
            if op.name == SINK:
                node = source_of(op)
                node.set_attr("device", device)
            self._place_results(node, device)

    def _place_results(self, node: Operation, device: StringAttr) -> None:
        for result in node.results:
            self.place(result, device)
