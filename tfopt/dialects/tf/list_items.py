"""What a tensor list holds, as shape inference learns it from the ops that use the list."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tfopt import quirks
from tfopt.inference.loops import keeps_handle
from tfopt.inference.vectors import few_integers_of
from tfopt.ir import Builder, Operation, TensorType, Type, Value
from tfopt.opdefs.type_rules import shapes_compatible

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver

_LIST_READERS = frozenset(
    f"tf.TensorList{name}" for name in ("ConcatV2", "Gather", "GetItem", "Length", "Stack")
)
_LIST_RESIZERS = frozenset({"tf.TensorListPopBack", "tf.TensorListResize"})
_SHAPE_OPERAND = {
    "tf.TensorListConcatV2": 1,
    "tf.TensorListGather": 2,
    "tf.TensorListGetItem": 2,
    "tf.TensorListPopBack": 1,
    "tf.TensorListStack": 1,
}
_ITEM_OPERAND = {
    "tf.TensorListPushBack": 1,
    "tf.TensorListSetItem": 2,
    "tf.TensorListScatterIntoExistingList": 1,
}


def only_item_type(solver: "Solver", op: Operation) -> Type | None:
    """Follow a new list forward. Any use that might write something else to it ends the search."""
    is_filled = op.name == "tf.TensorListFromTensor"
    item = _row_type(op.operands[0].type) if is_filled else None
    if item is not None and item.static_shape is None:
        return None
    pending: list[Value] = [op.result]
    seen = set(pending)
    element_shapes = [op.operands[1 if is_filled else 0]]
    while pending:
        for user, index in pending.pop().uses():
            if user.name == "tf.TensorListElementShape":
                _bypass_element_shape(solver, user, element_shapes[0])
                continue
            if (written := _written_type(user)) is not None:
                if written.static_shape is None or item not in (None, written):
                    return None
                item = written
            if user.name in _SHAPE_OPERAND:
                element_shapes.append(user.operands[_SHAPE_OPERAND[user.name]])
            successors = _successors(solver, user, index)
            if successors is None:
                return None
            pending += [value for value in successors if value not in seen]
            seen.update(successors)
    if item is None or quirks.enabled():
        return item
    return item if all(_allows(solver, shape, item) for shape in element_shapes) else None


def _allows(solver: "Solver", element_shape: Value, item: Type) -> bool:
    """Whether the zeros that stand for an item that was never written can have no other shape."""
    sizes = few_integers_of(solver.facts.constant(element_shape))
    if sizes is None:
        return False
    shape = tuple(None if size < 0 else size for size in sizes)
    return element_shape.type.rank == 0 or shapes_compatible(shape, item.shape)


def _row_type(type: Type) -> Type:
    return TensorType(type.shape[1:] if type.shape else None, type.element)


def _written_type(op: Operation) -> Type | None:
    if op.name not in _ITEM_OPERAND:
        return None
    type = op.operands[_ITEM_OPERAND[op.name]].type
    return _row_type(type) if op.name == "tf.TensorListScatterIntoExistingList" else type


def _successors(solver: "Solver", user: Operation, index: int) -> Sequence[Value] | None:
    """The values that a list becomes through one use, or None if it cannot be followed."""
    if user.name in _LIST_READERS:
        return ()
    if user.name in _ITEM_OPERAND or user.name in _LIST_RESIZERS:
        return user.results[:1]
    if user.name in ("tf.Identity", "tf.IdentityN", "tf.StopGradient"):
        return user.results[index : index + 1]
    if user.name == "tf.WhileRegion":
        if not keeps_handle(solver, user, index):
            return None
        return [argument for region in user.regions for argument in region.entry.arguments[index : index + 1]]
    if user.name == "tf.Yield" and user.parent is not None:
        return user.parent.results[index : index + 1]
    return None


def _bypass_element_shape(solver: "Solver", query: Operation, element_shape: Value) -> None:
    """Keep the answer what the list was made with, however precise the type of its items becomes."""
    type = query.result.type
    if type.element is not element_shape.type.element:
        element_shape = solver.build_cast(Builder.before(query), element_shape, type) or element_shape
    elif not query.has_uses():
        return
    solver.replace_uses(query.result, element_shape)
