"""Erasing all that a function's results and effects do not need, in branches and around loops too."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.boundaries import POSITIONS
from tfopt.dialects.tf.registry import find_op
from tfopt.ir import Operation, Value
from tfopt.opdefs import by_name
from tfopt.opdefs.interfaces import is_loop, is_region_control_flow
from tfopt.rewrite.dead_ops import is_removable
from tfopt.rewrite.dropping_results import without

KERAS_SEED = "seed_generator_state"
"""What Keras calls the variable that a random layer advances."""


def erase_unneeded(function: Operation) -> None:
    """Drawing random numbers counts as no effect here, and nor does a loop that may never end.

    Nor does advancing a seed of Keras that nothing needs: its recurrent layers do that outside training too.
    """
    ops = function.regions[0].walk()
    needed = _Needed()
    for op in ops:
        if not (_is_followed(op) or _ends_followed_region(op) or _is_harmless(op) or _advances_seed(op)):
            needed.add(op)
    needed.close()
    for op in ops:
        if op in needed.ops and _is_followed(op):
            _drop_operands(op, _unneeded_results(op, needed))
    for op in reversed(ops):
        if op not in needed.ops and not _ends_followed_region(op):
            op.erase()
    for op in ops:
        if op in needed.ops and _is_followed(op) and (indices := _unneeded_results(op, needed)):
            op.erase_results(indices)
            op.remove_attr(*POSITIONS)
            for region in op.regions if is_loop(op) else ():
                region.entry.erase_arguments(indices)


def _is_followed(op: Operation) -> bool:
    """Whether we know which of an op's operands and inner values each result needs."""
    if not op.regions or not is_region_control_flow(op):
        return False
    return not is_loop(op) or len(op.body.terminator.operands) == 1


def _ends_followed_region(op: Operation) -> bool:
    return op.next is None and op.parent is not None and _is_followed(op.parent)


def _is_harmless(op: Operation) -> bool:
    return not op.regions and (only_computes(op.name) or is_removable(op))


def _advances_seed(op: Operation) -> bool:
    variable = op.operands[0].defined_by("tf.VarHandleOp") if op.name == "tf.AssignVariableOp" else None
    return variable is not None and KERAS_SEED in variable.string("shared_name", "")


@by_name
def only_computes(name: str) -> bool:
    """Whether TensorFlow's op of this name has no state, other than that of its random numbers."""
    definition = find_op(name.removeprefix("tf."))
    if definition is None or any(each.is_ref for each in definition.inputs):
        return False
    calls = any("func" in each.type for each in definition.attributes.values())
    return TF.family_of(name) == "random" or not (definition.is_stateful or calls)


class _Needed:
    def __init__(self) -> None:
        self.ops: set[Operation] = set()
        self.values: set[Value] = set()
        self._pending: list[Operation | Value] = []

    def add(self, item: Operation | Value) -> None:
        self._pending.append(item)

    def close(self) -> None:
        while self._pending:
            item = self._pending.pop()
            if isinstance(item, Value) and item not in self.values:
                self.values.add(item)
                self._pending += self._behind_value(item)
            elif isinstance(item, Operation) and item not in self.ops:
                self.ops.add(item)
                self._pending += self._behind_op(item)

    def _behind_op(self, op: Operation) -> list[Operation | Value]:
        around = [op.parent] if op.parent and op.parent.name != "func.func" else []
        if op.name == "tf.VarHandleOp":
            return [*around, *filter(_advances_seed, op.users())]
        if not _is_followed(op):
            return [*around, *op.operands, *(op.walk() if op.regions else ())]
        return [*around, *(op.body.terminator.operands if is_loop(op) else op.operands)]

    def _behind_value(self, value: Value) -> list[Operation | Value]:
        owner = value.op or (value.block.parent if value.block else None)
        if owner is None or not _is_followed(owner):
            return [value.op] if value.op else []
        ends = [region.entry.terminator for region in owner.regions]
        if not is_loop(owner):
            return [owner, *(end.operands[value.index] for end in ends)]
        return [owner, owner.results[value.index], owner.operands[value.index], ends[1].operands[value.index]]


def _unneeded_results(op: Operation, needed: _Needed) -> set[int]:
    return {result.index for result in op.results if result not in needed.values}


def _drop_operands(op: Operation, indices: set[int]) -> None:
    ends = [region.entry.terminator for region in op.regions]
    for each in [op, ends[1]] if is_loop(op) else ends:
        each.set_operands(without(each.operands, indices))
