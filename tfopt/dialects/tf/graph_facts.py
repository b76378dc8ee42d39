"""What TensorFlow knows of values while it builds a graph: whatever can be computed from constants."""

from tfopt.inference.facts import Facts, seen_through
from tfopt.inference.hooks import ElementSource
from tfopt.inference.vectors import few_integers_of
from tfopt.interpreter.folding import fold_known
from tfopt.ir import Attribute, ElementsAttr, Operation, Shape, Type, Value
from tfopt.opdefs import is_pure

_AXIS_MASKS = ("ellipsis_mask", "new_axis_mask", "shrink_axis_mask")


class GraphFacts(Facts):
    """Computes a value when it is first asked for, so all that it depends on must have its final type."""

    def __init__(self, producer: int) -> None:
        super().__init__(producer)
        self._tried: set[Operation] = set()

    def held(self, value: Value) -> tuple[Type, ...]:
        return value.type.subtypes

    def constant(self, value: Value) -> ElementsAttr | None:
        pending = [(value.op, False)]
        while pending:
            op, has_operands = pending.pop()
            if op is not None and has_operands:
                self._evaluate(op)
            elif op is not None and op not in self._tried:
                self._tried.add(op)
                pending.append((op, True))
                pending += [(source.op, False) for source in _sources(op)]
        return super().constant(value)

    def _evaluate(self, op: Operation) -> None:
        if not op.name.startswith("tf.") or op.name in ("tf.Const", "tf.Identity") or not is_pure(op):
            return
        known = super().constant
        for result, folded in zip(op.results, self._fold(op, list(map(known, op.operands))), strict=False):
            constant = known(folded) if isinstance(folded, Value) else folded
            if isinstance(constant, ElementsAttr):
                self.remember(result, constant)

    def _fold(self, op: Operation, operands: list[ElementsAttr | None]) -> list[Attribute | Value]:
        """Fold a copy, which the folds may edit."""
        copy = Operation(op.name, map(_origin, op.operands), op.result_types, op.attributes)
        folded = fold_known(copy, operands)
        copy.erase()
        return list(folded or ())

    def sizes(self, value: Value) -> Shape:
        return super().sizes(_origin(value))

    def _element_source(self, op: Operation, vector: Value, index: int) -> ElementSource:
        if (source := seen_through(vector)) is not None:
            return source, index
        if (numbers := few_integers_of(self.constant(vector))) is not None:
            return numbers[index] if index < len(numbers) else None
        if op.name == "tf.Cast":
            return op.operands[0], index
        if op.name == "tf.StridedSlice":
            return self._sliced(op, index)
        return super()._element_source(op, vector, index)

    def _sliced(self, op: Operation, index: int) -> tuple[Value, int] | None:
        vector, *bounds = op.operands
        match vector.type.shape, [few_integers_of(self.constant(bound)) for bound in bounds]:
            case (int(size),), [[begin], [end], [stride]] if stride and not any(map(op.integer, _AXIS_MASKS)):
                start = None if op.integer("begin_mask") else begin
                stop = None if op.integer("end_mask") else end
                positions = range(size)[start:stop:stride]
                return (vector, positions[index]) if index < len(positions) else None
        return None


def _sources(op: Operation) -> list[Value]:
    """The values from which an op's results may be computed."""
    if op.regions:
        return [source for source in map(seen_through, op.results) if source is not None]
    return list(op.operands) if op.name.startswith("tf.") and is_pure(op) else []


def _origin(value: Value) -> Value:
    """The value inside the island that yields it."""
    return (seen_through(value) if value.op is not None and value.op.regions else None) or value
