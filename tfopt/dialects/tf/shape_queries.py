"""Ops that ask about shapes, or compute with them."""

from itertools import accumulate
from typing import TYPE_CHECKING

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.model_marks import UNPROVEN_ASSIGNMENTS, is_in_model
from tfopt.inference import ShapeView
from tfopt.inference.algebra import length, rank_of, with_rank
from tfopt.inference.common_rules import scalar_of_operand
from tfopt.inference.hooks import TRACE_ELEMENT, ElementSource
from tfopt.inference.vectors import element_at
from tfopt.interpreter.constants import integer_constant
from tfopt.interpreter.folds import Folded
from tfopt.ir import Attribute, DenseAttr, Operation, Shape, TensorType, Type
from tfopt.ir.symbols import MODULE, SymbolTables
from tfopt.opdefs import OpView, Refusal, constant_of, require
from tfopt.opdefs.type_rules import can_broadcast, differ, is_ref, may_have_rank, shapes_compatible
from tfopt.opdefs.verifier.hooks import ON_ENTRY
from tfopt.opdefs.view import integers_of

if TYPE_CHECKING:
    from tfopt.inference.facts import Facts

TF.shape("Rank Size")(scalar_of_operand)


def _check_shape_result(op: OpView, operand: Type, result: Type, label: str = "") -> None:
    if result.shape is None:
        return
    require(result.rank == 1, f"requires 1D type for result{label}")
    message = f"requires dimension size of result{label} to match rank of operand{label}"
    require(not operand.rank or not differ(result.shape[0], operand.rank), message)
    require(not is_ref(result), f"requires int32 or int64 return type for result{label}")


@TF.verifier("Shape")
def verify_shape(op: OpView) -> None:
    _check_shape_result(op, op.operands[0].type, op.result.type)


@TF.verifier("ShapeN")
def verify_shape_n(op: OpView) -> None:
    counts = f"requires {len(op.operands)} result(s), got {len(op.results)} result(s)"
    require(len(op.operands) == len(op.results), counts)
    for operand, result in zip(op.operands, op.results, strict=True):
        _check_shape_result(op, operand.type, result.type, f" #{result.index}")


@TF.on(ON_ENTRY, "Shape ShapeN VariableShape")
def warn_of_assumed_rank(op: Operation, symbols: SymbolTables) -> None:
    """Not in a model, whose types are ours and not the user's."""
    for operand, result in zip(op.operands, op.results, strict=True):
        types = operand.type.subtypes if op.name == "tf.VariableShape" else [operand.type]
        is_unranked = all(type.shape is None for type in types)
        if is_unranked and result.type.static_shape is not None and not is_in_model(op):
            label = f" #{result.index}" if op.name == "tf.ShapeN" else ""
            op.warn(f"has static shape result{label} for unranked operand{label}")


@TF.shape("Shape ShapeN")
def shape_of_shape(op: ShapeView, *inputs: Shape) -> list[Shape]:
    return [(rank_of(x),) for x in inputs]


@TF.on(TRACE_ELEMENT, "Shape")
def shape_element(facts: "Facts", op: Operation, index: int) -> ElementSource:
    return element_at(op.operands[0].type.shape, index)


@TF.fold("Shape")
def static_shape(op: OpView) -> Folded:
    """shape(x)  =>  the sizes in its static type"""
    sizes = op.operands[0].type.static_shape
    return None if sizes is None else integer_constant(sizes, op.result.type.element)


@TF.shape("BroadcastArgs")
def broadcast_args_shape(op: ShapeView, a: Shape, b: Shape) -> Shape:
    m, n = length(a), length(b)
    return (None if m is None or n is None else max(m, n),)


@TF.shape("BroadcastGradientArgs")
def broadcast_gradient_args_shape(op: ShapeView, a: Shape, b: Shape) -> list[Shape]:
    with_rank(a, 1)
    with_rank(b, 1)
    return [(None,), (None,)]


def _vector(constant: Attribute | None) -> list[int] | None:
    return integers_of(constant) if isinstance(constant, DenseAttr) and len(constant.shape) == 1 else None


def _vectors(op: OpView, vectors: list[list[int]]) -> Folded:
    """A constant for each result."""
    pairs = zip(vectors, op.results, strict=False)
    constants = [made for values, result in pairs if (made := integer_constant(values, result.type.element))]
    return constants if len(constants) == len(vectors) == len(op.results) else None


def _broadcast_axes(first: list[int], second: list[int]) -> list[list[int]]:
    if first == second:
        return [[], []]
    rank = max(len(first), len(second))
    aligned = [[1] * (rank - len(shape)) + shape for shape in (first, second)]
    return [[axis for axis, size in enumerate(shape) if size == 1] for shape in aligned]


