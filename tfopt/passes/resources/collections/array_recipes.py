"""What each op on a tensor array becomes. The array is a local variable that holds the buffer."""

from collections.abc import Sequence

from tfopt.ir import F32, I64, DenseAttr, Operation, ShapeAttr, TensorType, Type, TypeAttr, Value
from tfopt.passes.resources.collections.buffers import INDEX, Buffers, listed_integers, run_start
from tfopt.passes.resources.collections.walk import Collection, Collections, Decomposition, Recipe

UNKNOWN = "unknown tensor array"
MAX_SCATTERED_ROWS = 10_000


def _declared_shape(op: Operation) -> Type:
    shape = op.attr("element_shape", ShapeAttr)
    return TensorType(shape.shape if shape else None, F32)


def _split_shape(op: Operation) -> tuple[int, ...]:
    """The shape of the value once it has a row for each length."""
    lengths = listed_integers(op.operands[2])
    shape = op.operands[1].type.static_shape
    if lengths is None:
        raise op.op_error("non-constant split lengths")
    if not lengths:
        raise op.op_error("non-positive split count")
    if not shape:
        raise op.op_error("unknown or invalid split tensor shape")
    if set(lengths) != {shape[0] // len(lengths)}:
        raise op.op_error("different split lengths are not supported")
    return len(lengths), lengths[0], *shape[1:]


def _offered_type(user: Operation) -> Type | None:
    """What a user says of an element. Only the shape counts."""
    match user.name:
        case "tf.TensorArrayWriteV3":
            return user.operands[2].type
        case "tf.TensorArraySplitV3" if user.operands[2].defined_by("tf.Const"):
            return TensorType(_split_shape(user)[1:], F32)
        case "tf.TensorArrayScatterV3" if shape := user.operands[2].type.shape:
            return TensorType(shape[1:], F32)
        case "tf.TensorArrayGatherV3":
            shape = user.result.type.shape
            return TensorType(shape[1:], F32) if shape else _declared_shape(user)
    return None


def create(walk: Decomposition, op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    element: Type | None = _declared_shape(op)
    if element and element.static_shape is None:
        element = walk.element_type(op.results[0], _offered_type)
    dtype = op.attr("dtype", TypeAttr)
    if element is None or dtype is None:
        raise op.op_error("unknown element shape")
    if op.flag("dynamic_size"):
        raise op.op_error("dynamic tensor array size is unsupported")
    zeros = new.zeros([new.capacity(op.operands[0]), *(element.shape or ())], dtype.value)
    handle = new.variable(zeros.type)
    new.save(handle, zeros)
    known[handle] = Collection()
    return [handle, new.builder.const(DenseAttr.of(TensorType((), F32), [0.0]))]


def new_gradient(new: Buffers, handle: Value) -> Value:
    held = new.held(handle)
    gradient = new.make("MlirLocalVarOp", type=handle.type)
    new.save(gradient, new.zeros(new.shape(held), held.element))
    return gradient


def _handle(op: Operation, known: Collections) -> Value:
    if op.operands[0] not in known:
        raise op.op_error(UNKNOWN)
    return op.operands[0]


def _delivered(op: Operation, new: Buffers, value: Value) -> Value:
    """The value for the op's first result. A return keeps the type that it had."""
    old = op.results[0]
    if old.type is not value.type and any(user.name == "func.return" for user in old.users()):
        cast = new.builder.value("tensor.cast", [value], old.type)
        old.replace_uses(cast, only=lambda user: user.name == "func.return")
    return value


def _read(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    buffer = new.load(_handle(op, known))
    return [_delivered(op, new, new.get(buffer, new.index(op.operands[1])))]


def _write(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    handle, position, value, flow = op.operands
    buffer = new.load(_handle(op, known))
    index = new.index(position)
    if known[handle].accumulates:
        old = new.row(buffer, index)
        value = new.add(new.as_row(buffer, value), old)
    new.save(handle, new.put(buffer, index, value))
    return [flow]


def _concatenate(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    buffer = new.load(_handle(op, known))
    count, *element = new.shape(buffer)
    if not element:
        raise op.op_error("cannot concat on scalar-element tensor array")
    if count is None or element[0] is None:
        raise op.op_error("unknown max element count")
    joined = _delivered(op, new, new.reshape(buffer, [count * element[0], *element[1:]]))
    return [joined, new.builder.const(DenseAttr.of(TensorType([count], I64), [element[0]] if count else []))]


def _split(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    handle = _handle(op, known)
    rows = new.reshape(op.operands[1], _split_shape(op))
    new.save(handle, new.add(new.load(handle), rows))
    return [op.operands[-1]]


def _size(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    return [new.scalar(new.shape(new.held(_handle(op, known)))[0])]


def _gather(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    return [_delivered(op, new, new.pick(new.load(_handle(op, known)), op.operands[1]))]


def _scatter(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    handle, indices, value, flow = op.operands
    buffer = new.load(_handle(op, known))
    if run_start(indices) == 0 and value.type is buffer.type:
        new.save(handle, new.add(buffer, value))
        return [flow]
    count = (value.type.shape or [None])[0]
    element = new.shape(buffer)[1:]
    if count is None or count > MAX_SCATTERED_ROWS:
        raise op.op_error(f"needs a known number of rows, within the limit of {MAX_SCATTERED_ROWS:,}")
    sizes = new.vector([1, *element])
    for number in range(count):
        index = new.make("Slice", indices, new.vector([number]), new.vector([1]), type=INDEX)
        old = new.row(buffer, index)
        row = new.make("Slice", value, new.vector([number] + [0] * len(element)), sizes, type=old.type)
        buffer = new.put(buffer, index, new.add(old, row))
    new.save(handle, buffer)
    return [flow]


def _gradient(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    gradients = known[_handle(op, known)].companions
    source = op.string("source", "")
    if source not in gradients:
        gradients[source] = new_gradient(new, op.operands[0])
    known.setdefault(gradients[source], Collection(accumulates=True))
    return [gradients[source], op.operands[-1]]


RECIPES: dict[str, Recipe] = {
    "tf.TensorArrayReadV3": _read,
    "tf.TensorArrayWriteV3": _write,
    "tf.TensorArrayConcatV3": _concatenate,
    "tf.TensorArraySplitV3": _split,
    "tf.TensorArraySizeV3": _size,
    "tf.TensorArrayGatherV3": _gather,
    "tf.TensorArrayScatterV3": _scatter,
    "tf.TensorArrayGradV3": _gradient,
    "tf.TensorArrayCloseV3": lambda op, new, known: [],
}
