"""Element-wise ops move across ConcatV2 and Unpack so as to run once, and do the work of a Tile."""

from collections.abc import Sequence
from itertools import zip_longest

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.references import follows_a_read
from tfopt.dialects.tf.rewriting import carried, scalar
from tfopt.ir import F32, IntegerAttr, Operation, Result, Shape, TensorType, Value
from tfopt.opdefs import Trait
from tfopt.opdefs.type_rules import is_ref
from tfopt.opdefs.view import constant_integers
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome

_MOST_BROADCAST_AXES = 5
"""TensorFlow's kernels may refuse to broadcast more."""

_UNARY = ("tf.Neg", "tf.Log1p")
_NEUTRALS: dict[str, tuple[float | None, float | None]] = {
    "tf.AddV2": (None, None),
    "tf.Mul": (1.0, 1.0),
    "tf.RealDiv": (None, 1.0),
    "tf.Sub": (None, 0.0),
}
"""For each binary op, the scalar to put on its left or on its right to pass a value through, if we may."""


@TF.rewrite("ConcatV2", unless=follows_a_read)
def concat_of_unary(op: Operation, rewriter: Rewriter) -> Outcome:
    """concat(f(x), f(y))  =>  f(concat(x, y))"""
    *values, axis = op.operands
    first = values[0].defined_by(*_UNARY) if values else None
    if first is None:
        return None
    inputs = [inner.operands[0] for value in values if (inner := value.defined_by(first.name))]
    if len(inputs) != len(values):
        return None
    return rewriter.create(first.name, rewriter.create(op.name, *inputs, axis, like=op), like=op)


@TF.rewrite("Unpack", unless=follows_a_read)
def unary_of_unpack(op: Operation, rewriter: Rewriter) -> Outcome:
    """f(unpack(x)[0]), f(unpack(x)[1])  =>  unpack(f(x))"""
    users = op.users()
    if not users or users[0].name not in _UNARY or any(user.name != users[0].name for user in users):
        return None
    (x,) = op.operands
    if is_ref(x.type):
        return None
    mapped = rewriter.create(users[0].name, x, like=op, type=x.type)
    unpacked = rewriter.op(op.name, [mapped], op.result_types, carried(op, "axis"), like=op)
    for user in users:
        rewriter.replace(user, [unpacked.results[user.operands[0].index]])
    return unpacked.results


@TF.rewrite("ConcatV2", unless=follows_a_read)
def concat_of_binary(op: Operation, rewriter: Rewriter) -> Outcome:
    """concat(f(p, s), f(q, t))  =>  f(concat(p, q), pack(s, t)), for columns p, q and scalars s, t

    The scalars may be on the left instead. A few of the values may lack the f, if it has a neutral scalar.
    """
    *values, axis_value = op.operands
    first = values[0].defined_by(*_NEUTRALS) if values else None
    axes = constant_integers(axis_value) if first else None
    if first is None or not axes or len(axes) != 1 or axes[0] < 0 or op.result.type.rank is None:
        return None
    axis = axes[0]
    element = op.result.type.element
    producers = [value.defined_by(first.name) for value in values]
    side = _side_of_scalars([each for each in producers if each], axis)
    if side is None:
        return None
    neutral = _NEUTRALS[first.name][side] if element is F32 else None
    odd = {value for value in values if not value.defined_by(first.name)}
    if odd and (neutral is None or 2 * len(odd) >= len(values) or not all(_is_column(v, axis) for v in odd)):
        return None

    filler = [rewriter.const(scalar(neutral, F32))] if odd and neutral is not None else []
    scalars = [each.operands[side] if each else filler[0] for each in producers]
    columns = [each.operands[1 - side] if each else v for v, each in zip(values, producers, strict=True)]

    def pack() -> Value:
        type = TensorType([len(values)], element)
        return rewriter.create("tf.Pack", *scalars, like=op, type=type, attributes={"axis": IntegerAttr(0)})

    def concat() -> Value:
        return rewriter.create(
            op.name, *columns, rewriter.const(scalar(axis, axis_value.type.element)), like=op
        )

    left, right = (concat(), pack()) if side else (pack(), concat())
    return rewriter.create(first.name, left, right, like=op)


def _side_of_scalars(ops: Sequence[Operation], axis: int) -> int | None:
    """The operand that is a scalar in all these binary ops, where the other is a column."""
    for side in (1, 0):
        if all(op.operands[side].type.rank == 0 and _is_column(op.operands[1 - side], axis) for op in ops):
            return side
    return None


def _is_column(value: Value, axis: int) -> bool:
    shape = value.type.shape
    return shape is not None and len(shape) == axis + 1 and shape[axis] == 1


@TF.rewrite(trait=Trait.ResultsBroadcastableShape)
def tile_into_broadcast(op: Operation, rewriter: Rewriter) -> Outcome:
    """f(tile(x), y)  =>  f(x, y), when f broadcasts x to the same effect"""
    if not _has_tiled_operand(op) or follows_a_read(op):
        return None
    changed = False
    for index, operand in enumerate(op.operands):
        source = _broadcast_by_tile(operand)
        if source is None or len(op.results) != 1 or op.result.type.rank is None:
            continue
        if op.result.type.rank > _MOST_BROADCAST_AXES:
            continue
        shapes = [type.shape for type in op.operand_types]
        tiled = _certain_broadcast(shapes)
        shapes[index] = source.type.shape
        if _certain_broadcast(shapes) == tiled == op.result.type.shape and _keeps_its_sizes(source, operand):
            op.set_operand(index, source)
            changed = True
    if not changed:
        return None
    rewriter.modified(op)
    return EDITED


def _has_tiled_operand(op: Operation) -> bool:
    for operand in op.operands:  # noqa: SIM110  # a generator takes thrice as long
        if operand.op is not None and operand.op.name == "tf.Tile":
            return True
    return False


def _keeps_its_sizes(source: Value, tiled: Value) -> bool:
    """Whether the type of a Tile's result has each size that the Tile makes out of a 1."""
    sizes = zip(source.type.shape or (), tiled.type.shape or (), strict=False)
    return all(after is not None for before, after in sizes if before == 1)


def _broadcast_by_tile(value: Value) -> Value | None:
    """The input of a Tile that repeats only axes of size 1."""
    match value:
        case Result("tf.Tile", [x, multiples]) if x.type.shape is not None and value.type.rank is not None:
            counts = constant_integers(multiples)
            if counts is not None and len(counts) == x.type.rank:
                return x if all(1 in pair for pair in zip(counts, x.type.shape, strict=True)) else None
    return None


def _certain_broadcast(shapes: Sequence[Shape]) -> Shape:
    """What the shapes broadcast to, whatever their unknown sizes are; or None."""
    ranked = [shape[::-1] for shape in shapes if shape is not None]
    if len(ranked) != len(shapes):
        return None
    result = []
    for sizes in zip_longest(*ranked, fillvalue=1):
        others = [size for size in sizes if size != 1] or [1]
        if len(set(others)) > 1 or others.count(None) > 1:
            return None
        result.append(others[0])
    return tuple(result[::-1])