@TF.verifier("BroadcastGradientArgs")
def verify_broadcast_gradient_args(op: OpView) -> None:
    first, second = op.numbers("s0"), op.numbers("s1")
    if first is None or second is None:
        return
    if not can_broadcast(tuple(first), tuple(second)):
        found = f"but got {op.constant('s0')} and {op.constant('s1')}"
        raise Refusal(f"requires broadcast compatible shape tensors for 's0' and 's1', {found}")
    for name, axes in zip(("r0", "r1"), _broadcast_axes(first, second), strict=True):
        size = op[name].type.size
        message = f"requires dimension 0 size of '{name}' to be {len(axes)} but got {size}"
        require(not differ(size, len(axes)), message)


@TF.fold("BroadcastGradientArgs")
def broadcast_axes(op: OpView) -> Folded:
    """broadcast_gradient_args(s, t)  =>  for each shape, the axes along which it is broadcast"""
    first, second = (_vector(constant_of(operand)) for operand in op.operands)
    if first is None or second is None or not can_broadcast(tuple(first), tuple(second)):
        return None
    return _vectors(op, _broadcast_axes(first, second))


@TF.verifier("ConcatOffset")
def verify_concat_offset(op: OpView) -> None:
    axis, *shapes = op.operand_types
    require(len(shapes) >= 2, f"requires N to be at least 2, got {len(shapes)}")
    counts = f"got sizes {len(shapes)} and {len(op.results)}"
    require(len(shapes) == len(op.results), f"requires sizes of shapes and offsets to be the same, {counts}")
    require(may_have_rank(axis, 0), f"requires concat_dim to be a scalar, got tensor of rank {axis.rank}")
    length = None
    for index, (shape, offset) in enumerate(zip(shapes, op.result_types, strict=True)):
        is_compatible = shapes_compatible(shape.shape, offset.shape)
        require(is_compatible, f"requires operand and result {index} to have compatible shapes")
        operand = f"requires shape tensor operand {index} to be of"
        require(may_have_rank(shape, 1), f"{operand} rank 1, got tensor of rank {shape.rank}")
        if differ(length, shape.size):
            found = f"length {length}, got tensor (rank 1) of length {shape.size}"
            raise Refusal(f"requires shape tensor (rank 1) operand {index} to be of {found}")
        length = shape.size if length is None else length


@TF.shape("ConcatOffset")
def concat_offset_shape(op: ShapeView, axis: Shape, *shapes: Shape) -> list[Shape]:
    return list(shapes)


@TF.fold("ConcatOffset")
def concat_offsets(op: OpView) -> Folded:
    """concat_offset(axis, shapes)  =>  where each part starts"""
    dimension, *constants = op.constants()
    axes = integers_of(dimension) if isinstance(dimension, DenseAttr) and not dimension.shape else None
    shapes = [shape for constant in constants if (shape := _vector(constant))]
    if not axes or len(shapes) < max(2, len(constants)):
        return None
    rank = len(shapes[0])
    if not -rank <= axes[0] < rank or any(len(shape) != rank for shape in shapes):
        return None
    axis = axes[0] % rank
    if len({(*shape[:axis], *shape[axis + 1 :]) for shape in shapes}) > 1:
        return None
    starts = accumulate([shape[axis] for shape in shapes[:-1]], initial=0)
    return _vectors(op, [[0] * axis + [start] + [0] * (rank - axis - 1) for start in starts])


@TF.shape("TensorListElementShape")
def list_element_shape(op: ShapeView, handle: Shape) -> Shape:
    """A vector, or the scalar -1 if the items are unranked."""
    item = op.held(0)[0].shape if op.held(0) else None
    return None if item is None else (len(item),)


@TF.fold("TensorListElementShape VariableShape")
def static_shape_of_contents(op: OpView) -> Folded:
    """shape(handle)  =>  the sizes in its static subtype"""
    module = op.operation.enclosing(MODULE) if op.name == "tf.VariableShape" else None
    if module is not None and module.has_attr(UNPROVEN_ASSIGNMENTS):
        return None
    held = op.operands[0].type.subtypes
    sizes = held[0].static_shape if held else None
    return None if sizes is None else integer_constant(sizes, op.result.type.element)


@TF.verifier("VariableShape")
def verify_variable_shape(op: OpView) -> None:
    handle = op.operands[0].type
    require(not differ(handle.size, 1), "requires input to have one resource")
    require(len(handle.subtypes) <= 1, "requires resource input type to have at most 1 subtype")
    _check_shape_result(
        op, handle.subtypes[0] if handle.subtypes else TensorType(None, handle.element), op.result.type
    )


@TF.shape("VariableShape")
def shape_of_variable_shape(op: ShapeView, resource: Shape) -> Shape:
    return (rank_of(op.held(0)[0].shape) if op.held(0) else None,)


@TF.verifier("Size")
def verify_size(op: OpView) -> None:
    require(may_have_rank(op.result.type, 0), "requires scalar output")


@TF.fold("Rank Size")
def static_rank_or_size(op: OpView) -> Folded:
    """rank(x), size(x)  =>  the number that its type gives"""
    x = op.operands[0]
    type = op.result.type
    number = x.type.rank if op.name == "tf.Rank" else x.type.size
    if number is None or type.static_shape is None:
        return None
    return integer_constant([number], type.element, type.static_shape)
