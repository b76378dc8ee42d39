"""Which variables a handle may stand for, seen through replicas and partitions."""

from tfopt.analysis.resource_aliases import UNKNOWN, aliases_in, resources_among
from tfopt.dialects.tf.tpu_names import PARTITIONED_INPUT
from tfopt.dialects.tf_device import REPLICATE, operands_of_argument
from tfopt.ir import Operation, Value


class VariableIds:
    """Numbers the variables of one function. UNKNOWN stands for one that could be any."""

    def __init__(self, function: Operation) -> None:
        self._aliases = aliases_in(function)
        self._known: dict[Value, frozenset[int]] = {}

    def behind(self, handle: Value) -> frozenset[int]:
        if handle not in self._known:
            self._known[handle] = frozenset(self._find(handle))
        return self._known[handle]

    def used_by(self, op: Operation) -> set[int]:
        """Those that the op, or one inside it, gets a handle of."""
        handles = resources_among(operand for inner in op.walk() for operand in inner.operands)
        return {variable for handle in handles for variable in self.behind(handle)}

    def _find(self, handle: Value) -> list[int]:
        owner = handle.block.parent if handle.op is None and handle.block else None
        if owner is not None and owner.name == REPLICATE:
            parts = operands_of_argument(owner, handle.index)
        elif partitioned := handle.defined_by(PARTITIONED_INPUT):
            parts = partitioned.operands
        else:
            return list(self._aliases.ids(handle))
        return [variable for part in parts for variable in self.behind(part)]


def may_overlap(few: frozenset[int], many: set[int]) -> bool:
    return bool(many) and (UNKNOWN in few or UNKNOWN in many or not many.isdisjoint(few))
