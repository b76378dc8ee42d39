"""What is known of values beyond their types: whole constants, and some of the sizes in a shape vector."""

from tfopt.dialects.tf_executor import GRAPH, ISLAND
from tfopt.inference.algebra import MAX_RANK, Size
from tfopt.ir import DenseAttr, ElementsAttr, IntegerType, Operation, Shape, ShapeAttr, Type, Value
from tfopt.ir.functions import argument_attr
from tfopt.opdefs import constant_of, is_constant

_FORWARDERS = frozenset({"tf.Identity", ISLAND, GRAPH})


def literal(value: Value) -> ElementsAttr | None:
    """The value of a constant op."""
    constant = constant_of(value)
    return constant if isinstance(constant, ElementsAttr) else None


def integers_in(constant: ElementsAttr | None) -> list[int] | None:
    """The elements of an integer constant that is small enough to describe axes."""
    if isinstance(constant, DenseAttr) and isinstance(constant.type.element, IntegerType):
        return constant.values() if constant.size <= 2 * MAX_RANK else None
    return None


def forwarded(value: Value) -> Value | None:
    """The value that an identity, an island or a graph hands on as `value`."""
    op = value.op
    if op is None or op.name not in _FORWARDERS:
        return None
    sources = op.body.terminator.operands if op.regions else op.operands
    return sources[value.index] if value.index < len(sources) else None


def vector_length(value: Value) -> int | None:
    shape = value.type.shape
    return shape[0] if shape is not None and len(shape) == 1 else None


class Facts:
    """Knows constants and the values that it is told, also through identities, islands and graphs.

    `producer` is the version of the graph, on which a few rules depend.
    """

    def __init__(self, producer: int) -> None:
        self.producer = producer
        self.remembered: dict[Value, ElementsAttr] = {}
        self._unknown: set[Value] = set()
        self._elements: dict[tuple[Value, int], Size] = {}

    def remember(self, value: Value, constant: ElementsAttr) -> None:
        self.remembered[value] = constant
        if value in self._unknown:
            self._forget_unknown(value)

    def _forget_unknown(self, value: Value) -> None:
        """Let `value`, and all that it is forwarded as, be looked at again."""
        pending = [value]
        for each in pending:
            self._unknown.discard(each)
            for user, index in each.uses():
                owner = user if user.results else user.parent
                if owner and owner.name in _FORWARDERS:
                    pending += self._unknown.intersection(owner.results[index : index + 1])

    def rewired(self) -> None:
        """Note that some uses were pointed at other values."""
        self._unknown.clear()

    def constant(self, value: Value) -> ElementsAttr | None:
        """All of a value, in amortised constant time."""
        found = self.remembered.get(value)
        if found is not None or value in self._unknown:
            return found
        chain: dict[Value, None] = {}
        source: Value | None = value
        while source is not None and source not in chain and source not in self._unknown:
            chain[source] = None
            found = self.remembered.get(source) or literal(source)
            if found is not None:
                self.remembered.update(dict.fromkeys(chain, found))
                return found
            source = forwarded(source)
        self._unknown.update(chain)
        return None

    def shape(self, value: Value) -> Shape:
        """The shape in the type, or else the one that an argument's `tf._output_shapes` gives."""
        shape = value.type.shape
        if shape is not None or value.op is not None or value.block is None:
            return shape
        function = value.block.parent
        if function is None or function.name != "func.func" or value.block is not function.body:
            return None
        match getattr(argument_attr(function, value.index, "tf._output_shapes"), "items", None):
            case (ShapeAttr(declared),):
                return declared
        return None

    def held(self, value: Value) -> tuple[Type, ...]:
        """The subtypes of a resource or variant, which count only if all are ranked."""
        subtypes = value.type.subtypes
        return subtypes if all(subtype.shape is not None for subtype in subtypes) else ()

    def sizes(self, value: Value) -> Shape:
        """The shape that a vector spells, as far as its elements can be traced."""
        rank = vector_length(value)
        if value.op is None or rank is None or rank > MAX_RANK:
            return None
        elements = [self._element(value, index) for index in range(rank)]
        return tuple(None if element is None or element < 0 else element for element in elements)

    def _element(self, vector: Value, index: int) -> Size:
        """Trace one element. As in TensorFlow, a vector on the way keeps the answer that it gave before."""
        source: Size | tuple[Value, int] = (vector, index)
        if (found := self._elements.get((vector, index))) is not None:
            return found
        trail: dict[tuple[Value, int], None] = {}
        while isinstance(source, tuple):
            vector, index = source
            if vector.op is None or source in trail or (trail and source in self._elements):
                source = self._elements.get(source)
            else:
                trail[source] = None
                source = self._element_source(vector.op, vector, index)
        self._elements.update(dict.fromkeys(trail, source))
        return source

    def _element_source(self, op: Operation, vector: Value, index: int) -> Size | tuple[Value, int]:
        """An element of a vector that `op` gives, or the vector and the position that it is taken from."""
        if is_constant(op):
            return _pick(integers_in(literal(vector)), index)
        if op.name == "tf.Shape":
            return _pick(op.operands[0].type.shape, index)
        if op.name == "tf.Pack" and vector.type.rank == 1 and index < len(op.operands):
            return _pick(integers_in(self.constant(op.operands[index])), 0)
        if op.name == "tf.ConcatV2":
            return _concatenated(op, index)
        if op.name == "tf.GatherV2":
            return _gathered(op, index)
        return None


def _pick(numbers: list[int] | Shape, index: int) -> Size:
    return numbers[index] if numbers is not None and 0 <= index < len(numbers) else None


def _concatenated(op: Operation, index: int) -> tuple[Value, int] | None:
    for piece in op.operands[:-1]:
        size = vector_length(piece)
        if size is None:
            break
        if index < size:
            return piece, index
        index -= size
    return None


def _gathered(op: Operation, index: int) -> tuple[Value, int] | None:
    params, indices, axis = op.operands
    if op.integer("batch_dims", 0) or integers_in(literal(axis)) != [0] or indices.type.rank != 1:
        return None
    position = _pick(integers_in(literal(indices)), index)
    return (
        (params, position) if position is not None and 0 <= position < (vector_length(params) or 0) else None
    )
