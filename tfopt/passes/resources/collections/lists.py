"""Turn each tensor list into a buffer of fixed capacity, with its size as a second value.

    %l = "tf.EmptyTensorList"(%shape, %capacity)         %buffer = zeros, %size = [0]
    %m = "tf.TensorListPushBack"(%l, %x)           =>    %buffer[%size] = %x, %size + 1

The capacity must be a constant, and the shape of an element static. The pass starts at `@main`, and removes
all identities and `tf.StopGradient` ops on its way through control flow and partitioned calls.
"""

from collections.abc import Sequence

from tfopt.dialects.tf.identities import IDENTITIES
from tfopt.ir import NO_ATTRIBUTES, Block, Operation, Type, Value, functions
from tfopt.opdefs.interfaces import is_loop
from tfopt.passes.resources.collections import list_recipes
from tfopt.passes.resources.collections.walk import SIZE, Callee, Collection, Collections, Decomposition
from tfopt.passes.resources.control_flow import rebuilt

_Returned = dict[int, Collection]
"""The lists among the values that a block returns, by position."""


def run(module: Operation) -> bool:
    return _Lists(module).run()


def decompose_from(module: Operation, entry: str) -> bool:
    """Start at another function than `@main`."""
    return _Lists(module).run(entry)


def _return_sizes(block: Block, known: Collections) -> _Returned:
    """Append the size of each list that the block returns."""
    end = block.terminator
    lists = {index: known[value] for index, value in enumerate(end.operands) if value in known}
    end.add_operands(each.size for each in lists.values())
    end.attributes = NO_ATTRIBUTES
    return lists


def _finish_function(function: Operation, known: Collections) -> _Returned:
    lists = _return_sizes(function.body, known)
    functions.update_type(function)
    return lists


def _take_over(old: Operation, new: Operation, lists: _Returned, known: Collections) -> None:
    """Replace an op by its rebuilt form, whose last results are the sizes of the lists among the others."""
    if len(new.results) != len(old.results) + len(lists):
        raise old.op_error("must take and return its tensor lists at the same positions")
    for (index, inner), size in zip(lists.items(), new.results[len(old.results) :], strict=True):
        known[new.results[index]] = Collection({SIZE: size}, inner.is_fixed)
    old.replace_with(new.results[: len(old.results)])


def _agreed(op: Operation, branches: Sequence[_Returned]) -> _Returned:
    if any(each.keys() != branches[0].keys() for each in branches):
        raise op.op_error("returns a tensor list from only some of its branches")
    return {
        index: Collection(first.companions, all(each[index].is_fixed for each in branches))
        for index, first in branches[0].items()
    }


class _Lists(Decomposition):
    UNKNOWN = "unknown tensor list."
    COPY_SUFFIX = "_tensorlist_decomposed"
    FORWARDED = (*IDENTITIES, "tf.StopGradient")
    BRANCHING = ("tf.If", "tf.Case")

    def __init__(self, module: Operation) -> None:
        super().__init__(module)
        self.recipes = list_recipes.RECIPES
        self._returned: dict[Operation, _Returned] = {}

    def loop(self, op: Operation, *callees: Operation, known: Collections) -> None:
        body, condition = callees
        needs = self.needs(op, callees, known)
        lists = _finish_function(body, self.enter(op, body, needs, known))
        self.enter(op, condition, needs, known)
        if lists:
            self._rebuild(
                op, self.extended_operands(op, needs, known), body.body.argument_types, lists, known
            )

    def branches(self, op: Operation, callees: list[Operation], known: Collections) -> None:
        needs = self.needs(op, callees, known)
        inner = {branch: self.enter(op, branch, needs, known) for branch in dict.fromkeys(callees)}
        lists = _agreed(op, [_finish_function(*each) for each in inner.items()])
        if inner[callees[0]]:
            types = functions.type_of(callees[0]).results
            self._rebuild(op, self.extended_operands(op, needs, known), types, lists, known)

    def regions(self, op: Operation, known: Collections) -> None:
        blocks = [region.entry for region in op.regions]
        needs = self.needs(op, (), known) if is_loop(op) else {}
        for block in reversed(blocks) if is_loop(op) else blocks:
            known.update(self.pass_into(op, block, needs, known))
            self.visit(block, known)
        if is_loop(op):
            condition = blocks.pop(0)
            if len(condition.terminator.operands) > 1:
                condition.terminator.set_operands([condition.terminator.operands[0], *condition.arguments])
        if lists := _agreed(op, [_return_sizes(block, known) for block in blocks]):
            types = blocks[0].terminator.operand_types
            self._rebuild(op, self.extended_operands(op, needs, known), types, lists, known)

    def _rebuild(
        self,
        op: Operation,
        operands: list[Value],
        types: Sequence[Type],
        lists: _Returned,
        known: Collections,
    ) -> None:
        _take_over(op, rebuilt(op, operands, types), lists, known)

    def finish_callee(self, callee: Callee) -> bool:
        self._returned[callee.function] = _finish_function(callee.function, callee.known)
        return bool(callee.needs or self._returned[callee.function])

    def finish_call(self, old: Operation, new: Operation, callee: Callee, known: Collections) -> None:
        _take_over(old, new, self._returned[callee.function], known)
