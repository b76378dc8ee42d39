"""Folds of the ops that ask about shapes, or compute with them."""

from itertools import accumulate

from tfopt.fold.constants import constant_of, integer_constant, integers_of
from tfopt.fold.rules import FoldTable, Known, Outcome
from tfopt.fold.slices import MASKS, strided_index
from tfopt.ir import Attribute, DenseAttr, Operation, Result, Value
from tfopt.opdefs.type_rules import can_broadcast

FOLDS = FoldTable()


@FOLDS.on("tf.Shape")
def static_shape(op: Operation, known: Known) -> Outcome:
    """shape(x)  =>  the sizes in its static type"""
    sizes = op.operands[0].type.static_shape
    return None if sizes is None else integer_constant(sizes, op.result.type.element)


@FOLDS.on("tf.TensorListElementShape", "tf.VariableShape")
def static_shape_of_contents(op: Operation, known: Known) -> Outcome:
    """shape(handle)  =>  the sizes in its static subtype"""
    held = op.operands[0].type.subtypes
    sizes = held[0].static_shape if held else None
    return None if sizes is None else integer_constant(sizes, op.result.type.element)


@FOLDS.on("tf.Rank", "tf.Size")
def static_rank_or_size(op: Operation, known: Known) -> Outcome:
    """rank(x), size(x)  =>  the number that its type gives"""
    x = op.operands[0]
    type = op.result.type
    number = x.type.rank if op.name == "tf.Rank" else x.type.size
    if number is None or type.static_shape is None:
        return None
    return integer_constant([number], type.element, type.static_shape)


@FOLDS.on("tf.StridedSlice")
def slice_of_shape(op: Operation, known: Known) -> Outcome:
    """shape(x)[i:j]  =>  those sizes, when they are static"""
    query = op.operands[0].defined_by("tf.Shape")
    shape = query.operands[0].type.shape if query else None
    if shape is None or op.integer("new_axis_mask"):
        return None
    begin, end, strides = (integers_of(constant_of(bound)) or [] for bound in op.operands[1:])
    match strided_index(begin, end, strides, [op.integer(mask, 0) for mask in MASKS]):
        case [int(axis)] if -len(shape) <= axis < len(shape):
            selected = [shape[axis]]
            is_scalar = True
        case [slice() as axes]:
            selected = list(shape[axes])
            is_scalar = False
        case [whole] if whole is ...:
            selected = list(shape)
            is_scalar = False
        case _:
            return None
    sizes = [size for size in selected if size is not None]
    if sizes != selected:
        return None
    type = op.result.type
    return integer_constant(sizes, type.element, () if type.size is None and is_scalar else type.static_shape)


@FOLDS.on("tf.Pack")
def repacked_shape(op: Operation, known: Known) -> Outcome:
    """pack(shape(x)[0], c1, ..., ck)  =>  shape(x), when the type of x is ? x c1 x ... x ck"""
    match op.operands:
        case [Result("tf.StridedSlice", [Result("tf.Shape", [x]) as shape, *_]) as first, *rest] if rest:
            if op.integer("axis") or shape.type is not op.result.type or not _takes_first_element(first.op):
                return None
            sizes = [_tf_integer(size, ()) for size in rest]
            return shape if None not in sizes and x.type.shape == (None, *sizes) else None
    return None


def _takes_first_element(op: Operation) -> bool:
    bounds = [_tf_integer(bound, (1,)) for bound in op.operands[1:]]
    return bounds == [0, 1, 1] and [op.integer(mask, 0) for mask in MASKS] == [0, 0, 0, 0, 1]


def _tf_integer(value: Value, shape: tuple[int, ...]) -> int | None:
    """The one element of a `tf.Const` of this shape."""
    constant = constant_of(value) if value.defined_by("tf.Const") else None
    values = integers_of(constant) if isinstance(constant, DenseAttr) and constant.shape == shape else None
    return values[0] if values else None


def _vector(constant: Attribute | None) -> list[int] | None:
    return integers_of(constant) if isinstance(constant, DenseAttr) and len(constant.shape) == 1 else None


def _vectors(op: Operation, vectors: list[list[int]]) -> Outcome:
    """A constant for each result."""
    pairs = zip(vectors, op.results, strict=False)
    constants = [made for values, result in pairs if (made := integer_constant(values, result.type.element))]
    return constants if len(constants) == len(vectors) == len(op.results) else None


@FOLDS.on("tf.BroadcastGradientArgs")
def broadcast_axes(op: Operation, known: Known) -> Outcome:
    """broadcast_gradient_args(s, t)  =>  for each shape, the axes along which it is broadcast"""
    first, second = (_vector(constant_of(operand)) for operand in op.operands)
    if first is None or second is None or not can_broadcast(tuple(first), tuple(second)):
        return None
    if first == second:
        return _vectors(op, [[], []])
    rank = max(len(first), len(second))
    aligned = [[1] * (rank - len(shape)) + shape for shape in (first, second)]
    return _vectors(op, [[axis for axis, size in enumerate(shape) if size == 1] for shape in aligned])


@FOLDS.on("tf.ConcatOffset")
def concat_offsets(op: Operation, known: Known) -> Outcome:
    """concat_offset(axis, shapes)  =>  where each part starts"""
    axes = integers_of(known[0]) if isinstance(known[0], DenseAttr) and not known[0].shape else None
    shapes = [shape for constant in known[1:] if (shape := _vector(constant))]
    if not axes or len(shapes) < max(2, len(known) - 1):
        return None
    rank = len(shapes[0])
    if not -rank <= axes[0] < rank or any(len(shape) != rank for shape in shapes):
        return None
    axis = axes[0] % rank
    if len({(*shape[:axis], *shape[axis + 1 :]) for shape in shapes}) > 1:
        return None
    starts = accumulate([shape[axis] for shape in shapes[:-1]], initial=0)
    return _vectors(op, [[0] * axis + [start] + [0] * (rank - axis - 1) for start in starts])
