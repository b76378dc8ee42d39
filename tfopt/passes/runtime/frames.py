"""What the passes on runtime ops share: their names, and edits to the launches and regions around them."""

from collections.abc import Collection, Iterable

from tfopt.analysis.resource_aliases import Aliases, resources_among
from tfopt.dialects.tf.device_names import parse_device
from tfopt.ir import Argument, Operation, StringAttr, Value, functions

COMPILE, EXECUTE = "tf._TPUCompileMlir", "tf.TPUExecute"
READ, ASSIGN = "tf.ReadVariableOp", "tf.AssignVariableOp"


def returned_values(wrapper: Operation) -> list[Value]:
    """The value inside a launch or a `parallel_execute` that each of its results stands for."""
    return [value for region in wrapper.regions for value in region.entry.terminator.operands]


def stop_returning(wrapper: Operation, indices: Collection[int]) -> None:
    """Drop unused results of a launch or a `parallel_execute`, and all its attributes but `device`."""
    start = 0
    for region in wrapper.regions:
        last = region.entry.terminator
        returned = list(enumerate(last.operands, start))
        last.set_operands(value for index, value in returned if index not in indices)
        start += len(returned)
    wrapper.erase_results(indices)
    wrapper.attributes = wrapper.attributes.only("device")


def device_of(value: Value) -> str | None:
    """The `device` of the op that gives the value, or the `tf.device` of a function's argument."""
    if not isinstance(value, Argument):
        return value.op.string("device") if value.op else None
    function = value.block.parent
    if function is None or function.name != "func.func" or value.block is not function.body:
        return None
    device = functions.argument_attr(function, value.index, "tf.device")
    return device.value if isinstance(device, StringAttr) else None


def is_cpu(device: str | None) -> bool:
    name = parse_device(device or "")
    return name is not None and name.type == "CPU"


class TouchedResources:
    """The resources that some ops, or ops inside them, take as operands."""

    def __init__(self, aliases: Aliases, ops: Iterable[Operation] = ()) -> None:
        self._aliases = aliases
        self._ids: set[int] = set()
        self._has_unknown = False
        for op in ops:
            self.add(op)

    def add(self, op: Operation) -> None:
        for resource in resources_among(operand for inner in op.walk() for operand in inner.operands):
            self._has_unknown |= self._aliases.is_unknown(resource)
            self._ids.update(self._aliases.ids(resource))

    def may_include(self, resource: Value) -> bool:
        if self._has_unknown or self._aliases.is_unknown(resource):
            return True
        return not self._ids.isdisjoint(self._aliases.ids(resource))
