"""Move the ops of each remote host into a function, which a `tf_device.remote_run` runs there.

    %0 = "tf.Neg"(%x) {device = "/job:worker/task:1/device:CPU:0"}
        =>      %0 = tf_device.remote_run "/job:worker/task:1" @main__job_worker_task_1(%x)

A host is the job, replica and task of a device. No value may cross from one host to another, except to be
returned, and the ops of a remote host must be in one block of the function and have no regions. They keep
their order, and run where the last of them stood: side effects on different hosts are taken to be unrelated.
"""

from dataclasses import dataclass, field
from itertools import count

from tfopt.dialects.tf.device_names import parse_device_prefix
from tfopt.dialects.tf.locality import device_of
from tfopt.ir import Builder, Operation, StringAttr, SymbolRefAttr, Value, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.opdefs import is_terminator
from tfopt.passes.hash_order import in_hash_order
from tfopt.rewrite.outlining import outline_ops

_LOCAL = "/job:localhost/replica:0/task:0"

_CROSSING = (
    "The operation that uses the operand is on a different host than the operation that defines the op. "
    "This pass does not support cross-host data transfer yet"
)


@dataclass
class _HostPart:
    """What runs on one host. Each input and output has its device."""

    ops: list[Operation] = field(default_factory=list)
    inputs: dict[Value, str] = field(default_factory=dict)
    outputs: dict[Value, str] = field(default_factory=dict)


def run(module: Operation) -> bool:
    symbols = SymbolTable(module)
    for function in functions.functions_in(module):
        parts = _divide(function)
        follower = function.next
        suffixes = count()
        for host in in_hash_order(parts):
            if host != _LOCAL:
                name = wanted = f"{functions.name_of(function)}:{host}".replace(":", "_").replace("/", "_")
                while name in symbols:
                    name = f"{wanted}_{next(suffixes)}"
                symbols.insert(_outline(name, host, parts[host]), before=follower)
    return True


def _host_of(device: str) -> str:
    return str(parse_device_prefix(device)._replace(type=None, id=None)) or _LOCAL


def _divide(function: Operation) -> dict[str, _HostPart]:
    parts: dict[str, _HostPart] = {}
    for op in function.regions[0].walk(post_order=True):
        host = _host_of(op.string("device", ""))
        part = parts.setdefault(host, _HostPart())
        part.ops.append(op)
        if host != _LOCAL:
            _check_can_move(op, part.ops[0], function)
        for operand in op.operands:
            device = device_of(operand) or ""
            source = _host_of(device)
            if operand.op is not None and is_terminator(op) and (op.parent is function or source == _LOCAL):
                parts.setdefault(source, _HostPart()).outputs[operand] = device
            elif source != host:
                raise op.op_error(_CROSSING)
            elif operand.op is None:
                part.inputs[operand] = device
    return parts


def _check_can_move(op: Operation, first: Operation, function: Operation) -> None:
    if op.regions or is_terminator(op):
        raise op.op_error("cannot move to a remote host, as it has regions or ends a block")
    if op.parent is not function:
        raise op.op_error("cannot move to a remote host, as it is inside a region of another op")
    if op.block is not first.block:
        error = op.op_error("cannot move to a remote host whose other ops are in another block")
        raise error.note(first.where, "the first of them is here")


def _outline(name: str, host: str, part: _HostPart) -> Operation:
    attributes = {"host": StringAttr(host), "callee": SymbolRefAttr(name)}
    place = Builder.after(part.ops[-1], part.ops[0].where)
    call = place.op("tf_device.remote_run", part.inputs, [value.type for value in part.outputs], attributes)
    function = outline_ops(name, part.ops, call, list(part.outputs))
    function.set_attr("host", StringAttr(host))
    functions.set_argument_attributes(
        function, [{"tf.device": StringAttr(each)} for each in part.inputs.values()]
    )
    functions.set_result_attributes(
        function, [{"tf.device": StringAttr(each)} for each in part.outputs.values()]
    )
    return function
