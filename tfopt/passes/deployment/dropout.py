"""Dropout that keeps everything. Its mask becomes a `Fill`, which then goes from the product."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.strided_slices import MASKS
from tfopt.ir import FloatType, Operation, Value
from tfopt.opdefs import OpView, constant_of
from tfopt.opdefs.view import constant_integers
from tfopt.passes.deployment.rewriting import both_orders, is_all, is_scalar
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)

UNIFORM_DRAWS = ("tf.RandomUniform", "tf.StatelessRandomUniform", "tf.StatelessRandomUniformV2")
_NEUTRAL = {"tf.Add": 0, "tf.AddV2": 0, "tf.Mul": 1}


def _shape_of_draw(value: Value) -> Value | None:
    """The shape operand, if the value is drawn from [0, 1)."""
    while (op := value.op) and op.name in _NEUTRAL and is_scalar(op.operands[1], _NEUTRAL[op.name]):
        value = op.operands[0]
    return op.operands[0] if op and op.name in UNIFORM_DRAWS else None


@RULES.lower("tf.Floor")
def floor_of_one_plus_draw(op: OpView, tf: OpBuilder) -> Value | None:
    """floor(1 + uniform(shape))  =>  fill(shape, 1)"""
    add = op.operands[0].defined_by("tf.Add", "tf.AddV2")
    for keep, draw in both_orders(add) if add else ():
        if is_scalar(keep, 1) and (shape := _shape_of_draw(draw)):
            return tf.Fill(shape, keep, type=op.result.type)
    return None


@RULES.lower("tf.GreaterEqual")
def draw_is_at_least_zero(op: OpView, tf: OpBuilder) -> Value | None:
    """uniform(shape) >= 0  =>  fill(shape, true)"""
    draw, rate = op.operands
    if is_scalar(rate, 0) and (shape := _shape_of_draw(draw)):
        return tf.Fill(shape, tf.scalar(1, like=op.result), type=op.result.type)
    return None


@RULES.lower("tf.Less")
def draw_is_below_one(op: OpView, tf: OpBuilder) -> Value | None:
    """uniform(shape) < 1  =>  fill(shape, true)"""
    draw, keep = op.operands
    if is_scalar(keep, 1) and (shape := _shape_of_draw(draw)):
        return tf.Fill(shape, tf.scalar(1, like=op.result), type=op.result.type)
    return None


@RULES.lower("tf.Cast")
def cast_of_full_mask(op: OpView, tf: OpBuilder) -> Value | None:
    """cast(fill(shape, 1))  =>  fill(shape, 1.0)"""
    fill = op.operands[0].defined_by("tf.Fill")
    if fill and is_scalar(fill.operands[1], 1) and isinstance(op.result.type.element, FloatType):
        return tf.Fill(fill.operands[0], tf.scalar(1, like=op.result), type=op.result.type)
    return None


def _is_ones_like(mask: Value, x: Value) -> bool:
    """Whether the mask is all ones, and broadcasts to the shape of `x`."""
    if fill := mask.defined_by("tf.Fill"):
        return is_scalar(fill.operands[1], 1) and _is_within(fill.operands[0], x)
    return is_all(mask, 1) and _broadcasts_to(mask, x)


def _is_within(shape: Value, x: Value) -> bool:
    """Whether each size is 1 or that of `x`, as in the `noise_shape` of spatial dropout."""
    if pack := shape.defined_by("tf.Pack"):
        sizes = x.type.shape
        if sizes is None or len(sizes) != len(pack.operands):
            return False
        return all(
            constant_integers(size) in ([1], [sizes[axis]]) or _is_size_of(size, x, axis)
            for axis, size in enumerate(pack.operands)
        )
    query = shape.defined_by("tf.Shape")
    return query is not None and query.operands[0] is x


def _is_size_of(size: Value, x: Value, axis: int) -> bool:
    item = size.defined_by("tf.StridedSlice")
    if item is None or [item.integer(mask, 0) for mask in MASKS] != [0, 0, 0, 0, 1]:
        return False
    query = item.operands[0].defined_by("tf.Shape")
    return query is not None and query.operands[0] is x and constant_integers(item.operands[1]) == [axis]


def _broadcasts_to(value: Value, x: Value) -> bool:
    """Whether an op on both has the shape of `x`."""
    shape, sizes = value.type.static_shape, x.type.shape or ()
    if shape is not None and len(shape) <= len(sizes):
        return all(size in (1, other) for size, other in zip(shape[::-1], sizes[::-1], strict=False))
    zeros = value.defined_by("tf.ZerosLike")
    return zeros is not None and zeros.operands[0] is x


@RULES.on("tf.Mul")
def product_with_full_mask(op: Operation, rewriter: object) -> Value | None:
    """x * fill(shape(x), 1)  =>  x"""
    return next((x for x, mask in both_orders(op) if _is_ones_like(mask, x)), None)


@RULES.on("tf.Mul", "tf.RealDiv", "tf.Div")
def scale_of_one(op: Operation, rewriter: object) -> Value | None:
    """x * 1, x / 1  =>  x, whatever is known of the shape of x"""
    return op.operands[0] if is_scalar(op.operands[1], 1) else None


@RULES.on("tf.SelectV2", "tf.Select")
def choice_by_full_mask(op: Operation, rewriter: object) -> Value | None:
    """select(fill(shape(x), true), x, y)  =>  x, and select(c, x, y)  =>  x or y, if none is broadcast"""
    mask, kept, dropped = op.operands
    if _is_ones_like(mask, kept) and (op.name == "tf.Select" or _broadcasts_to(dropped, kept)):
        return kept
    constant = constant_of(mask)
    if not getattr(constant, "is_splat", False):
        return None
    chosen, other = (dropped, kept) if constant.splat_value() == 0 else (kept, dropped)  # type: ignore[union-attr]
    shape = chosen.type.static_shape
    fits = shape is not None and shape == op.result.type.shape
    return chosen if fits or op.name == "tf.Select" or mask.type.shape == other.type.shape == () else None
