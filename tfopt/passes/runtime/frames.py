"""What runtime passes share: edits to launches and regions, and the resources that ops take."""

from collections.abc import Collection, Iterable

from tfopt.analysis.resource_aliases import Aliases, resources_among
from tfopt.ir import Operation, Value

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
