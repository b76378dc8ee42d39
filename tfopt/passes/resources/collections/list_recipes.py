"""What each op on a tensor list becomes. The list is the buffer itself, and its size a value beside it."""

from collections.abc import Sequence

from tfopt.ir import I32, Operation, StringAttr, TensorType, Type, Value
from tfopt.passes.resources.collections.buffers import Buffers, listed_integers
from tfopt.passes.resources.collections.walk import SIZE, Collection, Collections, Recipe

_NAMED_IN_ERRORS = {
    "tf.TensorListPushBack": "",
    "tf.TensorListPopBack": "",
    "tf.TensorListLength": "",
    "tf.TensorListGetItem": "Op",
    "tf.TensorListSetItem": "Op",
}


def _list(op: Operation, known: Collections) -> Collection:
    if op.operands[0] in known:
        return known[op.operands[0]]
    if op.name in _NAMED_IN_ERRORS:
        raise op.op_error(f"found {op.name}{_NAMED_IN_ERRORS[op.name]} on unknown TensorList.")
    raise op.op_error("unknown tensor list")


def _growable(op: Operation, known: Collections, action: str) -> Collection:
    if _list(op, known).is_fixed:
        raise op.error(f"cannot {action} on a fixed-size tensor list")
    return _list(op, known)


def _element_type(op: Operation) -> Type:
    subtypes = op.result.type.subtypes
    sizes = listed_integers(op.operands[0])
    if len(subtypes) == 1 and subtypes[0].static_shape is not None:
        return subtypes[0]
    if not subtypes or sizes is None or min(sizes, default=0) < 0:
        raise op.op_error("unknown tensor list element shape")
    return TensorType(sizes, subtypes[0].element)


def _create(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    element = _element_type(op)
    count = op.operands[1]
    is_fixed = op.name == "tf.TensorListReserve"
    buffer = new.zeros([new.capacity(count), *(element.shape or ())], element.element)
    known[buffer] = Collection({SIZE: new.index(count) if is_fixed else new.vector([0])}, is_fixed)
    return [buffer]


def _from_tensor(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    shape = op.operands[0].type.static_shape
    if not shape:
        raise op.op_error("TensorListFromTensorOp input has unknown shape.")
    buffer = new.make("Identity", op.operands[0])
    known[buffer] = Collection({SIZE: new.vector(shape[:1])}, is_fixed=True)
    return [buffer]


def _push(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    size = _growable(op, known, "push").size
    buffer = new.put(op.operands[0], size, op.operands[1])
    known[buffer] = Collection({SIZE: new.step("AddV2", size)})
    return [buffer]


def _pop(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    size = _growable(op, known, "pop").size
    buffer = new.make("Identity", op.operands[0])
    size = new.step("Sub", size)
    known[buffer] = Collection({SIZE: size})
    return [buffer, new.get(buffer, size)]


def _get(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    _list(op, known)
    return [new.get(op.operands[0], new.index(op.operands[1]))]


def _set(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    collection = _list(op, known)
    if op.flag("resize_if_index_out_of_bounds"):
        raise op.op_error("may grow its tensor list, which a buffer of fixed capacity cannot follow")
    buffer = new.put(op.operands[0], new.index(op.operands[1]), op.operands[2])
    known[buffer] = collection
    return [buffer]


def _length(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    collection = _list(op, known)
    capacity = new.shape(op.operands[0])[0]
    return [new.scalar(capacity) if collection.is_fixed else new.reshape(collection.size, [])]


def _element_shape(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    _list(op, known)
    return [new.vector(new.shape(op.operands[0])[1:], op.result.type.element)]


def _gather(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    _list(op, known)
    return [new.pick(*op.operands[:2])]


def _scatter(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    collection = _list(op, known)
    old, rows, indices = op.operands
    shape = [new.count_of(indices), 1]
    column = new.make("Reshape", indices, new.vector(shape), type=TensorType(shape, I32))
    policy = {"bad_indices_policy": StringAttr("")}
    buffer = new.builder.value("tf.TensorScatterUpdate", [old, column, rows], old.type, policy)
    known[buffer] = collection
    return [buffer]


def _stack(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    """A list that grows fills only the first rows of its buffer."""
    buffer = op.operands[0]
    if buffer not in known or known[buffer].is_fixed:
        return [buffer]
    return [new.first_rows(buffer, known[buffer].size, (op.result.type.shape or [None])[0])]


def _retype(op: Operation, new: Buffers, known: Collections) -> None:
    if op.operands and op.operands[0] in known:
        op.result.type = op.operands[0].type
        known[op.result] = known[op.operands[0]]


RECIPES: dict[str, Recipe] = {
    "tf.EmptyTensorList": _create,
    "tf.TensorListReserve": _create,
    "tf.TensorListFromTensor": _from_tensor,
    "tf.TensorListPushBack": _push,
    "tf.TensorListPopBack": _pop,
    "tf.TensorListGetItem": _get,
    "tf.TensorListSetItem": _set,
    "tf.TensorListLength": _length,
    "tf.TensorListElementShape": _element_shape,
    "tf.TensorListGather": _gather,
    "tf.TensorListScatterIntoExistingList": _scatter,
    "tf.TensorListStack": _stack,
    "tf.AddN": _retype,
    "tf.ZerosLike": _retype,
}
