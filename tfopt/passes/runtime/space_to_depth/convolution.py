"""The convolution's side of the space-to-depth rewrite: its padding, its filter and the filter's gradient."""

from collections.abc import Sequence
from dataclasses import dataclass

from tfopt import quirks
from tfopt.dialects.tf.rewriting import vector
from tfopt.ir import (
    I32,
    I64,
    TRUE,
    ArrayAttr,
    Builder,
    DenseAttr,
    IntegerType,
    Operation,
    StringAttr,
    TensorType,
    Type,
    Value,
)

_MOST_IMAGES = _MOST_CHANNELS = 8
_PAD, _CAST, _GRADIENT = "tf.Pad", "tf.Cast", "tf.Conv2DBackpropFilter"
_ONES = ArrayAttr.of_integers([1, 1, 1, 1])
_SWAP_MIDDLE = (0, 2, 1, 3, 4, 5)
_DEFAULTS = {
    "use_cudnn_on_gpu": TRUE,
    "explicit_paddings": ArrayAttr(),
    "data_format": StringAttr("NHWC"),
    "dilations": _ONES,
}


def shrunk(type: Type, block: int) -> Type:
    """[N, H, W, C]  ->  [N, H / block, W / block, C * block * block]"""
    if type.shape is None or len(type.shape) != 4:
        return type
    images, height, width, channels = type.shape
    sizes = [images, height and height // block, width and width // block, channels and channels * block**2]
    return TensorType(sizes, type.element)


def find_convolution(function: Operation) -> "FirstConvolution | None":
    for op in function.walk("tf.Conv2D"):
        strides, source = op.integers("strides") or [], op.operands[0]
        while step := source.defined_by(_PAD, _CAST):
            source = step.operands[0]
        shape = source.type.shape
        if op.string("data_format", "NHWC") != "NHWC" or len(strides) != 4 or source.op or not shape:
            continue
        if len(shape) != 4 or (shape[0] or 0) > _MOST_IMAGES or (shape[3] or 0) > _MOST_CHANNELS:
            continue
        filter, block = op.operands[1].type.static_shape, strides[1]
        if source.block is not function.body or not source.has_one_use() or op.operands[0].type.rank != 4:
            return None
        is_strided = block >= 2 and strides[:3] == [1, block, block]
        return FirstConvolution(op, source, block, filter) if is_strided and filter else None
    return None


@dataclass
class FirstConvolution:
    op: Operation
    argument: Value
    block: int
    """The stride, and so the side of the squares that become channels."""
    filter_shape: tuple[int, ...]

    def keeps_results(self) -> bool:
        """Whether each window covers the same pixels afterwards, and nothing else sees the shrunk values."""
        input, shape = self.op.operands[0], self.argument.type.shape
        pad = input.defined_by(_PAD)
        constant = pad.operands[1].defined_by("tf.Const") if pad else None
        paddings = constant.attr("value", DenseAttr) if constant else None
        if pad is None or paddings is None or shape is None or None in shape[1:]:
            return False
        if not all(value.has_one_use() for value in _cast_chain(pad.operands[0])):
            return False
        if _cast_chain(pad.operands[0])[-1] is not self.argument or not all(map(self._is_own, input.uses())):
            return False
        amounts = paddings.values()
        if len(amounts) != 8 or any((*amounts[:2], *amounts[6:])):
            return False
        return all(self._keeps_windows(axis, shape[axis + 1] or 0, amounts) for axis in (0, 1))

    def _is_own(self, use: tuple[Operation, int]) -> bool:
        """Whether it is the convolution, or the gradient of its filter; and whether that is a plain one."""
        user, position = use
        if position or (user is not self.op and user.name != _GRADIENT):
            return False
        if user is not self.op and user.result.type.shape != self.filter_shape:
            return False
        settings = (
            user.string("padding"),
            user.string("data_format", "NHWC"),
            user.attr("dilations") or _ONES,
        )
        return settings == ("VALID", "NHWC", _ONES) and user.integers("strides") == [
            1,
            self.block,
            self.block,
            1,
        ]

    def _keeps_windows(self, axis: int, size: int, amounts: Sequence[int]) -> bool:
        before, after = amounts[2 * axis + 2 : 2 * axis + 4]
        blocks_before, blocks_after = self._new_paddings()
        added, window = self._filter_paddings()[axis], self.filter_shape[axis]
        old_steps = (before + size + after - window) // self.block
        new_steps = blocks_before + size // self.block + blocks_after - (added + window) // self.block
        starts_alike = before + added == blocks_before * self.block
        return starts_alike and size % self.block == 0 and old_steps == new_steps

    def _new_paddings(self) -> tuple[int, int]:
        margin = (self.filter_shape[0] - 1) // 2
        return (margin + 1) // self.block, margin // self.block

    def _filter_paddings(self) -> list[int]:
        """The zeros in front of the filter's height and width."""
        rests = [size % self.block for size in self.filter_shape[:2]]
        return [self.block - rest for rest in rests] if any(rests) else [0, 0]

    def _padded_filter(self) -> list[int]:
        height, width, *channels = self.filter_shape
        rows, columns = self._filter_paddings()
        return [height + rows, width + columns, *channels]

    def _new_filter(self) -> list[int]:
        height, width, inputs, outputs = self._padded_filter()
        return [height // self.block, width // self.block, inputs * self.block**2, outputs]

    def rewrite(self) -> None:
        input = self.op.operands[0]
        if pad := input.defined_by(_PAD):
            amounts = [0, 0, *self._new_paddings(), *self._new_paddings(), 0, 0]
            pad.set_operand(1, Builder.before(pad).const(DenseAttr.of(TensorType([4, 2], I32), amounts)))
            chain = _cast_chain(pad.operands[0])
            shape = shrunk(chain[0].type, self.block).shape
            for value in chain:
                value.type = TensorType(shape, value.type.element)
        input.type = shrunk(input.type, self.block) if quirks.enabled() else self._padded_input()
        self.op.set_attr("strides", _ONES)
        self._rearrange_filter()
        for user in input.op.users() if input.op else ():
            if user.name == _GRADIENT:
                self._rearrange_gradient(user)

    def _padded_input(self) -> Type:
        assert self.argument.type.shape is not None
        images, *sides, channels = self.argument.type.shape
        sizes = [images, *((side or 0) + sum(self._new_paddings()) for side in sides), channels]
        return TensorType(sizes, self.op.operands[0].type.element)

    def _rearrange_filter(self) -> None:
        filter = self.op.operands[1]
        builder = Builder.before(self.op, filter.location)
        rows, columns = self._filter_paddings()
        if rows:
            paddings = builder.const(DenseAttr.of(TensorType([4, 2], I32), [rows, 0, columns, 0, 0, 0, 0, 0]))
            filter = builder.value(
                _PAD, [filter, paddings], TensorType(self._padded_filter(), filter.type.element)
            )
        height, width, _, outputs = self._new_filter()
        split = [height, self.block, width, self.block, self.filter_shape[2], outputs]
        self.op.set_operand(1, _regrouped(builder, filter, split, self._new_filter()))

    def _rearrange_gradient(self, old: Operation) -> None:
        builder, element = Builder.before(old), old.result.type.element
        operands = [old.operands[0], _vector(builder, self._new_filter(), I32), old.operands[2]]
        attributes = {**_DEFAULTS, **old.attributes.only("padding", *_DEFAULTS), "strides": _ONES}
        gradient = builder.value(_GRADIENT, operands, TensorType(self._new_filter(), element), attributes)
        height, width, _, outputs = self._new_filter()
        split = [height, width, self.block, self.block, self.filter_shape[2], outputs]
        padded = _regrouped(builder, gradient, split, self._padded_filter())
        size = _vector(builder, self.filter_shape, I32)
        if quirks.enabled():
            begin = _vector(builder, [0, 0, 0, 0], I64)
        else:
            begin = _vector(builder, [*self._filter_paddings(), 0, 0], I32)
        sliced = builder.value("tf.Slice", [padded, begin, size], TensorType(self.filter_shape, element))
        old.result.replace_uses(sliced)
        if not quirks.enabled():
            old.erase()


def _cast_chain(value: Value) -> list[Value]:
    """The value, and the operands of the casts behind it."""
    chain = [value]
    while cast := chain[-1].defined_by(_CAST):
        chain.append(cast.operands[0])
    return chain


def _vector(builder: Builder, numbers: Sequence[int], element: IntegerType) -> Value:
    return builder.const(vector(numbers, element))


def _regrouped(builder: Builder, value: Value, split: Sequence[int], joined: Sequence[int]) -> Value:
    """Reshape to six dimensions, swap the second and the third, and reshape to four."""
    element = value.type.element
    value = builder.value("tf.Reshape", [value, _vector(builder, split, I64)], TensorType(split, element))
    swapped = TensorType([split[axis] for axis in _SWAP_MIDDLE], element)
    value = builder.value("tf.Transpose", [value, _vector(builder, _SWAP_MIDDLE, I32)], swapped)
    return builder.value("tf.Reshape", [value, _vector(builder, joined, I64)], TensorType(joined, element))
