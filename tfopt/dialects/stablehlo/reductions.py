"""Ops that combine or compare elements by a region of scalars, and batch normalization."""

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.ops import (
    axis_setting,
    check_combiner,
    check_region,
    elements_in,
    for_each_axis,
    one_shape,
    padding_of,
    require_axes,
    scalars_like,
    window_count,
)
from tfopt.dialects.stablehlo.settings import setting
from tfopt.inference.algebra import Sizes, axis_in, scalars
from tfopt.inference.hooks import RESULT_ELEMENTS
from tfopt.ir import I1, Operation, TensorType, Type
from tfopt.opdefs import OpView, require
from tfopt.opdefs.verifier.hooks import ON_EXIT

_VERDICT = [TensorType((), I1)]


def _input_shape(op: OpView, shapes: tuple[Sizes, ...]) -> Sizes:
    """The operands are n inputs, and then their n initial values."""
    count = len(shapes) // 2
    require(count and len(shapes) == 2 * count, "requires inputs, and as many initial values")
    require(
        elements_in(op.operand_types[:count]) == reduced_elements(op),
        "requires initial values of the inputs' element types",
    )
    scalars(*shapes[count:])
    return one_shape(*shapes[:count])


@STABLEHLO.on(RESULT_ELEMENTS, "reduce reduce_window")
def reduced_elements(op: OpView) -> list[Type]:
    return elements_in(op.operand_types[len(op.operands) // 2 :])


@STABLEHLO.shape("reduce")
def reduce_shape(op: OpView, *shapes: Sizes) -> list[Sizes]:
    shape, axes = _input_shape(op, shapes), setting(op, "dimensions")
    require_axes(axes, len(shape), "dimensions")
    return [tuple(size for axis, size in enumerate(shape) if axis not in axes)] * (len(shapes) // 2)


def window_counts(op: OpView, shape: Sizes) -> Sizes:
    rank = len(shape)
    keys = "window_dimensions", "window_strides", "base_dilations", "window_dilations"
    window, strides, *dilations = [for_each_axis(op, key, rank, least=1) for key in keys]
    return tuple(map(window_count, shape, window, strides, padding_of(op, rank), *dilations))


@STABLEHLO.shape("reduce_window")
def reduce_window_shape(op: OpView, *shapes: Sizes) -> list[Sizes]:
    return [window_counts(op, _input_shape(op, shapes))] * (len(shapes) // 2)


@STABLEHLO.on(ON_EXIT, "reduce reduce_window")
def verify_reducer(op: Operation) -> None:
    check_combiner(op)


@STABLEHLO.shape("select_and_scatter")
def select_and_scatter_shape(op: OpView, operand: Sizes, source: Sizes, initial: Sizes) -> Sizes:
    require(len(set(elements_in(op.operand_types))) == 1, "requires operands of one element type")
    scalars(initial)
    one_shape(source, window_counts(op, operand))
    return operand


@STABLEHLO.on(ON_EXIT, "select_and_scatter")
def verify_select_and_scatter(op: Operation) -> None:
    check_region(op, 0, scalars_like(op.operand_types[:1]) * 2, _VERDICT)
    check_region(op, 1, scalars_like(op.result_types) * 2, scalars_like(op.result_types))


@STABLEHLO.shape("sort")
def sort_shape(op: OpView, *shapes: Sizes) -> list[Sizes]:
    shape = one_shape(*shapes)
    axis_in(setting(op, "dimension"), len(shape))
    return [shape] * len(shapes)


@STABLEHLO.on(RESULT_ELEMENTS, "sort")
def sorted_elements(op: OpView) -> list[Type]:
    return elements_in(op.operand_types)


@STABLEHLO.on(ON_EXIT, "sort")
def verify_comparator(op: Operation) -> None:
    if elements_in(op.operand_types) != elements_in(op.result_types):
        raise op.op_error("requires results of the inputs' element types")
    check_region(op, 0, [type for type in scalars_like(op.operand_types) for _ in range(2)], _VERDICT)


@STABLEHLO.shape("map")
def map_shape(op: OpView, *shapes: Sizes) -> Sizes:
    shape = one_shape(*shapes)
    require(setting(op, "dimensions") == list(range(len(shape))), "requires all dimensions, in order")
    return shape


@STABLEHLO.on(ON_EXIT, "map")
def verify_computation(op: Operation) -> None:
    check_region(op, 0, scalars_like(op.operand_types), scalars_like(op.result_types))


def _features(op: OpView, operand: Sizes, *vectors: Sizes) -> Sizes:
    return one_shape((operand[axis_setting(op, "feature_index", len(operand))],), *vectors)


@STABLEHLO.shape("batch_norm_inference")
def batch_norm_inference_shape(op: OpView, operand: Sizes, *vectors: Sizes) -> Sizes:
    _features(op, operand, *vectors)
    return operand


@STABLEHLO.shape("batch_norm_training")
def batch_norm_training_shape(op: OpView, operand: Sizes, *vectors: Sizes) -> list[Sizes]:
    return [operand, *[_features(op, operand, *vectors)] * 2]


@STABLEHLO.shape("batch_norm_grad")
def batch_norm_grad_shape(op: OpView, operand: Sizes, *others: Sizes) -> list[Sizes]:
    *vectors, gradient = others
    return [one_shape(operand, gradient), *[_features(op, operand, *vectors)] * 2]
