"""Copy iterator outputs to the TPU in the layout that the compiled program asks for.

    %key = launch { "tf._TPUCompileMlir" }             %key = launch { "tf._TPUCompileMlir" }
    %x = "tf.IteratorGetNext"(%it)                     %layout = "tf.TPUGetLayoutOp"(%key) {index = 0}
    launch { "tf.TPUExecute"(%x, %key) }       =>      %x = "tf.IteratorGetNext"(%it)
                                                       %y = "tf.TPUCopyWithLayout"(%x, %layout)
                                                       launch { "tf.TPUExecute"(%y, %key) }

The iterator must be known to be on a CPU, and each of the compile's programs must have one execute. The
compile's metadata then lets the compiler choose those arguments' layouts.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tfopt.analysis.resource_aliases import AliasAnalysis, Aliases
from tfopt.dialects.tf.locality import device_of, has_type
from tfopt.dialects.tf.tpu_names import COMPILE, EXECUTE
from tfopt.dialects.tf_device import (
    LAUNCH,
    REPLICATE,
    is_packed,
    operands_of_argument,
    replica_count,
    virtual_devices,
)
from tfopt.dialects.tf_device.launches import launched
from tfopt.dialects.tf_executor.islands import first_op
from tfopt.ir import FALSE, I64, ArrayAttr, Attribute, Builder, IntegerAttr, Operation, TensorType, Value
from tfopt.ir.functions import functions_in
from tfopt.passes.device.metadata import read_metadata
from tfopt.passes.device.sharding import strings
from tfopt.protos.schema import Message

_LAYOUT_TYPE = TensorType([None], I64)


def run(module: Operation) -> bool:
    if not module.walk("tf.IteratorGetNext"):
        return False
    analysis = AliasAnalysis(module)
    for function in functions_in(module):
        layouts = _Layouts(analysis.of(function))
        for compiler in function.walk(LAUNCH):
            if (compile := launched(compiler, [COMPILE])) and (launches := _execute_launches(compiler)):
                layouts.add(compile, compiler, launches)
    return True


def _execute_launches(compiler: Operation) -> list[Operation] | None:
    """The launch that executes each program, if each has just one."""
    launches = []
    for program in compiler.results[1:]:
        match program.uses():
            case [(user, _)] if user.parent and launched(user.parent, [EXECUTE]) is user:
                launches.append(user.parent)
            case _:
                return None
    return launches


class _Feed(NamedTuple):
    """An operand to copy: that of an execute, or of the replicate around it."""

    user: Operation
    position: int
    device: Attribute


class _Layouts:
    def __init__(self, aliases: Aliases) -> None:
        self._aliases = aliases
        self._is_host_iterator = cache(self._has_only_host_sources)

    def add(self, compile: Operation, compiler: Operation, launches: Sequence[Operation]) -> None:
        metadata, changed = None, False
        for core, (launch, key) in enumerate(zip(launches, compiler.results[1:], strict=True)):
            execute, arguments = first_op(launch), None
            for position in range(len(execute.operands) - 1):
                if not (feeds := self._feeds(launch, position, compiler)):
                    continue
                metadata = metadata or read_metadata(compile)
                if core >= metadata.num_cores_per_replica:
                    break
                arguments = arguments or _arguments_on(core, metadata)
                if position >= len(arguments):
                    counts = (
                        f"{len(arguments)} arguments on core {core}, but the program uses argument {position}"
                    )
                    raise compile.op_error(f"has 'metadata' for {counts}")
                arguments[position].unrestricted_layout = changed = True
                attributes = {"index": IntegerAttr(position), "is_output": FALSE}
                layout = Builder.after(compiler).value("tf.TPUGetLayoutOp", [key], _LAYOUT_TYPE, attributes)
                for feed in feeds:
                    _copy(feed, layout, launch)
        if metadata and changed:
            compile.set_attr("metadata", metadata.SerializeToString())

    def _feeds(self, launch: Operation, position: int, compiler: Operation) -> list[_Feed]:
        execute, replicate = first_op(launch), launch.enclosing(REPLICATE)
        operand = execute.operands[position]
        if replicate is None or not replicate.regions[0].defines(operand):
            is_input = self._is_host_input(operand)
            return [_Feed(execute, position, launch.attributes["device"])] if is_input else []
        devices = virtual_devices(replicate).get(launch.string("device", ""))
        if operand.op or operand.block is not replicate.body or replicate.contains(compiler):
            return []
        inputs = operands_of_argument(replicate, operand.index)
        if not isinstance(devices, ArrayAttr) or not all(map(self._is_host_input, inputs)):
            return []
        if is_packed(replicate, operand.index):
            first = len(replicate.operands) - len(replicate.body.arguments) + operand.index
        else:
            first = operand.index * replica_count(replicate)
        return [_Feed(replicate, first + replica, devices[replica]) for replica in range(len(inputs))]

    def _is_host_input(self, value: Value) -> bool:
        op = value.defined_by("tf.IteratorGetNext")
        return op is not None and self._is_host_iterator(op.operands[0])

    def _has_only_host_sources(self, iterator: Value) -> bool:
        if self._aliases.is_unknown(iterator):
            return False
        aliases = self._aliases.aliases(iterator)
        sources = [
            each for each in aliases if not each.op or (not each.op.operands and len(each.op.results) == 1)
        ]
        return all(has_type(device_of(source), "CPU") for source in sources)


def _copy(feed: _Feed, layout: Value, launch: Operation) -> None:
    input = feed.user.operands[feed.position]
    builder = Builder.before(feed.user if feed.user.name == REPLICATE else launch, launch.where)
    copy = builder.value("tf.TPUCopyWithLayout", [input, layout], input.type, {"device": feed.device})
    feed.user.set_operand(feed.position, copy)


def _arguments_on(core: int, metadata: Message) -> list[Message]:
    if metadata.num_cores_per_replica == 1:
        return list(metadata.args)
    return [argument for argument in metadata.args if _reaches(argument.sharding, core)]


def _reaches(message: Message, core: int) -> bool:
    try:
        sharding = strings.from_message(message)
    except strings.Malformed:
        return False
    return sharding.kind == strings.REPLICATED or core in sharding.devices
