"""Folds of the ops that fill, reshape, repeat or reorder a tensor."""

from tfopt.fold.constants import constant_of, integers_of, is_real, real_splat
from tfopt.fold.rules import FoldTable, Known, Outcome
from tfopt.ir import ComplexType, DenseAttr, IntegerType, Operation, ShapeAttr, TensorType, Type, Value

FOLDS = FoldTable()


def _input_of_result_type(op: Operation) -> Value | None:
    return op.operands[0] if op.operands[0].type is op.result.type else None


def _type_of_sizes(sizes: list[int] | None, element: Type) -> Type | None:
    if sizes is None or any(size < 0 for size in sizes):
        return None
    type = TensorType(sizes, element)
    return type if (type.size or 0) < 1 << 63 else None


@FOLDS.on("tf.Reshape")
def reshape_to_same_shape(op: Operation, known: Known) -> Outcome:
    """reshape(x)  =>  x, when the static type is the same"""
    return None if op.result.type.size is None else _input_of_result_type(op)


@FOLDS.on("tf.BroadcastTo")
def broadcast_to(op: Operation, known: Known) -> Outcome:
    """broadcast_to(x)  =>  x, when the static type is the same; an integer splat stays a splat"""
    type = op.result.type
    if type.size is None:
        return None
    if x := _input_of_result_type(op):
        return x
    constant = constant_of(op.operands[0])
    if isinstance(constant, DenseAttr) and constant.is_splat and constant.type.element is type.element:
        return DenseAttr(type, constant.data) if isinstance(type.element, IntegerType) else None
    return None


@FOLDS.on("tf.Empty")
def empty(op: Operation, known: Known) -> Outcome:
    """empty(sizes)  =>  zeros"""
    element = op.result.type.element
    if op.result.type.size is None or not is_real(element):
        return None
    type = _type_of_sizes(integers_of(known[0]), element)
    return DenseAttr.of(type, [0]) if type else None


@FOLDS.on("tf.Fill")
def fill(op: Operation, known: Known) -> Outcome:
    """fill(sizes, c)  =>  a splat of c"""
    sizes, value = known
    declared = op.result.type
    if (
        not isinstance(value, DenseAttr)
        or real_splat(value) is None
        or value.type.element is not declared.element
    ):
        return None
    type = declared if declared.size is not None else _type_of_sizes(integers_of(sizes), declared.element)
    return DenseAttr(type, value.data) if type else None


@FOLDS.on("tf.EnsureShape")
def ensure_known_shape(op: Operation, known: Known) -> Outcome:
    """ensure_shape(x)  =>  x, when its type proves the shape"""
    wanted = op.attr("shape", ShapeAttr)
    shape = op.operands[0].type.shape
    if wanted is None or wanted.shape is None or shape is None or len(wanted.shape) != len(shape):
        return None
    is_proven = all(size in (None, actual) for size, actual in zip(wanted.shape, shape, strict=True))
    return _input_of_result_type(op) if is_proven else None


@FOLDS.on("tf.Tile")
def tile_once(op: Operation, known: Known) -> Outcome:
    """tile(x, [1, 1, ...])  =>  x"""
    return _input_of_result_type(op) if real_splat(constant_of(op.operands[1])) == 1 else None


@FOLDS.on("tf.Transpose")
def transpose(op: Operation, known: Known) -> Outcome:
    """transpose(x, [0, 1, ...])  =>  x;  transpose(transpose(x, p), the inverse of p)  =>  x"""
    order = integers_of(constant_of(op.operands[1]))
    if order is None:
        return None
    identity = list(range(len(order)))
    if order == identity and (x := _input_of_result_type(op)):
        return x
    inner = op.operands[0].defined_by("tf.Transpose")
    if inner is None or inner.operands[0].type is not op.result.type or _is_on_two_devices(inner, op):
        return None
    first = integers_of(constant_of(inner.operands[1]))
    if first is None or not sorted(first) == sorted(order) == identity:
        return None
    return inner.operands[0] if [first[axis] for axis in order] == identity else None


def _is_on_two_devices(inner: Operation, outer: Operation) -> bool:
    """Transposes of numbers in two blocks may be a layout chosen for a transfer between devices."""
    element = outer.result.type.element
    return inner.block is not outer.block and (is_real(element) or isinstance(element, ComplexType))
