"""The ops that make, read and write buffers. Sizes and indices are `tensor<1xi32>`."""

from collections.abc import Sequence

from tfopt.interpreter.constants import integer_constant
from tfopt.ir import I1, I32, Builder, Operation, TensorType, TfType, Type, Value
from tfopt.opdefs.view import constant_integers

INDEX = TensorType([1], I32)


def listed_integers(value: Value) -> list[int] | None:
    """The elements of a `tf.Const`. Other constants do not count."""
    return constant_integers(value) if value.defined_by("tf.Const") else None


def run_start(indices: Value) -> int | None:
    """The first index, if they are constants that count up from one that is not negative."""
    numbers = listed_integers(indices)
    if numbers and numbers[0] >= 0 and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        return numbers[0]
    return None


class Buffers:
    """Builds in front of `op`, which is also what errors are about."""

    def __init__(self, op: Operation) -> None:
        self.op = op
        self.builder = Builder.before(op)

    def make(self, name: str, *operands: Value, type: Type | None = None) -> Value:
        """An op with one result, by default typed as its first operand."""
        return self.builder.value(f"tf.{name}", operands, type or operands[0].type)

    def scalar(self, number: int | None) -> Value:
        return self.vector([number], shape=())

    def vector(
        self, sizes: Sequence[int | None], element: Type = I32, shape: Sequence[int] | None = None
    ) -> Value:
        constant = integer_constant([-1 if size is None else size for size in sizes], element, shape)
        if constant is None:
            raise self.op.op_error(f"needs the sizes {list(sizes)}, which do not fit '{element}'")
        return self.builder.const(constant)

    def reshape(self, value: Value, shape: Sequence[int | None]) -> Value:
        return self.make("Reshape", value, self.vector(shape), type=TensorType(shape, value.type.element))

    def index(self, scalar: Value) -> Value:
        return self.reshape(scalar, [1])

    def add(self, left: Value, right: Value) -> Value:
        return self.make("LogicalOr" if left.type.element is I1 else "AddV2", left, right)

    def step(self, name: str, size: Value) -> Value:
        """One more, or one less."""
        return self.make(name, size, self.vector([1]))

    # Buffers

    def shape(self, buffer: Value | Type) -> tuple[int | None, ...]:
        type = buffer.type if isinstance(buffer, Value) else buffer
        if not type.shape or None in type.shape[1:]:
            raise self.op.op_error(f"needs elements of a static shape, but they are held in '{type}'")
        return type.shape

    def capacity(self, count: Value) -> int | None:
        numbers = listed_integers(count)
        if not numbers or numbers[0] < -1:
            raise self.op.op_error("unknown max element count")
        return None if numbers[0] == -1 else numbers[0]

    def zeros(self, shape: Sequence[int | None], element: Type) -> Value:
        zero = self.scalar(0)
        if element is not I32:
            zero = self.make("Cast", zero, type=TensorType((), element))
        return self.make("BroadcastTo", zero, self.vector(shape), type=TensorType(shape, element))

    def _offsets(self, buffer: Value, index: Value) -> Value:
        rank = len(self.shape(buffer))
        if rank == 1:
            return index
        return self.make(
            "ConcatV2", index, self.vector([0] * (rank - 1)), self.scalar(0), type=TensorType([rank], I32)
        )

    def row_type(self, buffer: Value) -> TensorType:
        return TensorType([1, *self.shape(buffer)[1:]], buffer.type.element)

    def row(self, buffer: Value, index: Value) -> Value:
        sizes = self.vector([1, *self.shape(buffer)[1:]])
        return self.make("Slice", buffer, self._offsets(buffer, index), sizes, type=self.row_type(buffer))

    def first_rows(self, buffer: Value, size: Value, count: int | None) -> Value:
        """`count` is the value of `size`, if that is known."""
        element = self.shape(buffer)[1:]
        start = self.vector([0] * (len(element) + 1))
        sizes = self.make("ConcatV2", size, self.vector(element), self.scalar(0), type=start.type)
        return self.make(
            "Slice", buffer, start, sizes, type=TensorType([count, *element], buffer.type.element)
        )

    def as_row(self, buffer: Value, element: Value) -> Value:
        return self.make(
            "Reshape", element, self.vector([1, *self.shape(buffer)[1:]]), type=self.row_type(buffer)
        )

    def get(self, buffer: Value, index: Value) -> Value:
        return self.reshape(self.row(buffer, index), self.shape(buffer)[1:])

    def put(self, buffer: Value, index: Value, element: Value) -> Value:
        row = element if element.type is self.row_type(buffer) else self.as_row(buffer, element)
        return self.make("XlaDynamicUpdateSlice", buffer, row, self._offsets(buffer, index))

    def count_of(self, indices: Value) -> int | None:
        if not indices.type.shape:
            raise self.op.op_error("unranked indices shape")
        return indices.type.shape[0]

    def pick(self, buffer: Value, indices: Value) -> Value:
        shape = [self.count_of(indices), *self.shape(buffer)[1:]]
        type = TensorType(shape, buffer.type.element)
        start = run_start(indices)
        if start is None:
            return self.make("GatherV2", buffer, indices, self.scalar(0), type=type)
        return self.make(
            "Slice", buffer, self.vector([start] + [0] * len(shape[1:])), self.vector(shape), type=type
        )

    # Local variables

    def variable(self, held: Type) -> Value:
        return self.make("MlirLocalVarOp", type=TensorType((), TfType("resource", [held])))

    def held(self, handle: Value) -> Type:
        if not handle.type.subtypes:
            raise self.op.op_error(f"needs to know what '{handle.type}' holds")
        return handle.type.subtypes[0]

    def load(self, handle: Value) -> Value:
        return self.make("ReadVariableOp", handle, type=self.held(handle))

    def save(self, handle: Value, value: Value) -> None:
        self.builder.op("tf.AssignVariableOp", [handle, value])
