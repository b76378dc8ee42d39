"""Variables and tensor lists: what a handle holds is learned from the ops that use it."""

from collections.abc import Sequence

from tfopt import quirks
from tfopt.inference.facts import integers_in
from tfopt.ir import Builder, Operation, TensorType, TfType, Type, Value
from tfopt.opdefs.type_rules import shapes_compatible
from tfopt.passes.shapes.inference import Inference
from tfopt.passes.shapes.loops import keeps_handle
from tfopt.passes.shapes.retyping import any_changed
from tfopt.passes.shapes.tables import Results, by_shape_rule
from tfopt.rewrite.casts import cast

RESULTS = Results()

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


@RESULTS.on("tf.VarHandleOp")
def variable(inference: Inference, op: Operation) -> bool:
    """A variable holds whatever its type allows: it outlives a run, and other handles can assign to it.

    As a quirk, one that is only assigned and read here holds what is assigned and read.
    """
    if not quirks.enabled():
        return False
    users = op.result.users()
    if any(user.name not in ("tf.AssignVariableOp", "tf.ReadVariableOp") for user in users):
        return False
    values = [user.results[0] if user.results else user.operands[1] for user in users]
    types = [TensorType(None, TfType("resource", [value.type])) for value in values]
    return any_changed(inference.merge(op.result, type) for type in types)


@RESULTS.on(
    "tf.Assign", "tf.AssignAdd", "tf.AssignSub", "tf.TemporaryVariable", "tf.Variable", "tf.VariableV2"
)
def reference(inference: Inference, op: Operation) -> bool:
    """A reference keeps its shape only if every assignment is validated."""
    return not inference.reshapes_references(op) and by_shape_rule(inference, op)


@RESULTS.on("tf.Restore", "tf.RestoreV2")
def restore(inference: Inference, op: Operation) -> bool:
    """A checkpoint may hold any shape. As a quirk, it has that of the variable that it is assigned to."""
    if len(op.results) != 1 or not quirks.enabled():
        return False
    pending = op.users()[::-1]
    seen = set()
    while pending:
        user = pending.pop()
        if user.name == "tf.AssignVariableOp" and (held := user.operands[0].type.subtypes):
            return inference.force(op.result, TensorType(held[0].shape, op.result.type.element))
        if user.name in ("tf.Cast", "tf.Identity") and user not in seen:
            seen.add(user)
            pending += user.users()[::-1]
    return False


@RESULTS.on("tf.TensorListPopBack")
def pop_back(inference: Inference, op: Operation) -> bool:
    source = op.operands[0].type
    rest, item = op.results
    if len(source.subtypes) != 1 or not inference.adopt(rest, source):
        return False
    inference.adopt(item, source.subtypes[0])
    return True


@RESULTS.on("tf.EmptyTensorList", "tf.TensorListFromTensor", "tf.TensorListReserve")
def new_list(inference: Inference, op: Operation) -> bool:
    """A list holds the one static type that is written to it, or else what its `element_shape` says."""
    item = _only_item_type(inference, op)
    if item is not None and inference.adopt(op.result, TensorType((), TfType("variant", [item]))):
        return True
    return by_shape_rule(inference, op)


def _only_item_type(inference: Inference, op: Operation) -> Type | None:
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
                _bypass_element_shape(inference, user, element_shapes[0])
                continue
            if (written := _written_type(user)) is not None:
                if written.static_shape is None or item not in (None, written):
                    return None
                item = written
            if user.name in _SHAPE_OPERAND:
                element_shapes.append(user.operands[_SHAPE_OPERAND[user.name]])
            successors = _successors(inference, user, index)
            if successors is None:
                return None
            pending += [value for value in successors if value not in seen]
            seen.update(successors)
    if item is None or quirks.enabled():
        return item
    return item if all(_allows(inference, shape, item) for shape in element_shapes) else None


def _allows(inference: Inference, element_shape: Value, item: Type) -> bool:
    """Whether the zeros that stand for an item that was never written can have no other shape."""
    sizes = integers_in(inference.facts.constant(element_shape))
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


def _successors(inference: Inference, user: Operation, index: int) -> Sequence[Value] | None:
    """The values that a list becomes through one use, or None if it cannot be followed."""
    if user.name in _LIST_READERS:
        return ()
    if user.name in _ITEM_OPERAND or user.name in _LIST_RESIZERS:
        return user.results[:1]
    if user.name in ("tf.Identity", "tf.IdentityN", "tf.StopGradient"):
        return user.results[index : index + 1]
    if user.name == "tf.WhileRegion":
        if not keeps_handle(inference, user, index):
            return None
        return [argument for region in user.regions for argument in region.entry.arguments[index : index + 1]]
    if user.name == "tf.Yield" and user.parent is not None:
        return user.parent.results[index : index + 1]
    return None


def _bypass_element_shape(inference: Inference, query: Operation, element_shape: Value) -> None:
    """Keep the answer what the list was made with, however precise the type of its items becomes."""
    type = query.result.type
    if type.element is not element_shape.type.element:
        element_shape = cast(Builder.before(query), element_shape, type)
    elif not query.has_uses():
        return
    inference.replace_uses(query.result, element_shape)
