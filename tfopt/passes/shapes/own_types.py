"""Ops that compute their own result types. They are never evaluated, and need no attribute written out."""

from collections.abc import Callable, Sequence

from tfopt.inference.algebra import Size, axis_in, size_at, unknown
from tfopt.inference.facts import integers_in, literal
from tfopt.inference.windows import window_count
from tfopt.ir import I1, ArrayAttr, IntegerAttr, Operation, Shape, TensorType, Type, report
from tfopt.opdefs import Refusal, Trait, attr_or_default, has_trait, require
from tfopt.opdefs.type_rules import drop_ref, merge_shapes
from tfopt.passes.shapes.inference import Inference
from tfopt.passes.shapes.precision import completed, has_refinable_result


def refine(inference: Inference, op: Operation) -> bool:
    """The computed type wins over the present one, which fills its gaps."""
    if not has_refinable_result(op):
        return False
    try:
        types = OWN_TYPES.get(op.name, _like_operands)(op)
    except Refusal as error:
        report(op.op_error("failed to refine type as inference failed").note(op.where, str(error)))
        return False
    return inference.force_all(
        op, types if op.name == "tf.ZerosLike" else map(completed, types, op.result_types)
    )


def _like_operands(op: Operation) -> Sequence[Type]:
    if not op.operands:
        return ()
    if op.dialect != "tf":
        last = op.operands[-1].type
        return [TensorType(last.shape, I1) if has_trait(op, Trait.ComparesElements) else last] * len(
            op.results
        )
    first, *others = op.operand_types
    shape = first.shape
    for type in others:
        shape = merge_shapes(type.shape, shape)
    return [TensorType(shape, drop_ref(first.element))]


def _merged_summary(op: Operation) -> Sequence[Type]:
    """The result is a scalar, which the dialect allows only if the operands are scalars too."""
    return () if any(type.shape for type in op.operand_types) else _like_operands(op)


def _constant(op: Operation) -> Sequence[Type]:
    type = getattr(op.attr("value"), "type", None)
    return [type] if isinstance(type, Type) else []


def _convolution(op: Operation) -> Sequence[Type]:
    image, kernel = (type.shape for type in op.operand_types)
    spatial = 2 if op.name == "tf.Conv2D" else 3
    first = 2 if op.string("data_format", "").startswith("NC") else 1
    sizes = [
        _windows(op, axis, size_at(image, axis), size_at(kernel, axis - first))
        for axis in range(first, first + spatial)
    ]
    batch = size_at(image, 0)
    features = size_at(kernel, -1)
    shape = (batch, features, *sizes) if first == 2 else (batch, *sizes, features)
    return [TensorType(shape, op.operands[0].type.element)]


def _windows(op: Operation, axis: int, size: Size, window: Size) -> Size:
    if size is None or window is None:
        return None
    stride, dilation = _item(op, "strides", axis), _item(op, "dilations", axis)
    require(min(stride, dilation) > 0, "strides and dilations must be positive")
    margin = None if op.string("padding") == "SAME" else 0
    if op.string("padding") == "EXPLICIT":
        margin = _item(op, "explicit_paddings", 2 * axis) + _item(op, "explicit_paddings", 2 * axis + 1)
    return window_count(size, window, stride, margin, dilation)


def _item(op: Operation, name: str, index: int) -> int:
    array = attr_or_default(op, name)
    item = array[index] if isinstance(array, ArrayAttr) and index < len(array) else None
    if not isinstance(item, IntegerAttr):
        raise Refusal(f"'{name}' has no integer at position {index}")
    return item.value


def _dynamic_dimension(op: Operation) -> Sequence[Type]:
    type = op.operands[0].type
    shape: Shape = unknown(type.rank)
    match type.shape, integers_in(literal(op.operands[1])):
        case tuple(sizes), [index]:
            require(0 <= index < len(sizes), f"dim_index ({index}) is out of range [0, {len(sizes)})")
            shape = (*sizes[:index], None, *sizes[index + 1 :])
    return [TensorType(shape, type.element)]


def _broadcast_helper(op: Operation) -> Sequence[Type]:
    """Spread the operand of lower rank to the rank of the other."""
    left, right = op.operand_types[:2]
    axes = integers_in(literal(op.operands[2]))
    if left.shape is None or right.shape is None or axes is None:
        return [TensorType(None, left.element), TensorType(None, right.element)]
    low, high = sorted((right.shape, left.shape), key=len)
    if not axes:
        require(not low or len(low) == len(high), "without broadcast_dims, ranks must be equal or one be 0")
        return left, right
    require(len(axes) == len(low), "broadcast_dims must have an axis for each one of the smaller operand")
    require(min(axes) >= 0 and axes == sorted(set(axes)), "broadcast_dims must be increasing")
    sizes = {axis_in(axis, len(high)): size for axis, size in zip(axes, low, strict=True)}
    spread = [sizes.get(axis, 1) for axis in range(len(high))]
    if len(left.shape) < len(right.shape):
        return TensorType(spread, left.element), right
    return left, TensorType(spread, right.element)


OWN_TYPES: dict[str, Callable[[Operation], Sequence[Type]]] = {
    "tf.Const": _constant,
    "tf.Conv2D": _convolution,
    "tf.Conv3D": _convolution,
    "tf.MergeSummary": _merged_summary,
    "tf.ToBool": lambda op: [TensorType((), I1)],
    "tf.XlaBroadcastHelper": _broadcast_helper,
    "tf.XlaSetDynamicDimensionSize": _dynamic_dimension,
}
